// Makes the state, and draws the frame around the views from it.

/** @import { View } from './types.js' */
import { copy, dress, find, onClicks } from './dom.js';
import { linkTo } from './parts/link.js';
import { setUp } from './setup.js';
import { address } from './state/address.js';
import { keepHistory } from './state/history.js';
import { keepInStorage } from './state/storage.js';
import { Store } from './state/store.js';
import { check } from './views/check.js';
import { learn } from './views/learn.js';
import { play } from './views/play.js';
import { search } from './views/search.js';
import { set } from './views/set.js';
import { watch } from './views/watch.js';
import { work } from './views/work.js';

/** @type {Record<string, View>} */
const VIEWS = { play, watch, search, check, learn, set, work };
/** These have puzzles of their own. */
const SELF_CONTAINED = ['learn', 'work'];

const store = new Store();
const [main, share] = ['main', '.share'].map((selector) => find(document, selector));
const tabs = [...document.querySelectorAll('a')].filter(({ dataset }) => dataset.view);
keepInStorage(store);

// A view stays in place while the puzzle changes, so that focus and a click under way are kept.
store.follow(({ view, puzzle }) => [view, SELF_CONTAINED.includes(view) || Boolean(puzzle)], ({ view, puzzle }, signal) => {
  main.replaceChildren();
  main.className = view;
  find(document, '.setup').hidden = SELF_CONTAINED.includes(view);
  // That view's own link is the one to share.
  share.hidden = view === 'set';
  // The other views would solve the work.
  find(document, '.views').hidden = view === 'work';
  for (const tab of tabs) dress(tab, { 'aria-current': tab.dataset.view === view && 'page' });
  if (puzzle || SELF_CONTAINED.includes(view)) VIEWS[view](main, store, signal);
});
store.follow(({ isUnsaved }) => [isUnsaved], ({ isUnsaved }) => (find(document, '.unsaved').hidden = !isUnsaved));
store.follow(({ theme }) => [theme], ({ theme }) => (document.documentElement.style.colorScheme = theme));
store.follow((state) => [address(state), state.problem], () => (share.textContent = 'Copy link'));
for (const tab of tabs) linkTo(tab, store, { view: tab.dataset.view });
setUp(find(document, '.setup'), store);

onClicks(document, {
  '.share': () => store.inTurn(() => void copyLink()),
  '.theme'() {
    const theme = store.state.theme || (matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light');
    store.set({ theme: theme === 'dark' ? 'light' : 'dark' });
  },
});
keepHistory(store);

async function copyLink() {
  // The address holds the last puzzle that was accepted, and not what the form shows.
  if (store.state.problem && !find(document, '.setup').hidden) share.textContent = 'Mend the puzzle first';
  else share.textContent = await copy(new URL(address(store.state), location.href).href) ? 'Link copied' : 'Copy it from the address bar';
}
