// Plays a puzzle's solution, with the recursion that makes it and the purpose of each move.

/** @import { Store } from '../state/store.js' */
/** @import { Call, Position, Puzzle, Route, Solution } from '../types.js' */
/** @import { Tape } from './replay.js' */
import { button, centre, dress, find, html, say } from '../dom.js';
import { ask } from '../library.js';
import { STRETCH, after, stretchOf } from '../moves.js';
import { isLimit, limitWords, retrying } from '../tasks.js';
import { answerWords, boundWords, counted, disksWords } from '../words.js';
import { withFallback } from './progress.js';
import { purpose } from './purpose.js';
import { MARGIN, Replay } from './replay.js';
import { withWaiting } from './waiting.js';

export class Player {
  purpose = html('p', { class: 'purpose' });
  status = html('div', { class: 'status', role: 'status' });
  split = html('div', { class: 'split' });
  stack = html('ol', { class: 'stack scroller', tabindex: 0, 'aria-label': 'Recursion stack' });
  recursion = html('section', { class: 'recursion' }, html('h2', {}, 'Recursion stack'), this.stack);

  /**
   * @param {HTMLElement} host
   * @param {Store} store
   * @param {AbortSignal} signal
   */
  constructor(host, store, signal) {
    this.store = store;
    this.replay = new Replay(host, store, signal);
    this.heading = find(host, '.heading');
    this.replay.message.after(this.purpose);
    this.heading.after(this.status);
    find(host, '.stage').append(this.split);
    find(host, 'aside').prepend(this.recursion);
  }

  /**
   * While a shortest solution is slow to come, shows a near-optimal one.
   * @param {Puzzle} puzzle
   * @param {AbortSignal} signal
   * @param {(solution: Solution) => void} [onFound]
   */
  show(puzzle, signal, onFound) {
    return retrying(() => this.#show(puzzle, signal, onFound), (message) => {
      this.replay.transport.close();
      say(this.replay.message, message, 'bad');
    }, signal);
  }

  /**
   * @param {Puzzle} puzzle
   * @param {AbortSignal} signal
   * @param {(solution: Solution) => void} [onFound]
   */
  async #show(puzzle, signal, onFound) {
    this.#clear(puzzle);
    say(this.replay.message, 'Searching…');
    let hasRoute = false;
    /** @type {Solution | undefined} */
    let solution;
    const search = async (/** @type {AbortSignal} */ own) => (solution = await stretch(puzzle, 0n, own));
    await withFallback(this.status, puzzle, search, async (own) => {
      const route = await ask('approximate', puzzle.fields, own);
      hasRoute = true;
      this.#showRoute(puzzle, route);
    }, signal).catch((error) => {
      if (!hasRoute || !isLimit(error)) throw error;
      // The error has a lower bound of its own, which would stand beside the route's.
      this.status.append(html('p', { class: 'note' }, limitWords(error) ?? ''));
    });
    const found = solution;
    if (!found || signal.aborted) return;
    const begin = () => {
      if (hasRoute) {
        this.#clear(puzzle);
        this.store.set({ step: 0n });
      }
      this.#showSolution(puzzle, found, signal);
    };
    if (!hasRoute || this.store.state.step === 0n) begin();
    else this.status.replaceChildren(button(begin, { class: 'primary' }, `Watch the shortest: ${answerWords(puzzle, found)}`));
    onFound?.(found);
  }

  /** @param {Puzzle} puzzle */
  #clear(puzzle) {
    this.replay.clear(puzzle);
    for (const part of [this.status, this.split, this.purpose, this.stack]) part.replaceChildren();
    this.recursion.hidden = true;
    say(this.heading, 'Moves');
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Route} route
   */
  #showRoute(puzzle, route) {
    if (route.proof === 'bounded') {
      say(this.heading, `Near-optimal: ${answerWords(puzzle, route)}`, 'warn');
      this.status.prepend(html('p', { class: 'note' }, boundWords(puzzle, route)));
    } else say(this.heading, answerWords(puzzle, route));
    this.replay.run(puzzle, {
      length: BigInt(route.moves.length),
      load: async (skip) => stretchOf(puzzle.start, route.moves, skip),
      onShow: this.#explainer(puzzle, after(puzzle.start, route.moves)),
    });
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Solution} solution
   * @param {AbortSignal} signal
   */
  #showSolution(puzzle, solution, signal) {
    say(this.heading, answerWords(puzzle, solution));
    this.recursion.hidden = !solution.calls?.length;
    const parts = solution.split.map((call, index) => splitPart(puzzle, call, index, () => this.replay.transport.jump(BigInt(call.after) + 1n)));
    if (parts.length > 0) this.split.append(html('h2', {}, 'Frame–Stewart split'), ...parts);
    const explain = this.#explainer(puzzle, solution.end);
    const root = rootFrame(puzzle, solution);
    this.replay.run(puzzle, {
      length: BigInt(solution.length),
      load: async (skip) => (skip === 0n ? solution : withWaiting((own) => stretch(puzzle, skip, own), signal)),
      onShow: (at, shown, played) => {
        explain(at, shown, played);
        const inner = (shown.calls ?? []).filter((call) => makes(call, at) && !isWhole(call, solution));
        const frames = [root, ...inner.map((call) => ({ ...call, words: frameWords(puzzle, call) }))];
        this.stack.replaceChildren(...frames.map((frame, depth) => frameRow(frame, at, depth * Math.min(1, 8 / frames.length))));
        centre(this.stack, this.stack.lastElementChild);
        parts.forEach((part, index) => dress(part, { 'aria-current': makes(solution.split[index], at) }));
      },
    });
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Position} end
   * @returns {Tape['onShow']}
   */
  #explainer(puzzle, end) {
    return (at, { moves, calls = [] }, played) => say(this.purpose, at === 0n ? '' : purpose(puzzle, {
      move: moves[played - 1],
      position: this.replay.board.position,
      end,
      next: moves.slice(played, played + Number(MARGIN)),
      calls: calls.filter((call) => makes(call, at)),
    }));
  }
}

/**
 * @param {Puzzle} puzzle
 * @param {bigint} skip
 * @param {AbortSignal} signal
 */
function stretch({ fields }, skip, signal) {
  return ask('solve', fields, signal, { skip: String(skip), limit: STRETCH });
}

/**
 * @param {Call} call
 * @param {bigint} move Counted from 1.
 */
function makes(call, move) {
  return BigInt(call.after) < move && move <= BigInt(call.after) + BigInt(call.length);
}

/**
 * @param {Call} call
 * @param {Solution} solution
 */
function isWhole(call, solution) {
  return BigInt(call.length) === BigInt(solution.length);
}

/**
 * The outermost call, which is under way before the first move. It moves a tower if the solution does.
 * @param {Puzzle} puzzle
 * @param {Solution} solution
 */
function rootFrame(puzzle, { end, length }) {
  const largest = puzzle.start.findLastIndex((peg, index) => peg !== end[index]) + 1;
  const [from, to] = [puzzle.start, end].map((position) => position.slice(0, largest));
  const isTower = largest > 0 && [from, to].every((pegs) => pegs.every((peg) => peg === pegs[0]));
  const words = isTower ? `move ${callWords(puzzle, { smallest: 1, largest, from: from[0], to: to[0] })}` : 'reach the goal';
  return { words, after: 0, length };
}

/**
 * @param {Puzzle} puzzle
 * @param {Omit<Call, 'after' | 'length'>} call
 */
function callWords({ names }, { smallest, largest, from, to }) {
  return `${disksWords(smallest, largest)}: ${from === null ? '' : `${names[from]} `}→ ${to === null ? 'goal' : names[to]}`;
}

/**
 * @param {Puzzle} puzzle
 * @param {Call} call
 */
function frameWords(puzzle, call) {
  return `${call.from === null ? 'gather' : call.to === null ? 'spread' : 'move'} ${callWords(puzzle, call)}`;
}

/**
 * @param {Pick<Call, 'after' | 'length'> & {words: string}} frame
 * @param {bigint} at
 * @param {number} indent
 */
function frameRow(frame, at, indent) {
  const value = Number(at - BigInt(frame.after)) / Math.max(1, Number(frame.length));
  const row = html('li', {}, html('code', {}, frame.words), html('progress', { value, 'aria-label': 'Done' }));
  row.style.paddingLeft = `${indent * 0.6}rem`;
  return row;
}

/**
 * @param {Puzzle} puzzle
 * @param {Call} call
 * @param {number} index
 * @param {() => void} jump
 */
function splitPart(puzzle, call, index, jump) {
  const [verb, pegs] = [['Park', 'Move', 'Fetch'][index], puzzle.names.length - (index % 2)];
  return button(jump, {}, html('b', {}, `${verb} ${callWords(puzzle, call)}`), `${counted(call.length, 'move')} on ${pegs} pegs`);
}
