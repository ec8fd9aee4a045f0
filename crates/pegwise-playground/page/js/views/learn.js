// Learn: the chapters of lesson.html, one at a time, with their figures brought to life.

/** @import { State, Store } from '../state/store.js' */
/** @import { View } from '../types.js' */
import { UNREACHED } from '../backend.js';
import { dress, find, html, say, stamp } from '../dom.js';
import { FIGURES } from '../learn/figures.js';
import { PASSAGES } from '../learn/programs.js';
import { listing, showTrap } from '../learn/trap.js';
import { linkTo } from '../parts/link.js';
import { withWaiting } from '../parts/waiting.js';
import { Outage, retrying } from '../tasks.js';

/** @type {View} */
export function learn(root, store, signal) {
  stamp(root, 'learn');
  void retrying(() => withWaiting(readChapters, signal).then((chapters) => {
    say(find(root, '.lesson'), '');
    const link = (/** @type {HTMLElement} */ { id }, /** @type {string} */ text, /** @type {AbortSignal} */ until) => {
      const anchor = html('a', {}, text);
      linkTo(anchor, store, { chapter: id, trap: '' }, until);
      return anchor;
    };
    const links = chapters.map((chapter) => link(chapter, chapter.dataset.name ?? '', signal));
    const list = find(root, '.chapters ol');
    list.append(...links.map((anchor) => html('li', {}, anchor)));
    let isFirst = true;
    store.follow((state) => [indexOf(state, chapters)], (state, own) => {
      const index = indexOf(state, chapters);
      const [earlier, later] = [chapters[index - 1], chapters[index + 1]];
      links.forEach((anchor, its) => dress(anchor, { 'aria-current': its === index && 'step' }));
      // On a narrow screen the list of chapters scrolls.
      list.scrollLeft = links[index].offsetLeft - (list.clientWidth - links[index].offsetWidth) / 2;
      find(root, '.onward').replaceChildren(
        earlier ? link(earlier, `← ${earlier.dataset.name}`, own) : html('span'),
        later ? link(later, `${later.dataset.name} →`, own) : html('span'));
      showChapter(find(root, '.lesson'), chapters[index], store, own);
      if (!isFirst) {
        dress(find(root, '.lesson h2'), { tabindex: -1 }).focus({ preventScroll: true });
        scrollTo(0, 0);
      }
      isFirst = false;
    }, signal);
    store.follow((state) => [state.trap, indexOf(state, chapters)], ({ trap }, own) => keepInView(root, trapIn(root, trap), own), signal);
  }), (message) => say(find(root, '.lesson'), message, 'bad'), signal);
}

/**
 * The chapter that the state names, or else the one with its trap.
 * @param {State} state
 * @param {HTMLElement[]} chapters
 */
function indexOf({ chapter, trap }, chapters) {
  return Math.max(0, chapters.findIndex((each) => (chapter ? each.id === chapter : trapIn(each, trap))));
}

/**
 * @param {HTMLElement} root
 * @param {string} name
 */
function trapIn(root, name) {
  return root.querySelector(`[data-trap="${CSS.escape(name)}"]`);
}

/**
 * Scrolls to a trap, and stays with it while the figures above it are drawn, until the reader acts.
 * @param {HTMLElement} root
 * @param {Element | null} trap
 * @param {AbortSignal} signal
 */
function keepInView(root, trap, signal) {
  if (!trap) return;
  const observer = new ResizeObserver(() => trap.scrollIntoView());
  observer.observe(root);
  signal.addEventListener('abort', () => observer.disconnect());
  for (const type of ['pointerdown', 'wheel', 'keydown']) addEventListener(type, () => observer.disconnect(), { signal, passive: true });
}

/** @param {AbortSignal} signal */
async function readChapters(signal) {
  const text = await fetch('lesson.html', { signal }).then((response) => (response.ok ? response.text() : '')).catch(() => '');
  if (!text) throw new Outage(`the lesson could not be loaded; ${UNREACHED}`);
  return [...new DOMParser().parseFromString(text, 'text/html').querySelectorAll('article')];
}

/**
 * @param {HTMLElement} host
 * @param {HTMLElement} chapter
 * @param {Store} store
 * @param {AbortSignal} signal
 */
function showChapter(host, chapter, store, signal) {
  host.replaceChildren(document.importNode(chapter, true));
  for (const part of host.querySelectorAll('[data-figure], [data-trap], [data-passage]')) {
    if (!(part instanceof HTMLElement)) continue;
    const { figure, trap, passage } = part.dataset;
    if (figure) FIGURES[figure](part, store, signal);
    if (trap) showTrap(part, trap, store, signal);
    if (passage) part.replaceWith(listing(PASSAGES[passage]));
  }
}
