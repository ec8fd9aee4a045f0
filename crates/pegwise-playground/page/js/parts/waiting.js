// A sign that a reply which should come at once has not, and a way to give up on it.

import { button, find } from '../dom.js';
import { Latest, Outage } from '../tasks.js';

/** In milliseconds. A quicker reply shows nothing. */
const PATIENCE = 700;

/** @type {Set<Latest>} */
const late = new Set();

/**
 * @template Reply
 * @param {(signal: AbortSignal) => Promise<Reply>} request
 * @param {AbortSignal} signal
 */
export async function withWaiting(request, signal) {
  const task = new Latest(signal);
  const own = task.start();
  const timer = setTimeout(() => {
    late.add(task);
    showSign();
  }, PATIENCE);
  /** @type {Promise<never>} */
  const calledOff = new Promise((_, reject) => own.addEventListener('abort', () => reject(own.reason)));
  try {
    return await Promise.race([request(own), calledOff]);
  } catch (error) {
    signal.throwIfAborted();
    throw own.aborted ? new Outage('no reply had come when you stopped waiting') : error;
  } finally {
    clearTimeout(timer);
    task.stop();
    late.delete(task);
    showSign();
  }
}

function showSign() {
  const sign = find(document, '.late');
  if (late.size === 0) sign.replaceChildren();
  else if (!sign.hasChildNodes()) sign.append('Waiting for a reply…', button(() => late.forEach((task) => task.stop()), {}, 'Stop waiting'));
}
