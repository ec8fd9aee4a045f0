// The page's one state. The form, the address, the storage and the views are all drawn from it.

/** @import { Version } from '../learn/writing.js' */
/** @import { Fields, Puzzle } from '../types.js' */
/** @import { Syllabus } from '../views/set.js' */
/** @import { Work } from '../work/link.js' */
/** @import { Sitting } from '../work/sitting.js' */
/** @import { Game } from './game.js' */
import { Latest } from '../tasks.js';

/**
 * @typedef {object} State
 * @property {string} view
 * @property {string} chapter Of the lesson.
 * @property {string} trap The one that a link opened.
 * @property {string[]} methods The two that Search compares.
 * @property {bigint} step Where the view's timeline stands.
 * @property {Puzzle | undefined} puzzle Missing only while a link is unread or bad.
 * @property {Puzzle | undefined} basis The puzzle before its size was changed, which a change back restores.
 * @property {Fields} draft What was typed into the form and refused.
 * @property {string} problem Why it was refused.
 * @property {boolean} isOutage Whether that was no fault of the draft's.
 * @property {string} notice What the last change of size dropped or added.
 * @property {Record<string, Game>} games By the puzzle's key, oldest first.
 * @property {{text: string, peg_names: string, disk_names: string, isGame?: boolean, replaced?: string}} attempt
 *   `isGame` if the text is a game from Play, which took the place of the text `replaced`.
 * @property {string[]} answers To the questions that lead to a method.
 * @property {{preset: string, start: string, goal: string}} practice
 * @property {Record<string, string>} programs The learner's code, by the preset that it began as.
 * @property {Record<string, Version[]>} shelf The code that Restore took away, by preset, newest first.
 * @property {Syllabus} syllabus The work that is being set.
 * @property {Syllabus['items'][]} earlierLists Its list before each change, oldest first.
 * @property {Work} work The work that a link opened.
 * @property {Record<string, Sitting>} sittings By when each began.
 * @property {string} sitting Which of them is this tab's.
 * @property {boolean} isUnsaved Whether the browser has refused to keep something.
 * @property {string} theme `light`, `dark`, or nothing for the system's.
 */

export class Store {
  /** @type {Readonly<State>} */
  state = {
    view: '',
    chapter: '',
    trap: '',
    methods: ['bfs', 'astar'],
    step: 0n,
    puzzle: undefined,
    basis: undefined,
    draft: {},
    problem: '',
    isOutage: false,
    notice: '',
    games: {},
    attempt: { text: '', peg_names: '', disk_names: '' },
    answers: [],
    practice: { preset: 'bfs', start: '[1, 4, 1]', goal: '[3, 3, 3]' },
    programs: {},
    shelf: {},
    syllabus: { title: '', hidden: ['distance', 'hints', 'solver'], items: [] },
    earlierLists: [],
    work: { title: '', hidden: [], puzzles: [], count: '' },
    sittings: {},
    sitting: '',
    isUnsaved: false,
    theme: '',
  };

  /** @type {Set<() => void>} */
  #followers = new Set();
  #queue = Promise.resolve();

  /** For the views that are shown only while there is a puzzle. */
  get puzzle() {
    if (!this.state.puzzle) throw new Error('there is no puzzle');
    return this.state.puzzle;
  }

  /** @param {Partial<State>} changes */
  set(changes) {
    this.state = { ...this.state, ...changes };
    for (const follower of this.#followers) follower();
  }

  /**
   * Draws now, and again whenever one of the selected values changes.
   * @param {(state: State) => unknown[]} select
   * @param {(state: State, signal: AbortSignal) => void} draw Its signal aborts before the next drawing.
   * @param {AbortSignal} [until]
   */
  follow(select, draw, until) {
    if (until?.aborted) return;
    const drawing = new Latest(until);
    /** @type {unknown[] | undefined} */
    let drawn;
    const follower = () => {
      const values = select(this.state);
      if (drawn?.every((value, index) => value === values[index])) return;
      drawn = values;
      draw(this.state, drawing.start());
    };
    this.#followers.add(follower);
    until?.addEventListener('abort', () => this.#followers.delete(follower));
    follower();
  }

  /**
   * Does what the user asked once the library has answered all that they asked before. So a click
   * straight after typing applies to the puzzle that was typed.
   * @param {() => unknown} action
   * @param {AbortSignal} [signal] Calls it off.
   */
  inTurn(action, signal) {
    this.#queue = this.#queue.then(async () => {
      if (!signal?.aborted) await action();
    }).catch(reportError);
  }
}
