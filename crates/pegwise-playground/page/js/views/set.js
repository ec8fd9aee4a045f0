// Set work: a list of puzzles, and the one link that holds it.

/** @import { Store } from '../state/store.js' */
/** @import { Fields, Puzzle, View } from '../types.js' */
import { button, copy, dim, dress, find, findAs, html, onClicks, reveal, say, stamp } from '../dom.js';
import { listPuzzles } from '../library.js';
import { written } from '../state/address.js';
import { randomPosition, writtenPosition } from '../state/reshape.js';
import { reporting } from '../tasks.js';
import { counted } from '../words.js';
import { workParameters } from '../work/link.js';

/**
 * @typedef {Pick<Puzzle, 'fields' | 'description'>} Item
 * @typedef {{title: string, hidden: string[], items: Item[]}} Syllabus
 */

/** As many as the library reads from one link. */
const MOST_PUZZLES = 500;
const MOST_UNDONE = 20;
/** Draws for each random start that is wanted. A small puzzle may have too few. */
const DRAWS = 20;
const LARGEST_FILE = 1 << 20;

/** @type {View} */
export function set(root, store, signal) {
  stamp(root, 'set');
  setUpAdding(root, store, signal);
  setUpList(root, store, signal);
  setUpLink(root, store, signal);
}

/**
 * Each change of the list can be undone.
 * @param {Store} store
 * @param {Item[]} items
 */
function relist(store, items) {
  const { syllabus, earlierLists } = store.state;
  store.set({ syllabus: { ...syllabus, items }, earlierLists: [...earlierLists.slice(1 - MOST_UNDONE), syllabus.items] });
}

/**
 * @param {HTMLElement} root
 * @param {Store} store
 * @param {AbortSignal} signal
 */
function setUpAdding(root, store, signal) {
  const [remark, chooser] = [find(root, '.remark'), findAs(root, '[type=file]', HTMLInputElement)];
  const add = (/** @type {() => Promise<Puzzle[]>} */ source) => store.inTurn(() => reporting(source().then((puzzles) => {
    const items = [...store.state.syllabus.items, ...puzzles.map(({ fields, description }) => ({ fields, description }))];
    if (items.length > MOST_PUZZLES) throw new Error(`a list holds up to ${MOST_PUZZLES} puzzles`);
    if (puzzles.length > 0) relist(store, items);
    say(remark, `Added ${counted(puzzles.length, 'puzzle')}. The list has ${items.length}.`);
  }), (message) => say(remark, message, 'bad')).then(() => reveal(remark)), signal);
  const posed = () => {
    if (store.state.problem) throw new Error('mend the puzzle above first');
    return store.puzzle;
  };
  onClicks(root, {
    '.add': () => add(async () => [posed()]),
    '.add-random': () => add(async () => {
      const starts = randomStarts(posed(), store.state.syllabus.items, Number(findAs(root, '[name=count]', HTMLInputElement).value));
      return listPuzzles(starts.map((fields) => JSON.stringify(fields)).join('\n'), signal);
    }),
    '.open': () => chooser.click(),
  });
  chooser.addEventListener('change', () => {
    const [file] = chooser.files ?? [];
    chooser.value = '';
    if (file) add(async () => listPuzzles(await textOf(file), signal));
  });
}

/**
 * The puzzle with other starts, none of them solved or in the list already.
 * @param {Puzzle} puzzle
 * @param {Item[]} items
 * @param {number} count
 */
function randomStarts(puzzle, items, count) {
  if (!Number.isInteger(count) || count < 1 || count > MOST_PUZZLES) throw new Error(`give a number of starts from 1 to ${MOST_PUZZLES}`);
  const taken = new Set(items.map(({ fields }) => written(fields)));
  /** @type {Fields[]} */
  const drawn = [];
  for (let draw = 0; draw < count * DRAWS && drawn.length < count; draw++) {
    const start = randomPosition(puzzle);
    const isTower = new Set(start).size === 1;
    const fields = { ...puzzle.fields, from: isTower ? puzzle.names[start[0]] : writtenPosition(start, puzzle.fields).slice(1, -1) };
    const isSolved = puzzle.goal ? String(start) === String(puzzle.goal) : isTower;
    if (!isSolved && !taken.has(written(fields))) drawn.push(fields);
    taken.add(written(fields));
  }
  return drawn;
}

/**
 * A reader, unlike `file.text()`, knows the UTF-16 that PowerShell writes.
 * @param {File} file
 * @returns {Promise<string>}
 */
async function textOf(file) {
  if (file.size > LARGEST_FILE) throw new Error('the page opens files of up to 1 MiB; generate fewer puzzles, or no prompts');
  const reader = new FileReader();
  reader.readAsText(file);
  await new Promise((resolve) => reader.addEventListener('loadend', resolve));
  if (reader.error) throw new Error(`${file.name} could not be read`);
  return String(reader.result);
}

/**
 * @param {HTMLElement} root
 * @param {Store} store
 * @param {AbortSignal} signal
 */
function setUpList(root, store, signal) {
  const list = find(root, '.items');
  /** The rows are drawn anew, so the focus is handed on to the same button of this row. */
  const refocus = (/** @type {number} */ index, /** @type {string} */ name) => {
    const target = list.children[Math.min(index, list.children.length - 1)]?.querySelector(`.${name}`) ?? find(root, '.take-back');
    if (target instanceof HTMLElement) target.focus();
  };
  onClicks(root, {
    '.clear': () => store.state.syllabus.items.length > 0 && relist(store, []),
    '.take-back'() {
      const { syllabus, earlierLists } = store.state;
      store.set({ syllabus: { ...syllabus, items: earlierLists.at(-1) ?? syllabus.items }, earlierLists: earlierLists.slice(0, -1) });
    },
  });
  store.follow(({ syllabus, earlierLists }) => [syllabus.items, earlierLists], ({ syllabus: { items }, earlierLists }) => {
    dim(root, { '.clear': items.length === 0, '.take-back': earlierLists.length === 0 });
    list.replaceChildren(...items.map((item, index) => {
      const control = (/** @type {string} */ name, /** @type {string} */ sign, /** @type {number | undefined} */ to) => {
        const isIdle = to !== undefined && !items[to];
        return button(() => {
          if (!isIdle) relist(store, to === undefined ? items.toSpliced(index, 1) : items.with(index, items[to]).with(to, item));
          refocus(isIdle ? index : to ?? index, name);
        }, { 'class': `quiet ${name}`, 'aria-label': `${to === undefined ? 'Remove' : `Move ${name}`} puzzle ${index + 1}`, 'aria-disabled': isIdle }, sign);
      };
      const anchor = html('a', { href: written({ view: 'watch', ...item.fields }) }, item.description);
      return html('li', {}, anchor, control('up', '↑', index - 1), control('down', '↓', index + 1), control('remove', '✕', undefined));
    }));
  }, signal);
}

/**
 * @param {HTMLElement} root
 * @param {Store} store
 * @param {AbortSignal} signal
 */
function setUpLink(root, store, signal) {
  const [title, link] = ['title', 'link'].map((name) => findAs(root, `[name=${name}]`, HTMLInputElement));
  const ticks = [...root.querySelectorAll('input')].filter(({ name }) => name === 'hide');
  const copier = find(root, '.copy-link');
  find(root, '.terms').addEventListener('input', () => {
    store.set({ syllabus: { ...store.state.syllabus, title: title.value, hidden: ticks.filter(({ checked }) => checked).map(({ value }) => value) } });
  });
  copier.addEventListener('click', async () => {
    link.select();
    copier.textContent = await copy(link.value) ? 'Copied' : 'Copy it from the box';
  });
  find(root, '.local').hidden = !['127.0.0.1', 'localhost'].includes(location.hostname);
  store.follow(({ syllabus }) => [syllabus], ({ syllabus: { title: text, hidden, items } }) => {
    if (title.value !== text) title.value = text;
    for (const tick of ticks) tick.checked = hidden.includes(tick.value);
    const work = { title: text.trim(), hidden, puzzles: items.map(({ fields }) => fields), count: String(items.length) };
    link.value = new URL(written(workParameters(work)), location.href).href;
    dress(find(root, '.try'), { href: link.value });
    copier.textContent = 'Copy the work’s link';
    find(root, '.sharing').hidden = items.length === 0;
  }, signal);
}
