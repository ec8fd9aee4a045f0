// Reaches the library in `hanoi web`. The static build puts wasm/backend.js in this file's place.

import { Outage } from './tasks.js';

/** What to ask of the user when nothing can be fetched. */
export const UNREACHED = 'is `hanoi web` still running?';
const TOO_LARGE = 413;

/**
 * @param {string} request
 * @param {AbortSignal} signal Closes the connection, which stops the search.
 * @returns {Promise<string>}
 */
export async function send(request, signal) {
  const headers = { 'Content-Type': 'application/json' };
  const response = await fetch('ask', { method: 'POST', body: request, headers, signal }).catch(unanswered);
  const text = await response.text().catch(unanswered);
  if (response.status === TOO_LARGE && text) throw new Error(text);
  if (!response.ok) throw new Outage(`the server failed with status ${response.status}${text && `: ${text.slice(0, 200)}`}`);
  return text;
}

/** @returns {never} */
function unanswered() {
  throw new Outage(`the server does not answer; ${UNREACHED}`);
}
