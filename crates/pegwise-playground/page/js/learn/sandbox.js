// Runs a learner's code: in a worker, inside a frame that has no origin and may load nothing.
// Removing the frame ends the worker, whatever it is doing.

/** @import { Input } from './programs.js' */
/** @typedef {{answer: number} | {fault: string}} Outcome */
import { html } from '../dom.js';
import { Outage } from '../tasks.js';
import { RUNNER } from './runner.js';

/** For each input, in seconds. */
export const TIME_LIMIT = 5;
/** For the frame to start, in seconds. One that failed to load reports nothing. */
const START_LIMIT = 60;

/**
 * Runs the code on each input, until `onOutcome` returns false or there is a fault.
 * @param {string} code It defines `solve(start, goal)`.
 * @param {Input[]} inputs
 * @param {object} listeners
 * @param {(outcome: Outcome, index: number) => boolean} listeners.onOutcome
 * @param {(line: string) => void} [listeners.onPrint]
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export function runProgram(code, inputs, { onOutcome, onPrint }, signal) {
  signal.throwIfAborted();
  const frame = html('iframe', { src: 'sandbox.html', sandbox: 'allow-scripts', hidden: '' });
  const { port1: port, port2: farPort } = new MessageChannel();
  const running = new AbortController();
  let [index, timer] = [0, 0];
  running.signal.addEventListener('abort', () => {
    clearTimeout(timer);
    port.close();
    frame.remove();
  });
  return new Promise((resolve, reject) => {
    const whileRunning = { signal: running.signal };
    const startClock = () => {
      clearTimeout(timer);
      timer = window.setTimeout(() => tell({ fault: `ran for ${TIME_LIMIT} seconds, and was stopped` }), TIME_LIMIT * 1000);
    };
    const tell = (/** @type {Outcome} */ outcome) => {
      if (onOutcome(outcome, index) && 'answer' in outcome && ++index < inputs.length) return startClock();
      running.abort();
      resolve();
    };
    signal.addEventListener('abort', () => {
      running.abort();
      reject(signal.reason);
    }, whileRunning);
    port.addEventListener('message', ({ data }) => {
      if (data?.isReady) startClock();
      else if (typeof data?.printed === 'string') onPrint?.(data.printed);
      else if (typeof data?.answer === 'number') tell({ answer: data.answer });
      else if (typeof data?.error === 'string') tell({ fault: faultWords(data, code) });
    }, whileRunning);
    port.start();
    port.postMessage({ code, inputs });
    timer = window.setTimeout(() => {
      running.abort();
      reject(new Outage('the frame that runs the code could not be loaded'));
    }, START_LIMIT * 1000);
    frame.addEventListener('load', () => frame.contentWindow?.postMessage(RUNNER, '*', [farPort]), { once: true });
    document.body.append(frame);
  });
}

/**
 * What the code does with one input.
 * @param {string} code
 * @param {Input} input
 * @param {AbortSignal} signal
 * @param {(line: string) => void} [onPrint]
 * @returns {Promise<Outcome>}
 */
export function runOnce(code, input, signal, onPrint) {
  return new Promise((resolve, reject) => {
    const onOutcome = (/** @type {Outcome} */ outcome) => Boolean(resolve(outcome));
    runProgram(code, [input], { onOutcome, onPrint }, signal).catch(reject);
  });
}

/** @param {Outcome} outcome */
export function outcomeWords(outcome) {
  return 'answer' in outcome ? `returned ${outcome.answer}` : outcome.fault;
}

/**
 * @param {{error: string, line?: number}} report
 * @param {string} code An error past its end is one of a bracket left open.
 */
function faultWords({ error, line = 0 }, code) {
  return `failed${line > 0 ? ` at line ${Math.min(line, code.trimEnd().split('\n').length)}` : ''} (${error})`;
}
