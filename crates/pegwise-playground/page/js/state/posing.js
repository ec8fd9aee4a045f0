// Changes of puzzle. The library reads each; what it refuses stays in the form as a draft.

/** @import { Fields, Position, Puzzle } from '../types.js' */
/** @import { State } from './store.js' */
import { ask } from '../library.js';
import { Outage } from '../tasks.js';
import { sentence } from '../words.js';
import { written } from './address.js';
import { reshaped, writtenPosition } from './reshape.js';

const LIMITS = [{ name: 'disks', least: 0, most: 64 }, { name: 'pegs', least: 2, most: 10 }];
const NEVER = new AbortController().signal;

/**
 * @param {State} state
 * @param {Fields} fields
 * @returns {Promise<Partial<State>>}
 */
export async function openLink({ puzzle: shown }, fields) {
  try {
    const puzzle = shown && written(shown.fields) === written(fields) ? shown : await pose(fields);
    return { puzzle, basis: puzzle, draft: {}, problem: '', notice: '' };
  } catch (error) {
    return { puzzle: undefined, ...refused(fields, error) };
  }
}

/**
 * One field of the form was changed. That field stands, and the rest of the puzzle is fitted to it.
 * @param {State} state
 * @param {string} name
 * @param {string} text
 * @returns {Promise<Partial<State>>}
 */
export async function edit(state, name, text) {
  const draft = { ...state.draft, [name]: text };
  try {
    if (!state.puzzle) return accepted(state, await pose(draft));
    const { disks, pegs, zero_based, largest_first } = { ...state.puzzle.fields, ...draft };
    const notation = { zero_based: zero_based ?? '', largest_first: largest_first ?? '' };
    checkLimits({ disks, pegs });
    const size = draft.from ? (await poseStart({ ...notation, from: draft.from }, disks, pegs)).fields : { disks, pegs };
    const isResize = LIMITS.some((limit) => limit.name === name) && Object.keys(draft).length === 1;
    const basis = (isResize && state.basis) || state.puzzle;
    const { fields, notes } = reshaped(basis, Number(size.disks), Number(size.pegs), notation);
    const puzzle = await pose({ ...fields, ...draft, disks: fields.disks, pegs: fields.pegs });
    const said = notes.filter(({ field }) => !(field in draft)).map(({ words }) => words).join(' ');
    return { ...accepted(state, puzzle), notice: said, ...(isResize && { basis }) };
  } catch (error) {
    return refused(draft, error);
  }
}

/**
 * Poses the draft again, as it stands.
 * @param {State} state
 * @returns {Promise<Partial<State>>}
 */
export async function poseDraft(state) {
  const [pending] = Object.entries(state.draft);
  return pending ? edit(state, ...pending) : {};
}

/**
 * The start or the goal was arranged by hand or by chance. That replaces what was typed for it,
 * and the other choices in the form stand.
 * @param {State} state
 * @param {string} end `from` or `to`.
 * @param {(puzzle: Puzzle) => Position} arrange
 * @returns {Promise<Partial<State>>}
 */
export async function rearrange(state, end, arrange) {
  const { [end]: _, ...others } = state.draft;
  const { puzzle } = { ...state, ...await poseDraft({ ...state, draft: others }) };
  if (!puzzle) return {};
  const draft = puzzle === state.puzzle ? others : {};
  return edit({ ...state, puzzle, draft }, end, writtenPosition(arrange(puzzle), { ...puzzle.fields, ...draft }));
}

/** @param {Fields} fields */
async function pose(fields) {
  const given = Object.fromEntries(Object.entries(fields).filter(([, text]) => text !== ''));
  checkLimits(given);
  return ask('pose', given, NEVER);
}

/**
 * A start may imply another number of disks, and as stacks, of pegs.
 * @param {Fields} start
 * @param {string} disks
 * @param {string} pegs
 */
async function poseStart(start, disks, pegs) {
  const alone = { ...start, to: 'any' };
  try {
    return await pose({ ...alone, disks, pegs }).catch((error) => (error instanceof Outage ? Promise.reject(error) : pose({ ...alone, pegs })));
  } catch (error) {
    if (error instanceof Outage) throw error;
    return pose(alone).catch(() => Promise.reject(error));
  }
}

/**
 * The library's own limits are far wider, so its message would mislead.
 * @param {Fields} fields
 */
function checkLimits(fields) {
  for (const { name, least, most } of LIMITS.filter((limit) => limit.name in fields)) {
    const count = fields[name].trim() === '' ? NaN : Number(fields[name]);
    if (!Number.isInteger(count) || count < least || count > most) {
      throw new Error(`${name}: the page shows ${least} to ${most} ${name}`);
    }
  }
}

/**
 * @param {State} state
 * @param {Puzzle} posed
 */
function accepted({ puzzle: before, step }, posed) {
  const puzzle = before && written(before.fields) === written(posed.fields) ? before : posed;
  return { puzzle, basis: puzzle, draft: {}, problem: '', notice: '', step: puzzle.key === before?.key ? step : 0n };
}

/**
 * @param {Fields} draft
 * @param {unknown} error
 */
function refused(draft, error) {
  if (!(error instanceof Error)) throw error;
  return { draft, problem: sentence(error.message), isOutage: error instanceof Outage, notice: '' };
}
