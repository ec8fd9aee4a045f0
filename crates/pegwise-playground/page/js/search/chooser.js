// Questions that lead to a method.

/** @import { Store } from '../state/store.js' */
import { button, dress, html, reveal } from '../dom.js';
import { METHODS } from './methods.js';

/**
 * An answer names either the next question or a method.
 * @type {Record<string, {words: string} & Record<string, string>>}
 */
const QUESTIONS = {
  possible: { words: 'Do you only need to know whether it can be done at all?', Yes: 'reversible', No: 'shortest' },
  reversible: { words: 'Can every move be undone?', Yes: 'union-find', No: 'dfs' },
  shortest: { words: 'Must the solution be a shortest one?', Yes: 'hurry', No: 'dfs' },
  hurry: { words: 'Do you only want this puzzle’s answer, fast?', Yes: 'auto', No: 'estimate' },
  estimate: { words: 'Can you estimate the distance left, never too high?', Yes: 'astar', No: 'costs' },
  costs: { words: 'Do some moves cost more than others?', Yes: 'dijkstra', No: 'backward' },
  backward: { words: 'Can you work backward from the goal?', Yes: 'bidirectional', No: 'bfs' },
};

/**
 * Opens one question at a time. Changing an answer takes back those after it.
 * @param {HTMLElement} host
 * @param {Store} store
 * @param {(method: string) => void} run
 * @param {AbortSignal} signal
 */
export function chooser(host, store, run, signal) {
  const advice = html('div', { class: 'advice', 'aria-live': 'polite' });
  // The rows stay in place, so that the button just pressed keeps the focus.
  const rows = Object.entries(QUESTIONS).map(([name, { words }]) => {
    const answer = (/** @type {string} */ label) => {
      const { answers } = store.state;
      const depth = routeOf(answers).indexOf(name);
      if (answers[depth] !== label) store.set({ answers: [...answers.slice(0, depth), label] });
      reveal(advice);
    };
    const buttons = ['Yes', 'No'].map((label) => button(() => answer(label), {}, label));
    return { name, buttons, row: html('div', { class: 'question', role: 'group', 'aria-label': words }, html('span', {}, words), ...buttons) };
  });
  host.replaceChildren(...rows.map(({ row }) => row), advice);
  store.follow(({ answers }) => [answers], ({ answers }) => {
    const route = routeOf(answers);
    for (const { name, buttons, row } of rows) {
      row.hidden = !route.includes(name);
      for (const each of buttons) dress(each, { 'aria-pressed': each.textContent === answers[route.indexOf(name)] });
    }
    const method = route[route.length - 1];
    advice.replaceChildren(...(method in METHODS ? advise(method, run) : []));
  }, signal);
}

/**
 * The questions that these answers open, and the method if they reach one.
 * @param {string[]} answers
 */
function routeOf(answers) {
  const route = ['possible'];
  for (const answer of answers) {
    const next = QUESTIONS[route[route.length - 1]]?.[answer];
    if (next) route.push(next);
  }
  return route;
}

/**
 * @param {string} method
 * @param {(method: string) => void} run
 */
function advise(method, run) {
  const { name, idea } = METHODS[method];
  return [html('p', {}, html('b', {}, `${name}. `), idea), button(() => run(method), { class: 'primary' }, 'Run it on this puzzle')];
}
