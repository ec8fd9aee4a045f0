// The number of positions at each distance from the start, as bars that a pointer or the keys can read.

/** @import { Puzzle } from '../types.js' */
import { dress, html, say, svg } from '../dom.js';
import { ask } from '../library.js';
import { withProgress } from '../parts/progress.js';
import { retrying } from '../tasks.js';
import { counted, figure } from '../words.js';

const [HEIGHT, TOP, MOST_BARS, WIDEST] = [170, 12, 128, 620];
/** Room for a digit of a tick's label, in pixels. */
const DIGIT = 7.5;

/**
 * @param {HTMLElement} host
 * @param {Puzzle} puzzle
 * @param {AbortSignal} signal
 */
export function showLayers(host, puzzle, signal) {
  const caption = html('p', { class: 'note caption' });
  host.replaceChildren(caption);
  return retrying(async () => {
    say(caption, 'Counting…');
    const { layers, positions, eccentricity } = await withProgress(host, puzzle, (own) => ask('census', puzzle.fields, own), signal);
    const measure = puzzle.has_costs ? 'cost' : 'distance';
    const group = Math.ceil(layers.length / MOST_BARS);
    const reach = `${counted(positions, 'position')} can be reached, the farthest at ${measure} ${figure(eccentricity)}.`;
    say(caption, `${reach} ${barWords(puzzle, group)}`);
    host.prepend(...chart(layers, group, measure, Math.min(host.clientWidth, WIDEST)));
  }, (message) => say(caption, message), signal);
}

/**
 * @param {Puzzle} puzzle
 * @param {number} group
 */
function barWords({ has_costs }, group) {
  if (group > 1) return `Each bar adds up the positions at ${figure(group)} consecutive ${has_costs ? 'costs' : 'distances'}.`;
  return has_costs ? 'Each bar counts the positions whose cheapest way costs that much.' : 'Each bar is a layer of breadth-first search.';
}

/**
 * Round numbers from 0 to `most`, and no more than `room` steps between them.
 * @param {number} most
 * @param {number} room
 */
function ticks(most, room) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, most / room)));
  const step = power * ([1, 2, 5].find((factor) => most / (power * factor) <= room) ?? 10);
  return Array.from({ length: Math.floor(most / step) + 1 }, (_, index) => index * step);
}

/**
 * @param {number[]} layers
 * @param {number} group How many layers make a bar.
 * @param {string} measure
 * @param {number} width In pixels, so that the text keeps its size.
 */
function chart(layers, group, measure, width) {
  const counts = Array.from({ length: Math.ceil(layers.length / group) }, (_, bar) =>
    layers.slice(bar * group, (bar + 1) * group).reduce((a, b) => a + b));
  const [tallest, farthest] = [Math.max(...counts), layers.length - 1];
  const [left, floor] = [12 + DIGIT * figure(tallest).length, TOP + HEIGHT];
  const pitch = (width - left - 12) / counts.length;
  const rules = ticks(tallest, 4).flatMap((count) => {
    const y = floor - HEIGHT * count / tallest;
    return [svg('line', { x1: left, x2: width, y1: y, y2: y }), svg('text', { x: left - 6, y: y + 4, 'text-anchor': 'end' }, figure(count))];
  });
  const marks = ticks(farthest, Math.min(10, (width - left) / (24 + DIGIT * figure(farthest).length))).flatMap((distance) => {
    const x = left + (distance + 0.5) / group * pitch;
    return [svg('line', { x1: x, x2: x, y1: floor, y2: floor + 5 }), svg('text', { class: 'tick', x, y: floor + 18, 'text-anchor': 'middle' }, figure(distance))];
  });
  const bars = counts.map((count, bar) => {
    const [height, gap] = [count && Math.max(1, HEIGHT * count / tallest), pitch > 4 ? pitch * 0.15 : 0];
    return svg('rect', { x: left + bar * pitch + gap / 2, y: floor - height, width: pitch - gap, height });
  });
  const picture = svg('svg', {
    viewBox: `0 0 ${width} ${floor + 38}`, role: 'slider', tabindex: 0, 'aria-label': `Positions at each ${measure}`, 'aria-valuemin': 0, 'aria-valuemax': bars.length - 1,
  }, ...rules, ...marks, svg('g', { class: 'bars' }, ...bars), svg('text', { x: (left + width) / 2, y: floor + 34, 'text-anchor': 'middle' }, measure));

  const readout = html('p', { class: 'readout' });
  let chosen = counts.indexOf(tallest);
  const choose = (/** @type {number} */ bar) => {
    bars[chosen].classList.remove('chosen');
    chosen = Math.max(0, Math.min(bars.length - 1, bar));
    bars[chosen].classList.add('chosen');
    const range = new Set([chosen * group, Math.min(farthest, (chosen + 1) * group - 1)].map(figure));
    readout.textContent = `At ${measure} ${[...range].join('–')}: ${counted(counts[chosen], 'position')}`;
    dress(picture, { 'aria-valuenow': chosen, 'aria-valuetext': readout.textContent });
  };
  const point = (/** @type {PointerEvent} */ { clientX }) => {
    const box = picture.getBoundingClientRect();
    choose(Math.floor(((clientX - box.left) * width / box.width - left) / pitch));
  };
  picture.addEventListener('pointerdown', point);
  picture.addEventListener('pointermove', point);
  picture.addEventListener('keydown', (event) => {
    const bar = { ArrowLeft: chosen - 1, ArrowDown: chosen - 1, ArrowRight: chosen + 1, ArrowUp: chosen + 1, Home: 0, End: bars.length }[event.key];
    if (bar === undefined) return;
    event.preventDefault();
    choose(bar);
  });
  choose(chosen);
  return [picture, readout];
}
