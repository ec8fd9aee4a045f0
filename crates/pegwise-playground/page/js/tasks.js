// Work that the user may overtake. It all hangs on abort signals, so a late answer changes nothing.

import { sentence } from './words.js';

/** A question that got no answer. */
export class Refusal extends Error {
  /**
   * @param {string} message
   * @param {string} status The reply's, or `stopped` if the user stopped it.
   */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

/** A failure of the server or the network, and not of the question. It may pass. */
export class Outage extends Error {}

/** @type {Record<string, string>} */
const LIMITS = { out_of_time: 'ran out of time', out_of_memory: 'is too large for this page', stopped: 'was stopped' };

/**
 * How a search was cut short. Nothing if it was wrongly asked, or has no solution.
 * @param {unknown} error
 */
export function limitWords(error) {
  return error instanceof Refusal && error.status in LIMITS ? `The exact search ${LIMITS[error.status]}.` : undefined;
}

/** @param {unknown} error */
export function isLimit(error) {
  return limitWords(error) !== undefined;
}

/** One task at a time: starting another aborts the last. */
export class Latest {
  #controller = new AbortController();

  /** @param {AbortSignal} [parent] Aborts every task, now and later. */
  constructor(parent) {
    this.parent = parent;
  }

  start() {
    this.stop();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    if (this.parent?.aborted) this.stop();
    this.parent?.addEventListener('abort', () => this.stop(), { signal });
    return signal;
  }

  stop() {
    this.#controller.abort();
  }
}

/**
 * Reports a task's failure, unless it was only aborted.
 * @param {Promise<unknown> | void} task
 * @param {(message: string, error: Error) => void} report
 */
export async function reporting(task, report) {
  try {
    await task;
  } catch (error) {
    if (!(error instanceof Error)) throw error;
    if (error.name !== 'AbortError') report(sentence(error.message), error);
  }
}

/**
 * As `reporting`, for work that no button starts. After an outage, the user's next action starts it again.
 * @param {() => Promise<unknown> | void} task
 * @param {(message: string, error: Error) => void} report
 * @param {AbortSignal} signal
 */
export function retrying(task, report, signal) {
  return reporting(task(), (message, error) => {
    if (!(error instanceof Outage)) return report(message, error);
    report(`${message} Tap anywhere, or press a key, to try again.`, error);
    onNextAction(() => void retrying(task, report, signal), signal);
  });
}

/**
 * @param {() => void} action
 * @param {AbortSignal} signal
 */
export function onNextAction(action, signal) {
  const waiting = new Latest(signal);
  const options = { capture: true, signal: waiting.start() };
  // Safari reports no click on what is not a control.
  for (const type of ['click', 'touchend', 'keydown']) {
    addEventListener(type, () => {
      waiting.stop();
      action();
    }, options);
  }
}

/**
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}
