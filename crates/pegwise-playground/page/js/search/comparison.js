// Searches of one puzzle, side by side on one timeline.

/** @import { Store } from '../state/store.js' */
/** @import { Graph, Puzzle } from '../types.js' */
import { find, html, say, stamp } from '../dom.js';
import { ask } from '../library.js';
import { Transport } from '../parts/transport.js';
import { Latest, retrying } from '../tasks.js';
import { counted, figure } from '../words.js';
import { graphWords } from './graph.js';
import { Pane } from './pane.js';

/** With more positions than this, a search may take a while, so it waits to be asked for. */
const MOST_SEARCHED_UNASKED = 2n ** 21n;

export class Comparison {
  /** @type {{puzzle: Puzzle, graph: Graph | undefined} | undefined} */
  #drawn;

  /**
   * @param {HTMLElement} host
   * @param {Store} store
   * @param {object} options
   * @param {number} options.panes
   * @param {(side: number, method: string) => void} [options.onChoice] Without it, the methods are fixed.
   * @param {AbortSignal} signal
   */
  constructor(host, store, { panes, onChoice }, signal) {
    stamp(host, 'comparison');
    this.host = host;
    this.posing = new Latest(signal);
    this.intro = find(host, '.intro');
    this.panes = Array.from({ length: panes }, (_, side) => {
      const listeners = { onChoice: (/** @type {string} */ method) => onChoice?.(side, method), onEnd: () => this.#fitTimeline() };
      const pane = new Pane(find(host, '.panes').appendChild(html('div')), listeners, signal);
      pane.select.disabled = !onChoice;
      return pane;
    });
    const onShow = (/** @type {bigint} */ at) => this.panes.forEach((pane) => pane.show(Number(at)));
    /** @type {Transport} */
    this.transport = new Transport(find(host, '.transport'), store, { unit: 'Step', speed: 4, onShow }, signal);
  }

  /**
   * @param {Puzzle} puzzle
   * @param {string[]} methods
   */
  show(puzzle, methods) {
    this.transport.clear();
    const signal = this.posing.start();
    return retrying(() => this.#show(puzzle, methods, signal), (message) => say(this.intro, message, 'bad'), signal);
  }

  /**
   * @param {Puzzle} puzzle
   * @param {string[]} methods
   * @param {AbortSignal} signal
   */
  async #show(puzzle, methods, signal) {
    const positions = BigInt(puzzle.names.length) ** BigInt(puzzle.start.length);
    const isNewPuzzle = puzzle !== this.#drawn?.puzzle;
    if (isNewPuzzle) {
      this.#drawn = undefined;
      this.panes.forEach((pane, side) => pane.pose({ puzzle, graph: undefined, method: methods[side] }));
      this.host.classList.toggle('large', !puzzle.has_graph);
      const graph = puzzle.has_graph ? await ask('graph', puzzle.fields, signal) : undefined;
      this.#drawn = { puzzle, graph };
      this.transport.speed.value = positions > 300n ? '30' : positions > 100n ? '15' : '4';
      say(this.intro, graph
        ? `${counted(positions, 'position')}: ${graphWords(graph, puzzle)}`
        : `${figure(positions)} positions are too many to draw. Compare the work that two methods do, or use fewer disks to watch them.`);
    }
    this.panes.forEach((pane, side) => {
      const hasChanged = pane.pose({ puzzle, graph: this.#drawn?.graph, method: methods[side] });
      if (isNewPuzzle ? positions <= MOST_SEARCHED_UNASKED : hasChanged) void pane.run();
    });
    this.#fitTimeline();
  }

  /** Until every search has ended, the state's step may lie past the longest so far. */
  #fitTimeline() {
    if (!this.#drawn || this.panes.some((pane) => pane.isBusy)) return;
    this.transport.setLength(BigInt(Math.max(...this.panes.map((pane) => pane.length))));
  }
}
