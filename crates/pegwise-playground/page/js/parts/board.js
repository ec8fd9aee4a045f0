// Pegs and disks. A disk is in its new place at once and only appears to fly there, so no
// animation can leave the board in a wrong state.

/** @import { Position, Puzzle } from '../types.js' */
/** @typedef {{x: number, y: number}} Point */
import { dress, html, svg } from '../dom.js';

const REDUCED_MOTION = matchMedia('(prefers-reduced-motion: reduce)');
/** A disk let go further than this from the board, in pixels, is not put on a peg. */
const REACH = 40;
/** Nobody can be held to having aimed at a disk thinner than this, in pixels. */
const THINNEST_TARGET = 12;

/** @param {Point} point */
function shift({ x, y }) {
  return `translate(${x.toFixed(1)}px, ${y.toFixed(1)}px)`;
}

export class Board {
  /** @type {SVGGElement[]} */
  #disks = [];
  /** @type {WeakMap<Element, Animation>} */
  #flights = new WeakMap();
  /** @type {number | undefined} */
  #held;
  /** @type {{moves: {from: number, to: number}[], tone: string}} */
  #pointing = { moves: [], tone: '' };
  #arrows = svg('g');
  /** @type {SVGGElement[]} */
  #outlines = [];
  #size = { pitch: 0, rise: 0, floor: 0, top: 0, sky: 0, label: 0 };

  /** @type {Pick<Puzzle, 'names' | 'goal'>} */
  puzzle = { names: [], goal: null };
  /** @type {Position} */
  position = [];
  onPose = () => {};

  /**
   * It is empty until it is given a puzzle.
   * @param {HTMLElement} host
   * @param {AbortSignal} [signal]
   */
  constructor(host, signal) {
    this.host = host;
    this.signal = signal;
    this.picture = svg('svg', { role: 'img' });
    this.pegs = html('div', { class: 'pegs' });
    host.replaceChildren(this.pegs, this.picture);
    const observer = new ResizeObserver(() => this.puzzle.names.length > 0 && this.#draw());
    observer.observe(host);
    signal?.addEventListener('abort', () => observer.disconnect());
  }

  /**
   * @param {Pick<Puzzle, 'names' | 'goal'>} puzzle
   * @param {Position} position
   */
  pose(puzzle, position) {
    [this.puzzle, this.position, this.#held, this.#pointing] = [puzzle, position, undefined, { moves: [], tone: '' }];
    this.host.style.setProperty('--disks', String(position.length));
    this.#draw();
    this.onPose();
  }

  /**
   * The disks on a peg, bottom first.
   * @param {number} peg
   */
  stack(peg, position = this.position) {
    return position.flatMap((its, index) => (its === peg ? [index + 1] : [])).toReversed();
  }

  get hasThinDisks() {
    return this.#size.rise < THINNEST_TARGET;
  }

  /** @param {number} disk */
  hue(disk) {
    return String(25 + (disk - 1) * Math.min(55, 310 / this.position.length));
  }

  /**
   * Puts down any disk in hand, and takes away any arrows.
   * @param {Position} position
   * @param {number} milliseconds How long a disk takes to get there.
   */
  show(position, milliseconds = 0) {
    const before = this.position;
    this.position = position;
    this.#held = undefined;
    this.point([], '');
    position.forEach((peg, index) => this.#send(index + 1, this.#place(index + 1), milliseconds, peg !== before[index]));
    // An outline that its own disk fills has nothing to add.
    this.#outlines.forEach((outline, index) => outline.classList.toggle('filled', outline.style.transform === this.#disks[index].style.transform));
    const stacks = this.puzzle.names.map((name, peg) => `Peg ${name}: ${this.stack(peg).join(', ') || 'empty'}`);
    dress(this.picture, { 'aria-label': stacks.join('. ') });
  }

  /**
   * Holds a disk over its peg, or under the pointer.
   * @param {number} disk
   * @param {PointerEvent} [pointer]
   */
  hold(disk, pointer) {
    this.#held = disk;
    const point = pointer ? this.#within(pointer) : { x: this.#place(disk).x, y: this.#size.sky };
    this.#send(disk, point, pointer ? 0 : 120, false);
  }

  /**
   * The peg nearest to the pointer, its disk nearest to the pointer, whether the pointer is on that
   * very disk, and whether the board is near.
   * @param {PointerEvent} pointer
   * @returns {{peg: number, disk: number | undefined, isOnDisk: boolean, isNear: boolean}}
   */
  under(pointer) {
    const { x, y } = this.#within(pointer);
    const peg = Math.max(0, Math.min(this.puzzle.names.length - 1, Math.floor(x / this.#size.pitch)));
    const stack = this.stack(peg);
    const level = Math.floor((this.#size.floor - y) / this.#size.rise);
    const disk = stack[Math.max(0, level)] ?? stack.at(-1);
    const isOnDisk = level in stack && Math.abs(x - this.#centre(peg)) <= this.#shape(disk).width / 2;
    return { peg, disk, isOnDisk, isNear: Math.max(-x, -y, x - this.host.clientWidth, y - this.host.clientHeight) <= REACH };
  }

  /**
   * Draws an arrow over the pegs for each move.
   * @param {{from: number, to: number}[]} moves
   * @param {string} tone
   */
  point(moves, tone) {
    this.#pointing = { moves, tone };
    const y = this.#size.top - 8;
    this.#arrows.replaceChildren(...moves.map(({ from, to }) => {
      const [start, end] = [this.#centre(from), this.#centre(to)];
      const crest = Math.max(4, y - 20 - 8 * Math.abs(to - from));
      const bend = Math.sign(end - start) * 16;
      const d = `M${start} ${y}V${crest + 16}q0 -16 ${bend} -16H${end - bend}q${bend} 0 ${bend} 16V${y}m-8 -8l8 8l8 -8`;
      return svg('path', { class: `arrow ${tone}`, d });
    }));
  }

  /** @param {PointerEvent} pointer */
  #within({ clientX, clientY }) {
    const { left, top } = this.host.getBoundingClientRect();
    return { x: clientX - left, y: clientY - top };
  }

  /** @param {number} peg */
  #centre(peg) {
    return (peg + 0.5) * this.#size.pitch;
  }

  /** @param {number} disk */
  #place(disk, position = this.position) {
    const peg = position[disk - 1];
    const below = position.slice(disk).filter((its) => its === peg).length;
    return { x: this.#centre(peg), y: this.#size.floor - (below + 0.5) * this.#size.rise };
  }

  /**
   * @param {number} disk
   * @param {Point} to
   * @param {number} milliseconds
   * @param {boolean} changesPeg
   */
  #send(disk, to, milliseconds, changesPeg) {
    const element = this.#disks[disk - 1];
    const isAnimated = milliseconds > 0 && !REDUCED_MOTION.matches;
    element.classList.toggle('held', disk === this.#held);
    if (isAnimated && element.dataset.bound === shift(to)) return;
    const seen = isAnimated && new DOMMatrix(getComputedStyle(element).transform);
    this.#flights.get(element)?.cancel();
    element.style.transform = element.dataset.bound = shift(to);
    if (!seen) return;
    const from = { x: seen.e, y: seen.f };
    const { sky, pitch } = this.#size;
    const flies = changesPeg && Math.abs(from.x - to.x) > pitch / 2;
    const corners = flies ? [from, { x: from.x, y: sky }, { x: to.x, y: sky }, to] : [from, to];
    // Each leg takes its share of the distance, so the disk keeps its speed round the corners.
    let travelled = 0;
    const reached = corners.map(({ x, y }, index) => {
      const previous = corners[index - 1] ?? from;
      return (travelled += Math.hypot(x - previous.x, y - previous.y));
    });
    if (travelled === 0) return;
    const frames = corners.map((corner, index) => ({ transform: shift(corner), offset: reached[index] / travelled }));
    this.#flights.set(element, element.animate(frames, { duration: milliseconds, easing: 'ease-in-out' }));
  }

  /** @param {number} disk */
  #shape(disk) {
    const { pitch, rise } = this.#size;
    const narrowest = Math.min(pitch * 0.28, rise * 1.5);
    const width = narrowest + (pitch * 0.92 - narrowest) * (disk - 1) / Math.max(2, this.position.length - 1);
    const height = rise * 0.92;
    return { x: -width / 2, y: -height / 2, width, height, rx: Math.min(height, width) / 2.4 };
  }

  #draw() {
    // A hidden board has no size, and is drawn again when it is shown.
    const [width, height] = [this.host.clientWidth || 100, this.host.clientHeight || 100];
    const { names, goal } = this.puzzle;
    const disks = this.position.length;
    const pitch = width / names.length;
    const label = height < 100 ? 0 : Math.min(24, height / 11);
    const [floor, headroom] = [height * 0.97 - 1.6 * label, 2.6 * label];
    const rise = Math.min(pitch / 3.4, (floor - headroom) / Math.max(disks + 0.7, 6));
    const top = Math.max(headroom, floor - (Math.max(disks, 3) + 1.5) * rise);
    this.#size = { pitch, rise, floor, top, sky: top - rise * 0.6, label };
    const thickness = Math.min(12, pitch / 14, height / 30);
    const pegs = names.flatMap((name, peg) => [
      svg('rect', { class: 'wood', x: this.#centre(peg) - thickness / 2, y: top, width: thickness, height: floor - top + thickness, rx: thickness / 2 }),
      svg('text', { class: 'name', x: this.#centre(peg), y: floor + thickness + label * 0.8, 'font-size': label * 0.9 }, name),
    ]);
    // Outlines lie over the disks, on a pale edge, so that another disk in that place cannot hide them.
    this.#outlines = (goal ?? []).map((_, index, position) => {
      const shape = this.#shape(index + 1);
      const outline = svg('g', { class: rise < 12 ? 'goal thin' : 'goal' }, svg('rect', { class: 'edge', ...shape }), svg('rect', shape));
      outline.style.transform = shift(this.#place(index + 1, position));
      return outline;
    });
    this.#disks = this.position.map((_, index) => {
      const number = rise < 8 ? [] : [svg('text', { 'font-size': Math.min(rise * 0.85, 7 + rise * 0.35) }, String(index + 1))];
      const disk = svg('g', { class: 'disk' }, svg('rect', this.#shape(index + 1)), ...number);
      disk.style.setProperty('--hue', this.hue(index + 1));
      return disk;
    });
    const base = svg('rect', { class: 'wood', y: floor, width, height: thickness, rx: thickness / 2 });
    this.picture.replaceChildren(base, ...pegs, this.#arrows, ...this.#disks.toReversed(), ...this.#outlines);
    const [held, { moves, tone }] = [this.#held, this.#pointing];
    this.show(this.position);
    this.point(moves, tone);
    if (held) this.hold(held);
  }
}
