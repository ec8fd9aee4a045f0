// The part of the state that outlasts a reload and is in no link.

/** @import { State, Store } from './store.js' */

/**
 * Each tab has its own games and texts. What took longer to make outlasts the tab. What is kept in
 * both ways belongs to the tab, and a new tab begins from the latest.
 * @type {[keyof State, ...('sessionStorage' | 'localStorage')[]][]}
 */
const KEPT = [
  ['games', 'sessionStorage'],
  ['attempt', 'sessionStorage'],
  ['answers', 'sessionStorage'],
  ['methods', 'sessionStorage'],
  ['practice', 'sessionStorage', 'localStorage'],
  ['programs', 'localStorage'],
  ['shelf', 'localStorage'],
  ['syllabus', 'localStorage'],
  ['earlierLists', 'sessionStorage'],
  ['sittings', 'localStorage'],
  ['sitting', 'sessionStorage'],
  ['theme', 'localStorage'],
];

/** @param {Store} store */
export function keepInStorage(store) {
  const ifAllowed = (/** @type {() => void} */ action) => {
    try {
      action();
    } catch {
      // Storage may be blocked or full. The page then works as before, until it is reloaded.
      store.set({ isUnsaved: true });
    }
  };
  for (const [name, ...areas] of KEPT) {
    const key = `pegwise.1.${name}`;
    /** Writing back what was read could undo what another tab has saved since. */
    let stored = store.state[name];
    const load = () => ifAllowed(() => {
      const text = areas.map((area) => window[area].getItem(key)).find(Boolean);
      if (text) store.set({ [name]: (stored = JSON.parse(text)) });
    });
    load();
    // Otherwise this tab's next save would undo what another tab has just saved.
    if (!areas.includes('sessionStorage')) addEventListener('storage', (event) => event.key === key && load());
    store.follow((state) => [state[name]], (state) => ifAllowed(() => {
      if (state[name] === stored) return;
      stored = state[name];
      for (const area of areas) window[area].setItem(key, JSON.stringify(stored));
    }));
  }
}
