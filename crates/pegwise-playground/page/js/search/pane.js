// One method's search: its graph, its queue or stack, its counts and its outcome.

/** @import { Graph, Puzzle, Search } from '../types.js' */
/** @import { Moment } from './timeline.js' */
import { find, findAs, html, onClicks, say, stamp } from '../dom.js';
import { ask } from '../library.js';
import { Board } from '../parts/board.js';
import { withProgress } from '../parts/progress.js';
import { Latest, Outage, retrying } from '../tasks.js';
import { answerWords, digitsOf, figure } from '../words.js';
import { GraphPicture } from './graph.js';
import { METHODS } from './methods.js';
import { queueRows } from './queue.js';
import { Timeline } from './timeline.js';

/** @typedef {{puzzle: Puzzle, graph: Graph | undefined, method: string}} Question */

export class Pane {
  /** Whether its timeline is still to come. */
  isBusy = false;
  /** @type {Question | undefined} */
  #question;
  /** @type {Timeline | undefined} */
  #timeline;
  /** @type {GraphPicture | undefined} */
  #picture;

  /**
   * @param {HTMLElement} host
   * @param {object} listeners
   * @param {(method: string) => void} listeners.onChoice
   * @param {() => void} listeners.onEnd A search has ended, with or without an answer.
   * @param {AbortSignal} signal
   */
  constructor(host, { onChoice, onEnd }, signal) {
    stamp(host, 'pane');
    this.host = host;
    this.onEnd = onEnd;
    this.searching = new Latest(signal);
    this.outcome = find(host, '.outcome');
    this.board = new Board(find(host, '.board'), signal);
    this.select = findAs(host, '.method', HTMLSelectElement);
    this.select.append(...Object.entries(METHODS).map(([value, { name }]) => html('option', { value }, name)));
    this.select.addEventListener('change', () => onChoice(this.select.value));
    onClicks(host, { '.run': () => this.run() });
  }

  get length() {
    return this.#timeline?.length ?? 0;
  }

  /**
   * Takes away all that the last search showed. False if the question is the same, and nothing changed.
   * @param {Question} question
   */
  pose(question) {
    const [{ puzzle, graph, method }, before] = [question, this.#question];
    if (puzzle === before?.puzzle && graph === before.graph && method === before.method) return false;
    this.searching.stop();
    [this.#question, this.#timeline, this.isBusy] = [question, undefined, false];
    this.select.value = method;
    find(this.host, '.idea').textContent = METHODS[method].idea;
    find(this.host, '.run').hidden = puzzle.has_graph;
    find(this.host, '.frontier-name').textContent = METHODS[method].shows === 'stack' ? 'On the stack' : 'Frontier';
    for (const part of ['.queue', '.outcome']) find(this.host, part).replaceChildren();
    this.#showCounts('–', '–', '–');
    if (graph !== before?.graph) {
      this.#picture = graph && new GraphPicture(graph, puzzle);
      find(this.host, '.graph').replaceChildren(this.#picture?.picture ?? '');
    }
    this.#picture?.show(undefined);
    this.board.pose({ ...puzzle, goal: null }, puzzle.start);
    this.#showPosition(graph?.start);
    return true;
  }

  run() {
    const [question, signal] = [this.#question, this.searching.start()];
    return retrying(() => question && this.#search(question, signal), (message, error) => {
      say(this.outcome, message, 'bad');
      find(this.host, '.run').hidden = Boolean(question?.graph) || error instanceof Outage;
    }, signal);
  }

  /**
   * @param {Question} question
   * @param {AbortSignal} signal
   */
  async #search({ puzzle, graph, method }, signal) {
    this.isBusy = true;
    find(this.host, '.run').hidden = true;
    say(this.outcome, 'Searching…');
    try {
      const found = await withProgress(find(this.host, '.status'), puzzle, (own) => ask('search', puzzle.fields, own, { method }), signal);
      if (graph) this.#timeline = new Timeline(found, METHODS[method], graph);
      if (method === 'auto') find(this.host, '.idea').textContent = found.explanation;
      this.#showCounts(found.expanded === null ? '–' : figure(found.expanded), '–', '–');
      if (!graph) this.#showOutcome(puzzle, found);
    } finally {
      if (!signal.aborted) {
        this.isBusy = false;
        this.onEnd();
      }
    }
  }

  /** @param {number} at How many positions have been expanded. */
  show(at) {
    if (!this.#timeline || !this.#question) return;
    const [{ search, method, graph }, { puzzle }] = [this.#timeline, this.#question];
    const moment = this.#timeline.at(at);
    const visited = this.#question.method === 'unmarked-dfs' ? 'none' : figure(moment.reached.size);
    if (method.shows !== 'nothing') this.#showCounts(figure(moment.expanded), figure(moment.waiting.length), visited);
    this.#picture?.show(moment);
    this.#showPosition(moment.current ?? graph.start);
    find(this.host, '.queue').replaceChildren(...queueRows(moment, method, graph));
    if (moment.isOver || moment.isCycling) this.#showOutcome(puzzle, search);
    else say(this.outcome, stepWords(moment, this.#timeline, puzzle));
  }

  /** @param {string[]} counts Expanded, waiting and seen. */
  #showCounts(...counts) {
    ['.expanded', '.waiting-count', '.seen'].forEach((selector, index) => say(find(this.host, selector), counts[index]));
  }

  /** @param {number | undefined} node */
  #showPosition(node) {
    const position = this.#question?.graph?.positions[node ?? -1];
    if (!position) return;
    this.board.show(position);
    const code = html('b', {}, digitsOf(position), html('sub', {}, String(this.board.puzzle.names.length)), ` = ${node}`);
    find(this.host, '.encoding').replaceChildren(code, 'Each disk’s peg from 0, largest disk first.');
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Search} search
   */
  #showOutcome(puzzle, { answer, cycle, is_reachable }) {
    const round = cycle.map((node) => digitsOf(this.#question?.graph?.positions[node] ?? []));
    if (round.length > 0) say(this.outcome, `Stuck for ever: ${round.join(' → ')} → …`, 'bad');
    else if (answer) say(this.outcome, `${answerWords(puzzle, answer)}.`, answer.proof === 'optimal' ? 'good' : 'warn');
    else if (is_reachable) say(this.outcome, 'The goal can be reached. This method keeps no path.', 'good');
    else say(this.outcome, 'The goal is unreachable.', 'warn');
  }
}

/**
 * @param {Moment} moment
 * @param {Timeline} timeline
 * @param {Puzzle} puzzle
 */
function stepWords({ current, cost, meeting, waiting, reached }, { method, graph }, { has_costs }) {
  if (current === undefined || cost === undefined) return '';
  const digits = (/** @type {number} */ node) => digitsOf(graph.positions[node]);
  if (meeting !== undefined) return `The two sides meet at ${digits(meeting)}.`;
  const expanding = `Expanding ${digits(current)}`;
  if (method.shows === 'stack') return `${expanding}, at depth ${figure(waiting.length - 1)}${has_costs ? ` and cost ${figure(cost)}` : ''}.`;
  const measure = has_costs && method.shows === 'priority queue' ? 'cost' : 'depth';
  return `${expanding}, at ${measure} ${figure(cost)} from the ${reached.get(current)?.is_backward ? 'goal' : 'start'}.`;
}
