// A puzzle at another size or in another notation. What fits is kept, and the rest is noted.

/** @import { Fields, Position, Puzzle } from '../types.js' */
/** @typedef {{text: string, notes: string[]}} Part */
import { disksWords } from '../words.js';

/**
 * @param {Puzzle} puzzle
 * @param {number} disks
 * @param {number} pegs
 * @param {Fields} notation
 */
export function reshaped(puzzle, disks, pegs, notation) {
  const parts = Object.entries({
    from: end(puzzle, 'from', disks, pegs, notation),
    to: end(puzzle, 'to', disks, pegs, notation),
    rules: rules(puzzle, pegs, notation),
    costs: costs(puzzle, pegs),
  });
  /** @type {Fields} */
  const fields = { disks: String(disks), pegs: String(pegs), ...notation };
  for (const [field, { text }] of parts) fields[field] = text;
  return { fields, notes: parts.flatMap(([field, { notes }]) => notes.map((words) => ({ field, words }))) };
}

/**
 * @param {Position} position
 * @param {Fields} notation
 */
export function writtenPosition(position, notation) {
  const pegs = position.map((peg) => pegName(peg, notation));
  return `[${notation.largest_first ? pegs.toReversed() : pegs}]`;
}

/** @param {Puzzle} puzzle */
export function randomPosition({ start, names }) {
  return start.map(() => Math.floor(Math.random() * names.length));
}

/**
 * @param {number} peg
 * @param {Fields} notation
 */
function pegName(peg, notation) {
  return String(notation.zero_based ? peg : peg + 1);
}

/**
 * @param {Puzzle} puzzle
 * @param {'from' | 'to'} field
 * @param {number} disks
 * @param {number} pegs
 * @param {Fields} notation
 * @returns {Part}
 */
function end({ fields, names, start, goal }, field, disks, pegs, notation) {
  const [position, noun] = field === 'from' ? [start, 'start'] : [goal, 'goal'];
  if (!position) return { text: fields[field], notes: [] };
  const last = pegs - 1;
  const tower = names.indexOf(fields[field]);
  if (tower >= 0) {
    // The classic puzzle goes from the first peg to the last, however many there are.
    const isClassicGoal = field === 'to' && fields.from === names[0] && tower === names.length - 1;
    const peg = isClassicGoal ? last : Math.min(tower, last);
    const text = pegName(peg, notation);
    return { text, notes: peg === tower ? [] : [`The ${noun} is now a tower on peg ${text}.`] };
  }
  const kept = Array.from({ length: disks }, (_, index) => position[Math.min(index, position.length - 1)]);
  const homeless = kept.flatMap((peg, index) => (peg > last ? [index + 1] : []));
  const notes = [];
  if (disks < position.length) notes.push(`The ${noun} lost ${disksWords(disks + 1, position.length)}.`);
  if (disks > position.length) notes.push(`The ${noun} gained ${disksWords(position.length + 1, disks)}, under disk ${position.length}.`);
  if (homeless.length > 0) notes.push(`In the ${noun}, disk${homeless.length > 1 ? 's' : ''} ${homeless.join(', ')} moved to peg ${pegName(last, notation)}.`);
  return { text: writtenPosition(kept.map((peg) => Math.min(peg, last)), notation), notes };
}

/**
 * @param {Puzzle} puzzle
 * @param {number} pegs
 * @param {Fields} notation
 * @returns {Part}
 */
function rules({ fields: { rules: text = '' }, names }, pegs, notation) {
  if (!text.includes('>')) return { text, notes: [] };
  const moves = text.split(',').map((move) => move.split('>').map((name) => names.indexOf(name)));
  const write = (/** @type {number[][]} */ some) => some.map((move) => move.map((peg) => pegName(peg, notation)).join('>')).join(',');
  const kept = moves.filter((move) => Math.max(...move) < pegs);
  const lost = moves.filter((move) => !kept.includes(move));
  const notes = [];
  if (lost.length > 0) notes.push(`The rules lost ${write(lost)}${kept.length > 0 ? '' : ', and are now classic'}.`);
  if (pegs > names.length) notes.push('The rules allow no move to or from a new peg yet.');
  return { text: write(kept), notes };
}

/**
 * @param {Puzzle} puzzle
 * @param {number} pegs
 * @returns {Part}
 */
function costs({ costs: matrix }, pegs) {
  if (!matrix) return { text: '', notes: [] };
  const all = [...Array(pegs).keys()];
  const text = all.map((from) => all.map((to) => matrix[from]?.[to] ?? Number(from !== to)).join(' ')).join('; ');
  if (pegs === matrix.length) return { text, notes: [] };
  return { text, notes: [pegs < matrix.length ? 'The costs of the pegs that went were dropped.' : 'A move to or from a new peg costs 1.'] };
}
