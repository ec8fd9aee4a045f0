// Set work as a link holds it. Links are shared, so this format never changes.

/** @import { Fields } from '../types.js' */

/**
 * @typedef {object} Work
 * @property {string} title
 * @property {string[]} hidden The aids that are withheld.
 * @property {Fields[]} puzzles
 * @property {string} count How many there should be. It comes last in a link, and so shows one that was cut short.
 */

/** A puzzle's fields, in the order in which set work lists them. */
export const FIELDS = ['disks', 'pegs', 'from', 'to', 'rules', 'costs', 'zero_based', 'largest_first'];

/**
 * @param {URLSearchParams} parameters
 * @returns {Work}
 */
export function readWork(parameters) {
  const [title, hide, count] = ['title', 'hide', 'of'].map((name) => parameters.get(name) ?? '');
  const puzzles = parameters.getAll('p').map((text) => Object.fromEntries(text.split('_', FIELDS.length).map((value, index) => [FIELDS[index], value]).filter(([, value]) => value)));
  return { title, hidden: hide.split(',').filter(Boolean), puzzles, count };
}

/**
 * @param {Work} work
 * @returns {string[][]} Names and values.
 */
export function workParameters({ title, hidden, puzzles, count }) {
  const listed = puzzles.map((fields) => ['p', FIELDS.map((name) => fields[name] ?? '').join('_').replace(/_+$/, '')]);
  return [['view', 'work'], ['title', title], ['hide', hidden.join(',')], ...listed, ['of', count]].filter(([, value]) => value);
}
