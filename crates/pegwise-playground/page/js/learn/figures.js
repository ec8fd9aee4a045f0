// The lesson's figures. Each is one of the page's own parts, showing what the library computed.

/** @import { Store } from '../state/store.js' */
/** @import { Fields, Position, Puzzle, View } from '../types.js' */
import { button, find, findAs, html, onClicks, onKeys, say } from '../dom.js';
import { ask } from '../library.js';
import { Board } from '../parts/board.js';
import { Grip } from '../parts/grip.js';
import { Player } from '../parts/player.js';
import { withWaiting } from '../parts/waiting.js';
import { chooser } from '../search/chooser.js';
import { Comparison } from '../search/comparison.js';
import { METHODS } from '../search/methods.js';
import { openLink } from '../state/posing.js';
import { Latest, retrying } from '../tasks.js';
import { answerWords, counted, digitsOf, figure } from '../words.js';
import { practice } from './practice.js';

/** @type {Record<string, View>} */
export const FIGURES = {
  recursion(host, store, signal) {
    const player = new Player(find(host, '.replay'), store, signal);
    withDisks(host, store, (disks) => ({ disks }), (puzzle, own) => player.show(puzzle, own), signal);
  },

  scattered(host, store, signal) {
    const player = new Player(find(host, '.replay'), store, signal);
    const pose = poser(host, store, (puzzle, own) => player.show(puzzle, own), signal);
    const gather = (/** @type {string} */ from) => pose({ disks: '6', pegs: '4', from, to: '1' });
    onClicks(host, {
      '.tower': () => gather('4'),
      '.scatter': () => gather(Array.from({ length: 6 }, () => 1 + Math.floor(Math.random() * 4)).join(',')),
    });
    gather('2,4,1,3,2,3');
  },

  code: codeFigure,
  dfs: searches(['dfs', 'unmarked-dfs']),
  bfs: searches(['bfs']),
  middle: searches(['bfs', 'bidirectional']),

  choosing(host, store, signal) {
    const table = find(host, 'figure');
    /** @type {Fields} */
    let shown;
    // No disk that the slider adds is on the goal's peg, where it would add no work.
    withDisks(table, store, (disks) => (shown = { pegs: '4', from: '323433224'.slice(0, Number(disks)), to: '1' }), (puzzle, own) => showWork(table, puzzle, own), signal);
    chooser(find(host, '.chooser'), store, (method) => store.inTurn(async () => {
      store.set({ ...await openLink(store.state, shown), view: 'search', step: 0n, methods: store.state.methods.with(0, method) });
      scrollTo(0, 0);
    }, signal), signal);
  },

  practice,
};

/**
 * @param {HTMLElement} host
 * @param {Store} store
 * @param {(puzzle: Puzzle, signal: AbortSignal) => unknown} draw
 * @param {AbortSignal} signal
 * @returns {(fields: Fields) => void} Draws that puzzle. The first keeps the step that a link gave.
 */
function poser(host, store, draw, signal) {
  const [posing, problem] = [new Latest(signal), host.appendChild(html('p', { class: 'problem', role: 'alert' }))];
  let isFirst = true;
  return (fields) => {
    const own = posing.start();
    if (!isFirst) store.set({ step: 0n });
    isFirst = false;
    void retrying(async () => {
      say(problem, '');
      await draw(await ask('pose', fields, own), own);
    }, (message) => say(problem, message), own);
  };
}

/**
 * A figure with a slider for the number of disks.
 * @param {HTMLElement} host
 * @param {Store} store
 * @param {(disks: string) => Fields} fields
 * @param {(puzzle: Puzzle, signal: AbortSignal) => unknown} draw
 * @param {AbortSignal} signal
 */
function withDisks(host, store, fields, draw, signal) {
  const [slider, pose] = [findAs(host, '.knob input', HTMLInputElement), poser(host, store, draw, signal)];
  const show = () => {
    find(host, '.knob span').textContent = counted(slider.value, 'disk');
    pose(fields(slider.value));
  };
  slider.addEventListener('input', show);
  show();
}

/**
 * Fills a table with what each method found, and how much work that took.
 * @param {HTMLElement} host
 * @param {Puzzle} puzzle
 * @param {AbortSignal} signal
 */
async function showWork(host, puzzle, signal) {
  const rows = ['dfs', 'bfs', 'dijkstra', 'bidirectional', 'astar'].map((method) => ({ method, row: html('tr', {}, html('th', { scope: 'row' }, METHODS[method].name)) }));
  find(host, 'tbody').replaceChildren(...rows.map(({ row }) => row));
  for (const { method, row } of rows) {
    const { answer, expanded } = await withWaiting((own) => ask('search', puzzle.fields, own, { method }), signal);
    const share = html('progress', { value: expanded ?? 0, max: 4 ** puzzle.start.length, 'aria-label': 'Share of all positions' });
    row.append(html('td', {}, answer ? answerWords(puzzle, answer) : ''), html('td', {}, figure(expanded ?? 0), share));
  }
}

/**
 * @param {string[]} methods
 * @returns {View}
 */
function searches(methods) {
  return (host, store, signal) => {
    const comparison = new Comparison(find(host, '.comparison'), store, { panes: methods.length }, signal);
    withDisks(host, store, (disks) => ({ disks, pegs: '4' }), (puzzle) => comparison.show(puzzle, methods), signal);
  };
}

/**
 * A position to rearrange, beside its number and the numbers one move away.
 * @type {View}
 */
function codeFigure(host, store, signal) {
  const board = new Board(find(host, '.board'), signal);
  poser(host, store, async (puzzle, own) => {
    const { positions, successors, start } = await ask('graph', puzzle.fields, own);
    const neighbours = find(host, '.neighbours');
    const show = (/** @type {number} */ node) => {
      const position = positions[node];
      const hadFocus = neighbours.contains(document.activeElement);
      board.show(position, 250);
      find(host, '.digits').replaceChildren(...position.map((peg, index) => digit(peg, index, board)).toReversed());
      say(find(host, '.sum'), `${position.map((peg, index) => `${peg}×${4 ** index}`).toReversed().join(' + ')} = ${node}`);
      neighbours.replaceChildren(...successors[node].map(([next]) => button(() => show(next), {}, `${digitsOf(positions[next])} = ${next}`)));
      if (hadFocus) find(neighbours, 'button').focus();
    };
    const nodeOf = (/** @type {Position} */ position) => positions.findIndex((each) => digitsOf(each) === digitsOf(position));
    const grip = Grip.arranging(board, store, async (disk, peg) => show(nodeOf(board.position.with(disk - 1, peg))));
    onKeys(grip.keys(), signal);
    board.pose({ ...puzzle, goal: null }, puzzle.start);
    show(start);
  }, signal)({ pegs: '4', from: '2,4,1,3', to: '1' });
}

/**
 * @param {number} peg
 * @param {number} index The disk's, from 0.
 * @param {Board} board
 */
function digit(peg, index, board) {
  const cell = html('li', {}, html('b', {}, String(peg)), `disk ${index + 1}`, html('br'), `on peg ${peg + 1}`);
  cell.style.setProperty('--hue', board.hue(index + 1));
  return cell;
}
