// Reaches the library in the static build, as WebAssembly in workers. Each request has a worker to
// itself, so a long search holds up neither the page nor another request.

// @ts-expect-error The build puts this file beside tasks.js.
import { Outage } from './tasks.js';

/** What to ask of the user when nothing can be fetched. */
export const UNREACHED = 'is this device online?';
/** A worker whose answer is no longer wanted gets this long to finish, and so keep its tables. */
const GRACE = 200;
const MOST_IDLE = 3;

/** @type {Worker[]} */
const idle = [];

/**
 * @param {string} request
 * @param {AbortSignal} signal
 * @returns {Promise<string>}
 */
export function send(request, signal) {
  const worker = idle.pop() ?? new Worker(new URL('worker.js', import.meta.url), { type: 'module' });
  const busy = new AbortController();
  const whileBusy = { signal: busy.signal };
  return new Promise((resolve, reject) => {
    const discard = (/** @type {string} */ reason) => {
      if (!busy.signal.aborted) worker.terminate();
      busy.abort();
      reject(new Outage(reason));
    };
    worker.addEventListener('message', ({ data }) => {
      if (data.failure) return discard(`the solver failed: ${data.failure}`);
      busy.abort();
      if (idle.push(worker) > MOST_IDLE) idle.shift()?.terminate();
      resolve(data.reply);
    }, whileBusy);
    worker.addEventListener('error', () => discard(`the solver could not be loaded; ${UNREACHED}`), whileBusy);
    signal.addEventListener('abort', () => setTimeout(() => discard('stopped'), GRACE), whileBusy);
    worker.postMessage(request);
  });
}
