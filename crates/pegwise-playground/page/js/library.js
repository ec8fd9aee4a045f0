// Every rule and every answer comes through here.

/** @import { Fields, Replies } from './types.js' */
import { send } from './backend.js';
import { withWaiting } from './parts/waiting.js';
import { Outage, Refusal } from './tasks.js';

/** The questions that need no long search. Those who ask the others show their progress. */
const QUICK = ['pose', 'puzzles', 'move', 'review', 'graph', 'distances'];

/**
 * Rejects with the library's message unless it answers, and never resolves once aborted.
 * @template {keyof Replies} Name
 * @param {Name} name
 * @param {Fields} puzzle
 * @param {AbortSignal} signal
 * @param {object} [details]
 * @returns {Promise<Replies[Name]>}
 */
export async function ask(name, puzzle, signal, details = {}) {
  signal.throwIfAborted();
  const request = JSON.stringify({ puzzle, question: { [name]: details } });
  const sent = QUICK.includes(name) ? withWaiting((own) => send(request, own), signal) : send(request, signal);
  const reply = parsed(await sent.finally(() => signal.throwIfAborted()));
  if (reply.status !== 'answered') throw new Refusal(reply.message, reply.status);
  return reply;
}

/**
 * @param {string} text A puzzle on each line, as JSON.
 * @param {AbortSignal} signal
 */
export async function listPuzzles(text, signal) {
  return (await ask('puzzles', { disks: '0' }, signal, { text })).puzzles;
}

/** @param {string} text */
function parsed(text) {
  try {
    return JSON.parse(text);
  } catch {
    throw new Outage('the reply was cut short, or came from another program');
  }
}
