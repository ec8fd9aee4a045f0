// Taking a disk and putting it down, by drag, tap or keyboard.

/** @import { Store } from '../state/store.js' */
/** @import { Board } from './board.js' */
/** @typedef {{disk: number | undefined, from: number}} Hand */
/** @typedef {{began: PointerEvent, peg: number, disk: number | undefined, isFirm: boolean, isDrag: boolean, hasTaken: boolean}} Press
 *   A press that is not firm may yet turn out to scroll the page. */
import { dress, html } from '../dom.js';

/** A pointer that strays fewer pixels than this is tapping. */
const SLACK = 20;

export class Grip {
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  /** @type {Hand | undefined} */
  #hand;
  /** @type {Press | undefined} */
  #press;

  /**
   * For posing a puzzle: any disk may be taken, and may go anywhere.
   * @param {Board} board
   * @param {Store} store
   * @param {(disk: number, peg: number) => Promise<void>} onDrop
   */
  static arranging(board, store, onDrop) {
    return new Grip(board, store, {
      reachesUnder: true,
      async onDrop({ disk }, to) {
        if (disk) await onDrop(disk, to);
      },
    });
  }

  /**
   * @param {Board} board
   * @param {Store} store
   * @param {object} options
   * @param {(hand: Hand, to: number) => Promise<void>} options.onDrop
   * @param {() => void} [options.onTouch]
   * @param {() => boolean} [options.isFrozen]
   * @param {boolean} [options.reachesUnder]
   */
  constructor(board, store, options) {
    this.board = board;
    this.options = options;
    this.inTurn = (/** @type {() => unknown} */ action) => store.inTurn(action, board.signal);
    board.onPose = () => this.#fitButtons();
    board.pegs.addEventListener('pointerdown', (event) => this.#pressed(event));
    board.pegs.addEventListener('pointermove', (event) => this.#moved(event));
    board.pegs.addEventListener('pointerup', (event) => this.#released(event));
    board.pegs.addEventListener('pointercancel', () => this.#cancel());
    board.pegs.addEventListener('touchmove', (event) => this.#press?.isFirm && event.cancelable && event.preventDefault(), { passive: false });
  }

  /**
   * Each peg is on the key of its last digit, so the tenth is on 0.
   * @returns {Record<string, () => void>}
   */
  keys() {
    const chooseBy = (/** @type {string} */ digit) => () => this.inTurn(() => {
      const peg = this.board.puzzle.names.findIndex((name) => name.endsWith(digit));
      return peg >= 0 && this.#choose(peg);
    });
    return { escape: () => this.#cancel(), ...Object.fromEntries([...'0123456789'].map((digit) => [digit, chooseBy(digit)])) };
  }

  putBack() {
    if (this.#hand) this.board.show(this.board.position, 150);
    this.#setHand(undefined);
  }

  #cancel() {
    this.#press = undefined;
    this.inTurn(() => this.putBack());
  }

  /** The buttons that can stay do, and so keep the focus. */
  #fitButtons() {
    const { names } = this.board.puzzle;
    for (const spare of this.#buttons.splice(names.length)) spare.remove();
    names.forEach((name, peg) => dress(this.#buttons[peg] ??= this.#addButton(peg), { 'aria-label': `Peg ${name}` }));
    this.#setHand(undefined);
  }

  /** @param {number} peg */
  #addButton(peg) {
    const made = html('button', { type: 'button' });
    // A click with no count comes from a keyboard or a screen reader.
    made.addEventListener('click', ({ detail }) => detail === 0 && this.inTurn(() => this.#choose(peg)));
    made.addEventListener('keydown', ({ key }) => {
      if (key === 'ArrowLeft' || key === 'ArrowRight') this.#buttons[peg + (key === 'ArrowLeft' ? -1 : 1)]?.focus();
    });
    return this.board.pegs.appendChild(made);
  }

  /** @param {Hand | undefined} hand */
  #setHand(hand) {
    this.#hand = hand;
    this.#buttons.forEach((each, peg) => dress(each, { 'aria-pressed': peg === hand?.from }));
  }

  /**
   * Takes a disk from this peg, or puts the one in hand on it. While arranging, choosing one peg
   * again takes the next disk down, which may be too thin for a finger.
   * @param {number} peg
   */
  #choose(peg) {
    if (!this.#hand) return this.#take(peg);
    const stack = this.board.stack(peg);
    const beneath = this.options.reachesUnder && stack[stack.indexOf(this.#hand.disk ?? 0) - 1];
    return beneath ? this.#take(peg, beneath) : this.#drop(peg);
  }

  /**
   * @param {number} from
   * @param {number} [wanted]
   */
  async #take(from, wanted) {
    if (this.options.isFrozen?.()) return;
    this.putBack();
    this.options.onTouch?.();
    const stack = this.board.stack(from);
    const disk = stack.find((each) => each === wanted) ?? stack.at(-1);
    // Any move from an empty peg gets the library to say what is wrong with it.
    if (!disk) return this.options.onDrop({ disk, from }, (from + 1) % this.#buttons.length);
    this.#setHand({ disk, from });
    this.#hold();
  }

  /**
   * In a game a buried disk stays where it is, and the library says why when it is let go.
   * @param {PointerEvent} [pointer]
   */
  #hold(pointer) {
    const { disk, from = 0 } = this.#hand ?? {};
    if (disk && (this.options.reachesUnder || disk === this.board.stack(from).at(-1))) this.board.hold(disk, pointer);
  }

  /** @param {number} to */
  async #drop(to) {
    const hand = this.#hand;
    if (!hand || hand.from === to || to >= this.#buttons.length) return this.putBack();
    this.#setHand(undefined);
    await this.options.onDrop(hand, to);
  }

  /** @param {PointerEvent} began */
  #pressed(began) {
    if (began.button !== 0 || !began.isPrimary) return;
    // This commits the field, so that its puzzle is posed before the disk is taken.
    if (document.activeElement instanceof HTMLInputElement) document.activeElement.blur();
    const { peg, disk, isOnDisk } = this.board.under(began);
    const isBuried = !this.options.reachesUnder && isOnDisk && !this.board.hasThinDisks && disk !== this.board.stack(peg).at(-1);
    const isFirm = began.pointerType !== 'touch' || (isOnDisk && !isBuried);
    const press = { began, peg, disk: this.options.reachesUnder || isBuried ? disk : undefined, isFirm, isDrag: false, hasTaken: false };
    this.#press = press;
    this.board.pegs.setPointerCapture(began.pointerId);
    // With a disk in hand, this may be the tap that puts it down or the start of a new drag. A tap
    // on a buried disk is a tap on its peg.
    if (isFirm && !isBuried) this.inTurn(() => this.#hand || this.#takeFor(press));
  }

  /** @param {Press} press */
  async #takeFor(press) {
    if (press.hasTaken) return;
    press.hasTaken = true;
    await this.#take(press.peg, press.disk);
  }

  /** @param {PointerEvent} event */
  #moved(event) {
    const press = this.#press;
    if (press?.began.pointerId !== event.pointerId) return;
    const [across, down] = [event.clientX - press.began.clientX, event.clientY - press.began.clientY];
    if (!press.isDrag && Math.hypot(across, press.isFirm ? down : 0) > SLACK) {
      press.isDrag = true;
      this.inTurn(() => this.#takeFor(press));
    }
    if (press.isDrag && press.hasTaken) this.#hold(event);
  }

  /** @param {PointerEvent} event */
  #released(event) {
    const press = this.#press;
    if (press?.began.pointerId !== event.pointerId) return;
    this.#moved(event);
    this.#press = undefined;
    const { peg, isNear } = this.board.under(event);
    this.inTurn(() => {
      if (press.isDrag) return isNear ? this.#drop(peg) : this.putBack();
      if (press.hasTaken) return undefined;
      return this.options.reachesUnder && !this.#hand ? this.#takeFor(press) : this.#choose(press.peg);
    });
  }
}
