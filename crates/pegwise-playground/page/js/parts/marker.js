// Marks an answer and its faulty moves in a text box. A selection would need the focus, and the next
// key would delete it, so the marks are drawn on a copy of the text that lies behind the box.

/** @import { Bytes } from '../types.js' */
import { html } from '../dom.js';

export class Marker {
  #copy = html('div', { class: 'copy', 'aria-hidden': true });

  /** @param {HTMLTextAreaElement} area */
  constructor(area) {
    this.area = area;
    area.before(this.#copy);
    area.addEventListener('scroll', () => (this.#copy.scrollTop = area.scrollTop));
  }

  clear() {
    this.#copy.replaceChildren();
  }

  /**
   * @param {Bytes} chosen The answer that was read.
   * @param {Record<string, Bytes | null | undefined>} faults Its faulty moves in their order, by tone.
   */
  mark(chosen, faults) {
    const bytes = new TextEncoder().encode(`${this.area.value}\n`);
    let read = 0;
    const upTo = (/** @type {number} */ end) => new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes.subarray(read, (read = Math.max(read, end))));
    const moves = Object.entries(faults).flatMap(([tone, span]) => (span ? [{ tone, ...span }] : []));
    const before = upTo(Math.min(chosen.start, ...moves.map(({ start }) => start)));
    const marked = moves.flatMap(({ tone, start, end }) => [upTo(start), html('mark', { class: tone }, upTo(end))]);
    this.#copy.replaceChildren(before, html('span', { class: 'chosen' }, ...marked, upTo(chosen.end)), upTo(bytes.length));
    this.#copy.scrollTop = this.area.scrollTop;
  }

  /**
   * Scrolls the box to the move with this tone, or else to any faulty move, or else to the answer.
   * @param {string} tone
   */
  reveal(tone) {
    const [mark] = [`mark.${tone}`, 'mark', '.chosen'].flatMap((selector) => this.#copy.querySelector(selector) ?? []);
    if (mark instanceof HTMLElement) this.#copy.scrollTop = this.area.scrollTop = mark.offsetTop - this.area.clientHeight / 3;
  }
}
