// The practice's editor and its presets. Each preset keeps its own edits, and no button discards any.

/** @import { Store } from '../state/store.js' */
import { UNREACHED } from '../backend.js';
import { find, findAs, html, say } from '../dom.js';
import { withWaiting } from '../parts/waiting.js';
import { Outage, retrying } from '../tasks.js';
import { counted } from '../words.js';
import { PROGRAMS, SOLUTIONS, TRAPS } from './programs.js';

/** @typedef {{code: string, at: number}} Version Code that was taken out of the editor, and when. */

const TIMES = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'medium' });
/** A browser remembers that a module failed to load, so each new try needs a new address. */
let failures = 0;

/** @param {Store} store */
export function programOf({ state }) {
  const preset = Object.hasOwn(PROGRAMS, state.practice.preset) ? state.practice.preset : 'bfs';
  return { preset, rules: PROGRAMS[preset].rules, code: state.programs[preset] ?? PROGRAMS[preset].code };
}

/**
 * @param {HTMLElement} root
 * @param {Store} store
 * @param {() => void} onSubmit
 * @param {AbortSignal} signal
 */
export function setUpWriting(root, store, onSubmit, signal) {
  setUpPresets(findAs(root, '.presets', HTMLSelectElement), store, signal);
  setUpVersions(root, store, signal);
  store.follow(() => [programOf(store).rules], () => (find(root, '.one-way').hidden = programOf(store).rules === 'classic'), signal);
  const problem = find(root, '.writing .problem');
  void retrying(async () => {
    say(problem, '');
    const { Editor } = await withWaiting(loadEditor, signal);
    const editor = new Editor(find(root, '.editor'), { onEdit: (code) => write(store, code), onSubmit });
    signal.addEventListener('abort', () => editor.close());
    store.follow(() => Object.values(programOf(store)), () => editor.show(programOf(store).preset, programOf(store).code), signal);
  }, (message) => say(problem, message), signal);
}

/**
 * It is larger than the rest of the page, so only the practice loads it.
 * @returns {Promise<typeof import('../../../editor/codemirror.js')>}
 */
function loadEditor() {
  return import(`../../vendor/codemirror.js${failures > 0 ? `?${failures}` : ''}`).catch(() => {
    failures += 1;
    throw new Outage(`the editor could not be loaded; ${UNREACHED}`);
  });
}

/**
 * @param {Store} store
 * @param {string} code
 */
function write(store, code) {
  const { preset } = programOf(store);
  const { [preset]: _, ...others } = store.state.programs;
  store.set({ programs: code === PROGRAMS[preset].code ? others : { ...others, [preset]: code } });
}

/**
 * @param {HTMLSelectElement} menu
 * @param {Store} store
 * @param {AbortSignal} signal
 */
function setUpPresets(menu, store, signal) {
  for (const [label, programs] of Object.entries({ 'Solutions': SOLUTIONS, 'Traps to mend': TRAPS })) {
    menu.append(html('optgroup', { label }, ...Object.keys(programs).map((value) => html('option', { value }))));
  }
  menu.addEventListener('change', () => store.set({ trap: '', practice: { ...store.state.practice, preset: menu.value } }));
  store.follow(({ programs }) => [String(Object.keys(programs)), programOf(store).preset], ({ programs }) => {
    for (const option of menu.options) option.textContent = `${option.value in programs ? 'Your code: ' : ''}${PROGRAMS[option.value].name}`;
    menu.value = programOf(store).preset;
  }, signal);
}

/**
 * @param {HTMLElement} root
 * @param {Store} store
 * @param {AbortSignal} signal
 */
function setUpVersions(root, store, signal) {
  const [restore, menu] = [find(root, '.restore'), findAs(root, '.versions', HTMLSelectElement)];
  const versions = () => store.state.shelf[programOf(store).preset] ?? [];
  const isEdited = () => programOf(store).preset in store.state.programs;
  const swapIn = (/** @type {string} */ next) => {
    const { preset, code } = programOf(store);
    const others = versions().filter((version) => version.code !== next && version.code !== code);
    store.set({ shelf: { ...store.state.shelf, [preset]: isEdited() ? [{ code, at: Date.now() }, ...others] : others } });
    write(store, next);
  };
  restore.addEventListener('click', () => {
    swapIn(PROGRAMS[programOf(store).preset].code);
    menu.focus();
  });
  menu.addEventListener('change', () => swapIn(versions()[menu.selectedIndex - 1].code));
  store.follow(({ shelf }) => [shelf, programOf(store).preset, isEdited()], () => {
    const options = versions().map(({ code, at }) => html('option', {}, `${TIMES.format(at)}, ${counted(code.trimEnd().split('\n').length, 'line')}`));
    menu.replaceChildren(html('option', {}, 'Bring back my edits…'), ...options);
    menu.hidden = options.length === 0;
    restore.hidden = !isEdited();
  }, signal);
}
