// A game in progress: its moves, those undone, and when and by whom each was made.

/** @import { Move, Position, Puzzle } from '../types.js' */
/** @import { State } from './store.js' */
import { table } from '../csv.js';
import { after } from '../moves.js';

/**
 * @typedef {object} Turn
 * @property {Position} position
 * @property {boolean} isSolved
 * @property {number} seconds Since the game began.
 * @property {Move} [move] The move that led here.
 * @property {'player' | 'hint' | 'solver'} [by] `hint` is the player making a move just hinted at.
 *
 * @typedef {object} Game
 * @property {number} began In milliseconds since 1970, so that the clock outlasts a reload.
 * @property {Turn[]} turns The first is the start.
 * @property {number} made How many moves stand. Later ones were undone.
 * @property {Record<string, Move[]>} [hints] Those that were given, by the position.
 * @property {Game} [replaced] The game that Reset took off the board.
 */

const MOST_GAMES = 50;

/**
 * @param {Puzzle} puzzle
 * @returns {Game}
 */
export function newGame({ start, is_solved }) {
  return { began: Date.now(), turns: [{ position: start, isSolved: is_solved, seconds: 0 }], made: 0 };
}

/**
 * Puts another game on the board, and keeps this one to be brought back.
 * @param {Game} game
 * @param {Game} other
 * @returns {Game}
 */
export function replacedBy({ replaced, ...game }, other) {
  return { ...other, replaced: game.turns.length > 1 ? game : replaced === other ? undefined : replaced };
}

/**
 * The games with this one as the newest. Those with no moves are not worth keeping.
 * @param {State['games']} games
 * @param {Puzzle} puzzle
 * @param {Game} game
 */
export function withGame(games, { key }, game) {
  const others = Object.entries(games).filter(([other, { turns, replaced, hints }]) => other !== key && (turns.length > 1 || replaced || hints));
  return Object.fromEntries([...others.slice(1 - MOST_GAMES), [key, game]]);
}

/**
 * @param {Game} game
 * @param {Move[]} moves
 * @returns {Game}
 */
export function withHint(game, moves) {
  return { ...game, hints: { ...game.hints, [String(game.turns[game.made].position)]: moves } };
}

/**
 * @param {Game} game
 * @param {Move} move
 * @param {boolean} isSolved
 * @param {boolean} isSolvers
 * @returns {Turn}
 */
export function nextTurn({ began, turns, made, hints }, move, isSolved, isSolvers) {
  const { position, seconds } = turns[made];
  const wasHinted = hints?.[String(position)]?.some(({ from, to }) => from === move.from && to === move.to);
  const by = isSolvers ? 'solver' : wasHinted ? 'hint' : 'player';
  return { position: after(position, [move]), isSolved, seconds: Math.max(seconds, (Date.now() - began) / 1000), move, by };
}

/**
 * @param {Game} game
 * @param {Turn} turn
 * @returns {Game}
 */
export function played(game, turn) {
  return { ...game, turns: [...game.turns.slice(0, game.made + 1), turn], made: game.made + 1 };
}

/**
 * The moves that stand.
 * @param {Game} game
 */
export function movesOf({ turns, made }) {
  return turns.slice(0, made + 1).flatMap(({ move, seconds, by }) => (move ? [{ ...move, seconds, by }] : []));
}

/**
 * The moves that stand, as `hanoi verify` reads them, with the puzzle, as `hanoi grade` reads it.
 * @param {Game} game
 * @param {Puzzle} puzzle
 */
export function csv(game, { names, fields, start, goal }) {
  const written = (/** @type {Position} */ position) => position.map((peg) => names[peg]).join(' ');
  const { pegs, rules = '', costs = '', zero_based = '' } = fields;
  const posed = { game: new Date(game.began).toISOString(), start: written(start), goal: goal ? written(goal) : fields.to, pegs, rules, costs, zero_based };
  const rows = movesOf(game).map((move) => [move.disk, names[move.from], names[move.to], move.seconds.toFixed(3), move.by, ...Object.values(posed)]);
  return table([['disk', 'from', 'to', 'seconds', 'by', ...Object.keys(posed)], ...rows]);
}
