// The part of the state that a link holds. Links are shared, so these names never change.

/** @import { Fields } from '../types.js' */
/** @import { State } from './store.js' */
import { METHODS } from '../search/methods.js';
import { FIELDS, readWork, workParameters } from '../work/link.js';

const VIEWS = ['play', 'watch', 'search', 'check', 'learn', 'set', 'work'];

/**
 * @param {string} hash
 * @returns {{fields: Fields, place: Partial<State>}}
 */
export function readAddress(hash) {
  const parameters = new URLSearchParams(hash.slice(1));
  const [view, chapter, trap, step, named] = ['view', 'chapter', 'trap', 'step', 'methods'].map((name) => parameters.get(name) ?? '');
  const given = [...parameters].filter(([name]) => FIELDS.includes(name));
  const methods = named.split(',').filter((method) => Object.hasOwn(METHODS, method));
  return {
    fields: given.length > 0 ? Object.fromEntries(given) : { disks: '4' },
    place: {
      view: VIEWS.includes(view) ? view : 'play',
      step: /^\d+$/.test(step) ? BigInt(step) : 0n,
      ...(view === 'learn' && { chapter, trap }),
      ...(view === 'work' && { work: readWork(parameters) }),
      ...(methods.length === 2 && { methods }),
    },
  };
}

/**
 * The view and the puzzle. Each change of these is a step for Back and Forward.
 * @param {State} state
 */
export function pageAddress({ view, chapter, trap, work, puzzle, draft }) {
  if (view === 'work') return written(workParameters(work));
  const place = Object.entries({ chapter, trap }).filter(([, name]) => view === 'learn' && name);
  return written({ view, ...Object.fromEntries(place), ...(puzzle?.fields ?? draft) });
}

/** @param {State} state */
export function address(state) {
  const methods = state.view === 'search' ? `&methods=${state.methods}` : '';
  return pageAddress(state) + methods + (state.step > 0n ? `&step=${state.step}` : '');
}

/** @param {Fields | string[][]} parameters */
export function written(parameters) {
  return `#${new URLSearchParams(parameters)}`.replaceAll('%2C', ',');
}
