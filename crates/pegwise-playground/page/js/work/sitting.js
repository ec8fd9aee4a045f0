// One person's go at set work: all that they did, and the log that they hand in.

/** @import { Deed } from '../parts/table.js' */
/** @import { Game } from '../state/game.js' */
/** @import { Puzzle } from '../types.js' */
import { table } from '../csv.js';

/**
 * @typedef {Omit<Deed, 'event'> & {event: Deed['event'] | 'start' | 'skip', seconds: number, made: number}} Entry
 *   `made` is how many moves stood after it.
 * @typedef {{game: Game, log: Entry[]}} Trial
 *
 * @typedef {object} Sitting
 * @property {string} link The work's.
 * @property {string} name
 * @property {number} began In milliseconds since 1970.
 * @property {number} at The index of the puzzle in play, which is past the last at the end.
 * @property {Trial[]} trials For each puzzle that has been shown.
 */

const POSED = ['disks', 'start', 'goal', 'pegs', 'rules', 'costs', 'zero_based', 'largest_first'];
const TITLES = ['participant', 'session', 'trial', 'event', 'disk', 'from', 'to', 'tried_disk', 'tried_from', 'tried_to', 'seconds', 'by', ...POSED, 'title'];

/**
 * The sitting with this as the game in play, and the deed that led to it.
 * @param {Sitting} sitting
 * @param {Game} game
 * @param {Omit<Entry, 'seconds' | 'made'>} [deed]
 * @returns {Sitting}
 */
export function recorded(sitting, game, deed) {
  const { at, trials } = sitting;
  const log = trials[at]?.log ?? [{ event: 'start', seconds: 0, made: 0 }];
  const seconds = Math.max(log[log.length - 1].seconds, (Date.now() - game.began) / 1000);
  return { ...sitting, trials: [...trials.slice(0, at), { game, log: deed ? [...log, { ...deed, seconds, made: game.made }] : log }] };
}

/**
 * A row for each entry. Only the moves that stand fill the columns that `hanoi grade` plays.
 * @param {Sitting} sitting
 * @param {Puzzle[]} puzzles
 * @param {string} title
 */
export function logOf({ name, began, trials }, puzzles, title) {
  const rows = puzzles.flatMap(({ names, fields }, index) => {
    const spaced = { ...fields, start: fields.from.replaceAll(',', ' '), goal: fields.to.replaceAll(',', ' ') };
    const posed = POSED.map((column) => /** @type {Record<string, string>} */ (spaced)[column]);
    const noMove = ['', '', ''];
    const cells = judged(trials[index]?.log ?? []).map(({ event, move = {}, seconds, by }) => {
      const parts = [move.disk, names[move.from ?? -1], names[move.to ?? -1]];
      return [event, ...(event === 'move' ? [...parts, ...noMove] : [...noMove, ...parts]), seconds.toFixed(3), by];
    });
    const unseen = ['unseen', ...noMove, ...noMove, '', ''];
    return (cells.length > 0 ? cells : [unseen]).map((own) => [name, new Date(began).toISOString(), index + 1, ...own, ...posed, title]);
  });
  return table([TITLES, ...rows]);
}

/**
 * Calls each move, redone or not, `move` if it stands, and `undone` if fewer moves stood at any later time.
 * @param {Entry[]} log
 */
function judged(log) {
  let fewest = Infinity;
  return log.toReversed().map((entry) => {
    const fate = entry.made <= fewest ? 'move' : 'undone';
    fewest = Math.min(fewest, entry.made);
    return { ...entry, event: entry.event === 'move' || entry.event === 'redo' ? fate : entry.event };
  }).toReversed();
}
