// How a game stands, in figures and words.

/** @import { Game, Turn } from '../state/game.js' */
/** @import { Puzzle } from '../types.js' */
import { centre, find, say } from '../dom.js';
import { STRETCH } from '../moves.js';
import { movesOf } from '../state/game.js';
import { boundWords, counted, figure, sentence } from '../words.js';
import { ROUTES, STANDINGS } from './coach.js';
import { moveRow } from './replay.js';

const MARKS = {
  optimal: { text: '✓', tone: 'good' },
  presumed: { text: '✓?', tone: 'good' },
  detour: { text: 'detour', tone: 'warn' },
};
/** @type {Record<string, string>} */
const REMARKS = {
  optimal: 'The fewest from here, proved.',
  presumed: 'Presumed the fewest from here, not proved.',
  unreachable: 'The goal cannot be reached from here.',
};

/**
 * @param {HTMLElement} root
 * @param {Puzzle} puzzle
 * @param {Game} game
 * @param {object} news
 * @param {string} news.failure Why there is no exact figure.
 * @param {boolean} news.hasJustMoved
 * @param {boolean} news.tellsDistance Otherwise it says nothing that follows from the distance, either.
 */
export function showScore(root, puzzle, { turns, made }, { failure, hasJustMoved, tellsDistance }) {
  const now = turns[made];
  const standingOf = (/** @type {Turn} */ turn) => (tellsDistance ? STANDINGS.get(turn) : undefined);
  const [standing, route] = [standingOf(now), tellsDistance && ROUTES.get(now)];
  const [left, proof] = [find(root, '.left'), find(root, '.proof')];
  find(root, '.made').textContent = figure(made);
  find(root, '.left-name').textContent = puzzle.has_costs ? 'Cost left' : 'Moves left';
  if (standing) {
    say(left, standing.distance === null ? '∞' : figure(standing.distance));
    say(proof, REMARKS[standing.proof ?? 'unreachable']);
  } else if (route) {
    say(left, `≤ ${figure(route.distance)}`);
    say(proof, `By a near-optimal solution, not proved. ${boundWords(puzzle, route)}`);
  } else {
    say(left, failure ? '?' : '…');
    say(proof, failure || 'Searching…');
  }
  left.classList.toggle('long', String(left.textContent).length > 5);

  // At the end, praise for the last move would read as praise for the game.
  const review = hasJustMoved && !now.isSolved ? standing?.review : undefined;
  say(find(root, '.review'), review ? sentence(review.words) : '', review ? MARKS[review.kind].tone : '');

  const history = find(root, '.history');
  const first = Math.max(1, made - STRETCH);
  history.replaceChildren(...turns.slice(first, made + STRETCH).flatMap((turn, index) => {
    const kind = standingOf(turn)?.review?.kind;
    const row = turn.move && moveRow(puzzle, first + index, turn.move, kind && MARKS[kind]);
    if (turn.by !== 'player') row?.children[1].append(` (${turn.by})`);
    row?.classList.toggle('undone', first + index > made);
    return row ?? [];
  }));
  centre(history, history.children[made - first]);
}

/**
 * A solved game beside the best there is.
 * @param {Puzzle} puzzle
 * @param {Game} game
 * @param {boolean} tellsDistance
 * @returns {[words: string, tone: string]}
 */
export function result({ has_costs }, game, tellsDistance) {
  if (game.made === 0) return ['This is already solved.', 'good'];
  const spent = movesOf(game).reduce((sum, { cost }) => sum + BigInt(cost), 0n);
  const solved = `Solved in ${counted(game.made, 'move')}${has_costs ? ` at a cost of ${figure(spent)}` : ''}`;
  const { distance, proof } = STANDINGS.get(game.turns[0]) ?? {};
  if (!tellsDistance || distance === null || distance === undefined) return [`${solved}.`, ''];
  const best = `${proof === 'optimal' ? '' : 'presumed '}${has_costs ? 'cheapest' : 'shortest'}`;
  return spent === BigInt(distance) ? [`${solved}, the ${best} way!`, 'good'] : [`${solved}; the ${best} is ${figure(distance)}.`, 'warn'];
}
