// Play: move by hand, and hear from the library how each move stands.

/** @import { Game } from '../state/game.js' */
/** @import { State } from '../state/store.js' */
/** @import { View } from '../types.js' */
import { button, find, html, saveCsv } from '../dom.js';
import { Table } from '../parts/table.js';
import { csv, newGame, replacedBy, withGame } from '../state/game.js';
import { openLink } from '../state/posing.js';
import { counted } from '../words.js';

/** @type {View} */
export function play(root, store, signal) {
  const game = () => store.state.games[store.puzzle.key];
  const save = (/** @type {Game} */ next) => store.set({ games: withGame(store.state.games, store.puzzle, next) });
  const reset = (/** @type {Game} */ old) => replacedBy(old, newGame(store.puzzle));
  new Table(root, store, { puzzle: () => store.puzzle, game, save, reset, hidden: [], endsAtGoal: false }, signal).open();

  const offer = (/** @type {() => unknown} */ action, /** @type {string} */ words) => button(() => store.inTurn(action, signal), {}, words);
  const ways = html('div', { class: 'row centred ways-back' });
  find(root, '.stage').append(ways);
  find(root, 'aside').append(offer(() => saveCsv('hanoi-game.csv', csv(game(), store.puzzle)), 'Export as CSV'));
  store.follow((state) => [game().replaced, gameLeft(state)?.[1]], (state) => {
    const [{ replaced }, [key, left] = []] = [game(), gameLeft(state)];
    const bringBack = () => replaced && game().replaced === replaced && save(replacedBy(game(), replaced));
    const goBack = async () => store.set(await openLink(store.state, JSON.parse(key ?? '')));
    ways.replaceChildren(
      ...(replaced ? [offer(bringBack, `Bring back my game of ${counted(replaced.made, 'move')}`)] : []),
      ...(left ? [offer(goBack, `Back to my last puzzle, after ${counted(left.made, 'move')}`)] : []));
  }, signal);
}

/**
 * The game that a change of puzzle took off the board, until another is begun. Its key is its puzzle's fields.
 * @param {State} state
 */
function gameLeft({ games, puzzle }) {
  const last = Object.entries(games).findLast(([, { made }]) => made > 0);
  return last && last[0] !== puzzle?.key && !last[1].turns[last[1].made].isSolved ? last : undefined;
}
