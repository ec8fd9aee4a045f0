// A trap in the lesson: wrong code beside right code, both run on the input that tells them apart.

/** @import { Store } from '../state/store.js' */
import { html, say } from '../dom.js';
import { linkTo } from '../parts/link.js';
import { retrying } from '../tasks.js';
import { distancesOf, isRight, listed } from './judge.js';
import { TRAPS } from './programs.js';
import { outcomeWords, runOnce } from './sandbox.js';

/**
 * @param {HTMLElement} host It holds the trap's explanation.
 * @param {string} name
 * @param {Store} store
 * @param {AbortSignal} signal
 */
export function showTrap(host, name, store, signal) {
  const trap = TRAPS[name];
  const sides = [
    { title: 'Wrong', passage: trap.wrong, other: trap.right, code: trap.code },
    { title: 'Right', passage: trap.right, other: trap.wrong, code: trap.mended },
  ].map((side) => ({ ...side, result: html('p', { class: 'result' }, 'Running…') }));
  const truth = html('span', { class: 'truth' });
  const [heading, mend] = [html('a', {}, `Trap: ${trap.name.charAt(0).toLowerCase()}${trap.name.slice(1)}`), html('a', { class: 'button' }, 'Mend it in the practice')];
  linkTo(heading, store, { trap: name }, signal);
  linkTo(mend, store, { chapter: 'practice', trap: name }, signal);
  host.prepend(html('h3', {}, heading));
  host.append(
    html('div', { class: 'pair' }, ...sides.map(({ title, passage, other, result }) =>
      html('div', { class: title.toLowerCase() }, html('h4', {}, title), listing(passage, other), result))),
    html('div', { class: 'row' },
      html('p', {}, 'Both were given ', html('code', {}, `solve(${listed(trap.input.start)}, ${listed(trap.input.goal)})`), '. ', truth),
      mend));
  void retrying(() => distancesOf([trap.input], trap.rules, signal).then(async ([distance]) => {
    say(truth, `The library says ${distance}.`);
    for (const { code, result } of sides) {
      const outcome = await runOnce(code, trap.input, signal);
      say(result, `It ${outcomeWords(outcome)}.`, isRight({ input: trap.input, outcome, distance }) ? 'good' : 'bad');
    }
  }), (message) => sides.forEach(({ result }) => say(result, message, 'bad')), signal);
}

/**
 * Code, with the lines that `other` lacks marked.
 * @param {string} passage
 * @param {string} other
 */
export function listing(passage, other = passage) {
  const [lines, shared] = [passage.split('\n'), new Set(other.split('\n').map((line) => line.trim()))];
  const indent = lines[0].search(/\S/);
  return html('pre', { tabindex: 0 }, ...lines.map((line) => html(shared.has(line.trim()) ? 'span' : 'mark', {}, `${line.slice(indent)}\n`)));
}
