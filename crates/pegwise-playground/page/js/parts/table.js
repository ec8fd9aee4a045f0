// A game in play: the board, the buttons, and what the library says of each move.

/** @import { Game, Turn } from '../state/game.js' */
/** @import { Store } from '../state/store.js' */
/** @import { Move, Puzzle } from '../types.js' */
/** @import { Hand } from './grip.js' */
import { dim, find, onClicks, onKeys, reveal, say, stamp } from '../dom.js';
import { ask } from '../library.js';
import { newGame, nextTurn, played, withHint } from '../state/game.js';
import { Latest, Refusal, pause, reporting } from '../tasks.js';
import { counted, goalWords, moveWords, rulesWords } from '../words.js';
import { Board } from './board.js';
import { Coach } from './coach.js';
import { Grip } from './grip.js';
import { result, showScore } from './score.js';

/**
 * @typedef {object} Deed What the player did.
 * @property {'move' | 'refused' | 'undo' | 'redo' | 'reset' | 'hint'} event
 * @property {Partial<Move>} [move]
 * @property {Turn['by']} [by]
 *
 * @typedef {object} Seat Where the game is kept, and on what terms it is played.
 * @property {() => Puzzle} puzzle
 * @property {() => Game | undefined} game
 * @property {(game: Game, deed?: Deed) => void} save
 * @property {(game: Game) => Game} reset
 * @property {string[]} hidden Those of `AIDS` that are withheld.
 * @property {boolean} endsAtGoal
 */

export const AIDS = ['distance', 'hints', 'solver', 'undo'];
const FLIGHT = 320;
/** @type {Record<string, string>} */
const HINTS = { optimal: 'Best', presumed: 'Presumed best', bounded: 'Near-optimal, not proved best' };
const NO_NEWS = { words: '', tone: '', milliseconds: 0, hasJustMoved: false };

export class Table {
  #isSolving = false;
  #isSaving = false;
  /** The last thing that happened. With no words, the game was found as it is. */
  #news = NO_NEWS;
  /** @type {Coach | undefined} */
  #coach;

  /**
   * @param {HTMLElement} root
   * @param {Store} store
   * @param {Seat} seat
   * @param {AbortSignal} signal
   */
  constructor(root, store, seat, signal) {
    stamp(root, 'table');
    this.root = root;
    this.store = store;
    this.seat = seat;
    this.signal = signal;
    /** A hint or an auto-solve, which anything that the user does cuts short. */
    this.helping = new Latest(signal);
    this.message = find(root, '.message');
    this.board = new Board(find(root, '.stage .board'), signal);
    this.goal = new Board(find(root, '.aim .board'), signal);
    this.grip = new Grip(this.board, store, {
      isFrozen: () => this.#isOver,
      onTouch: () => this.#stopHelping(),
      onDrop: (hand, to) => this.#saying(this.#move(hand, to)),
    });
  }

  open() {
    const { root, store, seat, signal } = this;
    const [undo, redo] = [-1, 1].map((steps) => this.#action('undo', () => this.#travel(steps)));
    const hint = this.#action('hints', () => this.#help((helping) => this.#hint(helping)));
    const solve = this.#action('solver', (wasSolving) => wasSolving || this.#help((helping) => this.#solve(helping)));
    const reset = this.#action('undo', () => this.#save(seat.reset(this.#game), { event: 'reset' }, {}));
    onClicks(root, { '.hint': hint, '.undo': undo, '.redo': redo, '.solve': solve, '.reset': reset });
    onKeys({ h: hint, u: undo, r: redo, s: solve, ...this.grip.keys() }, signal);
    for (const aid of seat.hidden) root.querySelectorAll(`[data-aid=${aid}]`).forEach((part) => part.toggleAttribute('hidden', true));
    store.follow(() => [seat.puzzle()], () => this.#pose(), signal);
    store.follow(() => [seat.puzzle(), seat.game()?.turns, seat.game()?.made], (_, own) => this.#draw(own), signal);
  }

  get #game() {
    return this.seat.game() ?? newGame(this.seat.puzzle());
  }

  get #now() {
    return this.#game.turns[this.#game.made];
  }

  get #isOver() {
    return this.seat.endsAtGoal && this.#now.isSolved;
  }

  #pose() {
    const puzzle = this.seat.puzzle();
    const isCoached = AIDS.some((aid) => aid !== 'undo' && !this.seat.hidden.includes(aid));
    this.#stopHelping();
    this.#coach = isCoached ? new Coach(puzzle, find(this.root, '.status'), () => this.#showStanding()) : undefined;
    this.board.pose(puzzle, puzzle.start);
    say(find(this.root, '.rules'), rulesWords(puzzle));
    // A tower needs no picture of its own.
    find(this.root, '.aim').hidden = new Set(puzzle.goal).size < 2;
    this.goal.pose({ ...puzzle, goal: null }, puzzle.goal ?? []);
    this.#save(this.#game, undefined, {});
  }

  /**
   * @param {Game} game
   * @param {Deed | undefined} deed
   * @param {Partial<typeof NO_NEWS>} news
   */
  #save(game, deed, news) {
    [this.#news, this.#isSaving] = [{ ...NO_NEWS, ...news }, true];
    this.seat.save(game, deed);
    this.#isSaving = false;
  }

  /** @param {AbortSignal} signal */
  #draw(signal) {
    if (!this.#isSaving) {
      this.#stopHelping();
      this.grip.putBack();
      this.#news = NO_NEWS;
    }
    const [{ made, turns }, { isSolved, position }, isOver] = [this.#game, this.#now, this.#isOver];
    this.board.show(position, this.#news.milliseconds);
    dim(this.root, { '.undo': made === 0 || isOver, '.redo': made + 1 === turns.length || isOver, '.reset': isOver, '.hint': isSolved, '.solve': isSolved });
    this.#coach?.measure(this.#game, signal);
    this.#showStanding();
    if (isSolved && this.#news.hasJustMoved) reveal(this.message);
  }

  #showStanding() {
    const [puzzle, game, { words, tone, hasJustMoved }] = [this.seat.puzzle(), this.#game, this.#news];
    const tellsDistance = !this.seat.hidden.includes('distance');
    showScore(this.root, puzzle, game, { failure: this.#coach?.failure ?? '', hasJustMoved, tellsDistance });
    const found = game.made > 0 ? `Your game, after ${counted(game.made, 'move')}.` : `Drag a disk, or tap two pegs. ${goalWords(puzzle)}`;
    if (this.#now.isSolved && (hasJustMoved || !words)) say(this.message, ...result(puzzle, game, tellsDistance));
    else say(this.message, words || found, tone);
  }

  /**
   * Says something in place of all that was said of the last move.
   * @param {string} words
   */
  #tell(words, tone = '') {
    this.#news = { ...NO_NEWS, words, tone };
    this.#showStanding();
    if (tone) reveal(this.message);
  }

  /** @param {Promise<void>} task */
  #saying(task) {
    return reporting(task, (message) => {
      this.#stopHelping();
      this.board.show(this.#now.position, FLIGHT);
      this.#tell(message, 'bad');
    });
  }

  /**
   * @param {Hand} hand
   * @param {number} to
   */
  async #move({ disk, from }, to) {
    try {
      const { move, is_solved } = await ask('move', this.seat.puzzle().fields, this.signal, { position: this.#now.position, disk, from, to });
      this.#play(nextTurn(this.#game, move, is_solved, false), move, FLIGHT * 0.7);
    } catch (error) {
      // With no disk in hand, no peg was chosen to put it on.
      if (error instanceof Refusal) this.#save(this.#game, { event: 'refused', move: disk ? { disk, from, to } : { from }, by: 'player' }, {});
      throw error;
    }
  }

  /**
   * @param {Turn} turn
   * @param {Move} move
   * @param {number} milliseconds
   */
  #play(turn, move, milliseconds) {
    this.#coach?.follow(this.#now, turn);
    const words = `Moved ${moveWords(this.seat.puzzle(), move)}.`;
    this.#save(played(this.#game, turn), { event: 'move', move, by: turn.by }, { words, milliseconds, hasJustMoved: true });
  }

  /** @param {number} steps -1 to undo, 1 to redo. */
  #travel(steps) {
    const { turns, made } = this.#game;
    const number = Math.max(made, made + steps);
    const { move, by } = turns[number] ?? {};
    if (!move) return;
    const words = `${steps < 0 ? 'Took back' : 'Redid'} move ${number}: ${moveWords(this.seat.puzzle(), move)}.`;
    /** @type {Deed} */
    const deed = steps < 0 ? { event: 'undo', move } : { event: 'redo', move, by };
    this.#save({ ...this.#game, made: made + steps }, deed, { words, milliseconds: FLIGHT, hasJustMoved: steps > 0 });
  }

  /**
   * What a button and its key do, unless their aid is withheld.
   * @param {string} aid
   * @param {(wasSolving: boolean) => unknown} action
   */
  #action(aid, action) {
    return () => this.store.inTurn(() => {
      if (this.seat.hidden.includes(aid) || this.#isOver) return;
      const wasSolving = this.#isSolving;
      this.#stopHelping();
      this.grip.putBack();
      action(wasSolving);
    }, this.signal);
  }

  /** @param {(signal: AbortSignal) => Promise<void>} task */
  #help(task) {
    if (this.#now.isSolved) return;
    this.#tell('Searching…');
    void this.#saying(task(this.helping.start()));
  }

  #stopHelping() {
    this.helping.stop();
    this.#setSolving(false);
    if (this.#news.words === 'Searching…') this.#tell('');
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
    this.#save(withHint(this.#game, moves), { event: 'hint' }, {});
    this.board.point(moves, 'good');
    const words = moves.map((move) => moveWords(this.seat.puzzle(), move)).join(', or ');
    this.#tell(`${HINTS[proof]}: move ${words}.`, proof === 'bounded' ? 'warn' : 'good');
  }

  /** @param {AbortSignal} signal */
  async #solve(signal) {
    this.#setSolving(true);
    while (this.#coach && !this.#now.isSolved) {
      const { move, isLast, length } = await this.#coach.step(this.#now, signal);
      signal.throwIfAborted();
      const interval = Math.max(150, Math.min(600, 15_000 / length));
      this.#play(nextTurn(this.#game, move, isLast, true), move, interval * 0.9);
      if (!isLast) await pause(interval, signal);
    }
    this.#setSolving(false);
  }
}
