// Play, pause, step, speed and a scrubber, over a timeline of any length. It moves the state's step.

/** @import { Store } from '../state/store.js' */
import { dress, find, findAs, html, onClicks, onKeys, stamp } from '../dom.js';
import { Latest, pause, reporting } from '../tasks.js';
import { figure } from '../words.js';

/** Steps a second. */
const SPEEDS = [0.5, 1, 2, 4, 8, 15, 30, 120, 600];
const MOST_FRAMES_A_SECOND = 30;
/** A longer timeline shares the scrubber's stops. */
const MOST_STOPS = 10_000n;

export class Transport {
  length = 0n;
  isPlaying = false;
  #isReady = false;
  /**
   * What the user asked for before the timeline was ready.
   * @type {(() => void)[]}
   */
  #asked = [];
  /** How long the change of step being drawn should take. */
  #milliseconds = 0;
  /** @type {void | Promise<void>} */
  #shown = undefined;

  /**
   * @param {HTMLElement} host
   * @param {Store} store
   * @param {object} options
   * @param {string} options.unit What one step is called.
   * @param {number} options.speed
   * @param {(at: bigint, milliseconds: number) => void | Promise<void>} options.onShow
   * @param {AbortSignal} signal
   */
  constructor(host, store, { unit, speed, onShow }, signal) {
    stamp(host, 'transport');
    this.host = host;
    this.store = store;
    this.signal = signal;
    this.onShow = onShow;
    this.playing = new Latest(signal);
    this.scrubber = findAs(host, '.scrubber', HTMLInputElement);
    this.counter = findAs(host, '.at', HTMLInputElement);
    this.speed = findAs(host, '.speed', HTMLSelectElement);
    this.speed.append(...SPEEDS.map((value) => html('option', { value }, `${value} a second`)));
    this.speed.value = String(speed);
    find(host, '.unit').textContent = unit;
    const [back, forward] = [-1n, 1n].map((step) => () => this.whenReady(() => this.jump(this.at + step, 300)));
    onClicks(host, {
      '.first': () => this.whenReady(() => this.jump(0n)),
      '.back': back,
      '.toggle': () => this.whenReady(() => (this.isPlaying ? this.stop() : this.play())),
      '.forward': forward,
      '.last': () => this.whenReady(() => this.jump(this.length)),
    });
    onKeys({ arrowleft: back, arrowright: forward }, signal);
    this.scrubber.addEventListener('input', () => {
      const [stop, stops] = [this.scrubber.value, this.scrubber.max].map(BigInt);
      this.whenReady(() => this.jump(stop * this.length / stops));
    });
    this.counter.addEventListener('focus', () => this.stop());
    this.counter.addEventListener('change', () => {
      const digits = this.counter.value.replace(/[\s,]/g, '');
      this.whenReady(() => this.jump(/^\d+$/.test(digits) ? BigInt(digits) : this.at));
    });
    store.follow(({ step }) => [step], () => this.#show(), signal);
  }

  get at() {
    return this.#within(this.store.state.step);
  }

  /** Empties the timeline until `setLength`. The state keeps its step. */
  clear() {
    this.stop();
    [this.length, this.#isReady, this.#asked] = [0n, false, []];
    this.host.hidden = false;
    this.#show();
  }

  /** Takes the controls away, as there is nothing to step through. */
  close() {
    this.clear();
    this.host.hidden = true;
  }

  /** @param {bigint} length */
  setLength(length) {
    [this.length, this.#isReady] = [length, true];
    this.host.hidden = length === 0n;
    void this.#seek(this.at, 0);
    for (const action of this.#asked.splice(0)) action();
  }

  /** @param {() => void} action */
  whenReady(action) {
    this.store.inTurn(() => (this.#isReady ? action() : this.#asked.push(action)), this.signal);
  }

  /** @param {bigint} at */
  jump(at, milliseconds = 0) {
    this.stop();
    void this.#seek(at, milliseconds);
  }

  play() {
    this.#setPlaying(true);
    void reporting(this.#run(this.playing.start()), () => this.stop());
  }

  stop() {
    this.playing.stop();
    this.#setPlaying(false);
  }

  /** @param {boolean} isPlaying */
  #setPlaying(isPlaying) {
    this.isPlaying = isPlaying;
    find(this.host, '.toggle').textContent = isPlaying ? 'Pause' : 'Play';
  }

  /** @param {AbortSignal} signal */
  async #run(signal) {
    if (this.at === this.length) await this.#seek(0n, 0);
    signal.throwIfAborted();
    while (this.at < this.length) {
      const speed = Number(this.speed.value);
      const stride = Math.ceil(speed / MOST_FRAMES_A_SECOND);
      const interval = 1000 * stride / speed;
      await this.#seek(this.at + BigInt(stride), stride === 1 ? Math.min(900, interval * 0.9) : 0);
      await pause(interval, signal);
    }
    this.stop();
  }

  /** @param {bigint} at */
  #within(at) {
    return at < 0n ? 0n : at > this.length ? this.length : at;
  }

  /**
   * @param {bigint} at
   * @param {number} milliseconds
   */
  #seek(at, milliseconds) {
    const step = this.#within(at);
    this.#milliseconds = milliseconds;
    if (step === this.store.state.step) this.#show();
    else this.store.set({ step });
    this.#milliseconds = 0;
    return this.#shown;
  }

  #show() {
    const { at, length } = this;
    const stops = length < MOST_STOPS ? length : MOST_STOPS;
    dress(this.scrubber, { max: String(stops || 1n), 'aria-valuetext': `${figure(at)} of ${figure(length)}` });
    // Rounding up lands on the very stop that a scrub came from.
    this.scrubber.value = String(length && (at * stops + length - 1n) / length);
    this.counter.value = figure(at);
    this.counter.style.width = `${figure(length).length + 1}ch`;
    find(this.host, '.total').textContent = `of ${this.#isReady ? figure(length) : '…'}`;
    if (this.#isReady) this.#shown = this.onShow(at, this.#milliseconds);
  }
}
