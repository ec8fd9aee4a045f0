// A search that takes a while: its time so far, a button to stop it, and a lesser answer meanwhile.

/** @import { Puzzle } from '../types.js' */
import { button, html } from '../dom.js';
import { Latest, Refusal, isLimit } from '../tasks.js';

/** Most searches are over before the first tick, and show nothing. */
const TICK = 500;

/**
 * @template Found
 * @param {HTMLElement} host
 * @param {Puzzle} puzzle
 * @param {(signal: AbortSignal) => Promise<Found>} search
 * @param {AbortSignal} signal
 * @param {() => void} [onSlow]
 */
export async function withProgress(host, { time_limit }, search, signal, onSlow) {
  const task = new Latest(signal);
  const [own, began] = [task.start(), performance.now()];
  const [bar, words] = [html('progress', { max: time_limit, 'aria-label': 'Time used' }), html('span', { class: 'note' })];
  const row = html('div', { class: 'progress' }, words, bar, button(() => task.stop(), {}, 'Stop'));
  const timer = setInterval(() => {
    const seconds = (performance.now() - began) / 1000;
    bar.value = seconds;
    words.textContent = `Exact search: ${Math.floor(seconds)} s of at most ${time_limit}`;
    if (row.parentNode) return;
    host.append(row);
    onSlow?.();
  }, TICK);
  own.addEventListener('abort', () => {
    clearInterval(timer);
    row.remove();
  });
  try {
    return await search(own);
  } catch (error) {
    throw own.aborted && !signal.aborted ? new Refusal('the exact search was stopped', 'stopped') : error;
  } finally {
    task.stop();
  }
}

/**
 * Also starts `fallback` if the search is slow or meets a limit. It is called off if the search
 * succeeds, and waited for if it does not. If it resolves to true, the search is called off instead.
 * @param {HTMLElement} host
 * @param {Puzzle} puzzle
 * @param {(signal: AbortSignal) => Promise<unknown>} search
 * @param {(signal: AbortSignal) => Promise<boolean | void>} fallback
 * @param {AbortSignal} signal
 */
export async function withFallback(host, puzzle, search, fallback, signal) {
  const task = new Latest(signal);
  const own = task.start();
  /** @type {Promise<unknown> | undefined} */
  let falling;
  // If both fail, the search's reason is the one to give.
  const fall = () => (falling ??= fallback(own).then((isEnough) => isEnough && task.stop(), () => {}));
  try {
    await withProgress(host, puzzle, search, own, fall);
  } catch (error) {
    if (isLimit(error)) await fall();
    signal.throwIfAborted();
    if (!own.aborted) throw error;
  } finally {
    task.stop();
  }
}
