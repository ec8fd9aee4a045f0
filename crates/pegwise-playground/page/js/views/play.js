// Play: move by hand, and hear from the library how each move stands.

/** @import { Game, Turn } from '../state/game.js' */
/** @import { Store } from '../state/store.js' */
/** @import { Move, Standing, View } from '../types.js' */
import { dress, find, html, onClicks, onKeys, say, stamp } from '../dom.js';
import { ask } from '../library.js';
import { Board } from '../parts/board.js';
import { Coach, STANDINGS } from '../parts/coach.js';
import { Grip } from '../parts/grip.js';
import { result, showScore } from '../parts/score.js';
import { csv, newGame, nextTurn, played, replacedBy, withGame, withHint } from '../state/game.js';
import { Latest, pause, reporting } from '../tasks.js';
import { counted, goalWords, moveWords } from '../words.js';

const FLIGHT = 320;
/** @type {Record<string, string>} */
const HINTS = { optimal: 'Best', presumed: 'Presumed best', bounded: 'Near-optimal, not proved best' };

/** @type {View} */
export function play(root, store, signal) {
  stamp(root, 'play');
  new Table(root, store, signal).open();
}

class Table {
  #isSolving = false;
  /** How the game came to its current turn. With no words, it was found so. */
  #event = { words: '', milliseconds: 0, hasJustMoved: false };
  /** @type {Coach | undefined} */
  #coach;

  /**
   * @param {HTMLElement} root
   * @param {Store} store
   * @param {AbortSignal} signal
   */
  constructor(root, store, signal) {
    this.root = root;
    this.store = store;
    this.signal = signal;
    /** A hint or an auto-solve, which anything that the user does cuts short. */
    this.helping = new Latest(signal);
    this.message = find(root, '.message');
    this.board = new Board(find(root, '.stage .board'), signal);
    this.goal = new Board(find(root, '.aim .board'), signal);
    this.grip = new Grip(this.board, store, {
      onTouch: () => this.#stopHelping(),
      onDrop: ({ from }, to) => this.#saying(this.#move(from, to)),
    });
  }

  open() {
    const { root, store, signal } = this;
    const [undo, redo] = [-1, 1].map((steps) => () => this.#interrupt(() => this.#travel(steps)));
    const hint = () => this.#interrupt(() => this.#help((helping) => this.#hint(helping)));
    const solve = () => this.#interrupt((wasSolving) => wasSolving || this.#help((helping) => this.#solve(helping)));
    const reset = () => this.#interrupt(() => this.#save(replacedBy(this.#game, newGame(store.puzzle)), '', 0));
    const bringBack = () => this.#interrupt(() => this.#game.replaced && this.#save(replacedBy(this.#game, this.#game.replaced), '', 0));
    const save = () => store.inTurn(() => this.#export(), signal);
    onClicks(root, { '.hint': hint, '.undo': undo, '.redo': redo, '.solve': solve, '.reset': reset, '.bring-back': bringBack, '.export': save });
    onKeys({ h: hint, u: undo, r: redo, s: solve, ...this.grip.keys() }, signal);
    store.follow(({ puzzle }) => [puzzle], () => this.#pose(), signal);
    store.follow(({ puzzle }) => [puzzle, this.#game], (_, own) => this.#draw(own), signal);
  }

  get #game() {
    return this.store.state.games[this.store.puzzle.key];
  }

  get #now() {
    return this.#game.turns[this.#game.made];
  }

  #pose() {
    const { puzzle } = this.store;
    this.#stopHelping();
    this.#coach = new Coach(puzzle, find(this.root, '.status'), () => this.#showStanding());
    this.board.pose(puzzle, puzzle.start);
    // A tower needs no picture of its own.
    find(this.root, '.aim').hidden = new Set(puzzle.goal).size < 2;
    this.goal.pose({ ...puzzle, goal: null }, puzzle.goal ?? []);
    this.#save(this.#game ?? newGame(puzzle), '', 0);
  }

  /**
   * @param {Game} game
   * @param {string} words
   * @param {number} milliseconds
   */
  #save(game, words, milliseconds, hasJustMoved = false) {
    this.#event = { words, milliseconds, hasJustMoved };
    this.store.set({ games: withGame(this.store.state.games, this.store.puzzle, game) });
  }

  /** @param {AbortSignal} signal */
  #draw(signal) {
    const { made, turns } = this.#game;
    this.board.show(this.#now.position, this.#event.milliseconds);
    dress(find(this.root, '.undo'), { 'aria-disabled': made === 0 });
    dress(find(this.root, '.redo'), { 'aria-disabled': made + 1 === turns.length });
    find(this.root, '.bring-back').hidden = !this.#game.replaced;
    say(find(this.root, '.bring-back'), `Bring back my game of ${counted(this.#game.replaced?.made ?? 0, 'move')}`);
    const found = made > 0 ? `Your game, after ${counted(made, 'move')}.` : `Drag a disk, or tap two pegs. ${goalWords(this.store.puzzle)}`;
    say(this.message, this.#event.words || found);
    this.#coach?.measure(this.#game, signal);
    this.#showStanding();
  }

  #showStanding() {
    const { puzzle } = this.store;
    const { words, hasJustMoved } = this.#event;
    showScore(this.root, puzzle, this.#game, { failure: this.#coach?.failure ?? '', hasJustMoved });
    if (this.#now.isSolved && (hasJustMoved || !words)) say(this.message, ...result(puzzle, this.#game));
  }

  /** @param {Promise<void>} task */
  #saying(task) {
    return reporting(task, (message) => {
      this.#stopHelping();
      this.board.show(this.#now.position, FLIGHT);
      say(this.message, message, 'bad');
    });
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  async #move(from, to) {
    const { move, is_solved } = await ask('move', this.store.puzzle.fields, this.signal, { position: this.#now.position, from, to });
    this.#play(nextTurn(this.#game, move, is_solved, false), move, FLIGHT * 0.7);
  }

  /**
   * @param {Turn} turn
   * @param {Move} move
   * @param {number} milliseconds
   * @param {Standing} [standing]
   */
  #play(turn, move, milliseconds, standing) {
    if (standing) STANDINGS.set(turn, standing);
    this.#coach?.follow(this.#now, turn);
    this.#save(played(this.#game, turn), `Moved ${moveWords(this.store.puzzle, move)}.`, milliseconds, true);
  }

  /** @param {number} steps -1 to undo, 1 to redo. */
  #travel(steps) {
    const { turns, made } = this.#game;
    const number = Math.max(made, made + steps);
    const move = turns[number]?.move;
    if (!move) return;
    const words = `${steps < 0 ? 'Took back' : 'Redid'} move ${number}: ${moveWords(this.store.puzzle, move)}.`;
    this.#save({ ...this.#game, made: made + steps }, words, FLIGHT, steps > 0);
  }

  /** @param {(wasSolving: boolean) => unknown} action */
  #interrupt(action) {
    this.store.inTurn(() => {
      const wasSolving = this.#isSolving;
      this.#stopHelping();
      this.grip.putBack();
      action(wasSolving);
    }, this.signal);
  }

  /** @param {(signal: AbortSignal) => Promise<void>} task */
  #help(task) {
    if (this.#now.isSolved) return;
    say(this.message, 'Searching…');
    void this.#saying(task(this.helping.start()));
  }

  #stopHelping() {
    this.helping.stop();
    this.#setSolving(false);
    if (this.message.textContent === 'Searching…') say(this.message, '');
  }

  /** @param {boolean} isSolving */
  #setSolving(isSolving) {
    this.#isSolving = isSolving;
    find(this.root, '.solve').textContent = isSolving ? 'Stop solving' : 'Solve from here';
  }

  /** @param {AbortSignal} signal */
  async #hint(signal) {
    if (!this.#coach) return;
    const { moves, proof } = await this.#coach.hint(this.#now, signal);
    this.#save(withHint(this.#game, moves), '', 0);
    this.board.point(moves, 'good');
    const words = moves.map((move) => moveWords(this.store.puzzle, move)).join(', or ');
    say(this.message, `${HINTS[proof]}: move ${words}.`, proof === 'bounded' ? 'warn' : 'good');
  }

  /** @param {AbortSignal} signal */
  async #solve(signal) {
    this.#setSolving(true);
    for await (const { move, isLast, length, standing } of this.#coach?.solution(this.#now, signal) ?? []) {
      signal.throwIfAborted();
      const interval = Math.max(150, Math.min(600, 15_000 / length));
      this.#play(nextTurn(this.#game, move, isLast, true), move, interval * 0.9, standing);
      if (!isLast) await pause(interval, signal);
    }
    this.#setSolving(false);
  }

  #export() {
    const href = URL.createObjectURL(new Blob([csv(this.#game, this.store.puzzle)], { type: 'text/csv' }));
    html('a', { href, download: 'hanoi-game.csv' }).click();
    this.signal.addEventListener('abort', () => URL.revokeObjectURL(href));
  }
}
