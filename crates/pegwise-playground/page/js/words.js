// Numbers and moves as people read them.

/** @import { Answer, Count, Position, Puzzle } from './types.js' */

const FIGURES = new Intl.NumberFormat('en');
/** @type {Record<string, string>} */
const PROOFS = { optimal: 'proved optimal', presumed: 'presumed optimal, not proved' };

/** @param {Count | bigint} count */
export function figure(count) {
  return FIGURES.format(BigInt(count));
}

/**
 * @param {Count | bigint} count
 * @param {string} noun
 */
export function counted(count, noun) {
  return `${figure(count)} ${noun}${BigInt(count) === 1n ? '' : 's'}`;
}

/**
 * A clause from the library as a sentence.
 * @param {string} text
 */
export function sentence(text) {
  return text.charAt(0).toUpperCase() + text.slice(1) + (/[.?!]$/.test(text) ? '' : '.');
}

/** @param {string | null} proof */
export function proofWords(proof) {
  return PROOFS[proof ?? ''] ?? 'not proved optimal';
}

/**
 * @param {Puzzle} puzzle
 * @param {Answer} answer
 */
export function answerWords(puzzle, { distance, proof }) {
  return `${puzzle.has_costs ? `Cost ${figure(distance)}` : counted(distance, 'move')}, ${proofWords(proof)}`;
}

/**
 * @param {Puzzle} puzzle
 * @param {Answer} answer
 */
export function boundWords({ has_costs }, { lower_bound }) {
  if (BigInt(lower_bound) <= 0n) return '';
  return has_costs ? `The cheapest costs at least ${figure(lower_bound)}.` : `The shortest has at least ${counted(lower_bound, 'move')}.`;
}

/** @param {Puzzle} puzzle */
export function rulesWords({ fields: { rules }, names, costs }) {
  const listed = `The only moves are ${rules?.replaceAll('>', ' → ').replaceAll(',', ', ')}.`;
  /** @type {Record<string, string>} */
  const layouts = {
    line: 'A disk moves only to a neighbouring peg.',
    cycle: `A disk moves only to the next peg: ${[...names, names[0]].join(' → ')}.`,
    star: `Every move is to or from peg ${names[0]}.`,
  };
  const dear = (costs ?? []).flatMap((row, from) => row.flatMap((cost, to) => (from !== to && cost !== 1 ? [`${names[from]} → ${names[to]} costs ${figure(cost)}`] : [])));
  return [
    `Move one disk at a time, from the top of a peg, and never onto a smaller disk. Reach the goal ${dear.length > 0 ? 'at the least cost' : 'in the fewest moves'}.`,
    ...(rules ? [layouts[rules] ?? listed] : []),
    ...(dear.length > 0 ? [`${dear.join(', ')}${dear.length < names.length * (names.length - 1) ? ', and any other move 1' : ''}.`] : []),
  ].join(' ');
}

/** @param {Puzzle} puzzle */
export function goalWords({ goal }) {
  return goal ? 'Dashes outline the goal.' : 'The goal is a tower on any peg.';
}

/**
 * @param {number} smallest
 * @param {number} largest
 */
export function disksWords(smallest, largest) {
  return smallest === largest ? `disk ${largest}` : `disks ${smallest}–${largest}`;
}

/**
 * @param {Puzzle} puzzle
 * @param {{disk: number, from: number, to: number}} move
 */
export function moveWords({ names }, { disk, from, to }) {
  return `disk ${disk} from peg ${names[from]} to peg ${names[to]}`;
}

/**
 * A position as the digits of its number: each disk's peg from 0, largest disk first.
 * @param {Position} position
 */
export function digitsOf(position) {
  return position.toReversed().join('') || '0';
}
