// Work: someone gives a name, plays the puzzles of a link in order, and saves the log.

/** @import { Seat } from '../parts/table.js' */
/** @import { Store } from '../state/store.js' */
/** @import { Puzzle, View } from '../types.js' */
/** @import { Work } from '../work/link.js' */
/** @import { Sitting } from '../work/sitting.js' */
import { button, find, findAs, html, onClicks, reveal, saveCsv, say, stamp } from '../dom.js';
import { listPuzzles } from '../library.js';
import { AIDS, Table } from '../parts/table.js';
import { pageAddress } from '../state/address.js';
import { retrying } from '../tasks.js';
import { counted } from '../words.js';
import { logOf, recorded } from '../work/sitting.js';

/** @type {View} */
export function work(root, store, signal) {
  store.follow((state) => [pageAddress(state)], (state, own) => {
    root.replaceChildren(html('p', { class: 'card' }, 'Opening the work…'));
    void retrying(async () => new Desk(root, store, await puzzlesOf(state.work, own)).open(own), (message) => say(find(root, 'p'), message, 'bad'), own);
  }, signal);
}

/**
 * @param {Work} given
 * @param {AbortSignal} signal
 */
async function puzzlesOf({ puzzles, count, hidden }, signal) {
  if (count !== String(puzzles.length) || puzzles.length === 0) throw new Error('this link was cut short or changed; ask for the whole of it');
  const unknown = hidden.find((aid) => !AIDS.includes(aid));
  if (unknown) throw new Error(`this link hides "${unknown}", which is none of ${AIDS.join(', ')}`);
  return listPuzzles(puzzles.map((fields) => JSON.stringify(fields)).join('\n'), signal).catch((error) => {
    error.message = error.message.replace(/^line/, 'puzzle');
    throw error;
  });
}

class Desk {
  /**
   * @param {HTMLElement} root
   * @param {Store} store
   * @param {Puzzle[]} puzzles
   */
  constructor(root, store, puzzles) {
    this.root = root;
    this.store = store;
    this.puzzles = puzzles;
    this.work = store.state.work;
    this.link = pageAddress(store.state);
  }

  /** @param {AbortSignal} signal */
  open(signal) {
    this.store.follow(() => [this.#sitting?.began, this.#sitting?.at], (_, own) => {
      const sitting = this.#sitting;
      if (!sitting) this.#welcome();
      else if (sitting.at < this.puzzles.length) this.#play(sitting, own);
      else this.#finish(sitting);
      scrollTo(0, 0);
    }, signal);
  }

  /** @returns {Sitting | undefined} */
  get #sitting() {
    const { sittings, sitting } = this.store.state;
    return sittings[sitting]?.link === this.link ? sittings[sitting] : undefined;
  }

  /** @param {Sitting} sitting */
  #keep(sitting) {
    this.store.set({ sitting: String(sitting.began), sittings: { ...this.store.state.sittings, [sitting.began]: sitting } });
  }

  #welcome() {
    const { root, link, puzzles: { length } } = this;
    stamp(root, 'welcome');
    find(root, 'h2').textContent = this.work.title || 'Set work';
    say(find(root, '.task'), `You will play ${counted(length, 'Tower of Hanoi puzzle')}, in order.`);
    const name = findAs(root, '[name=name]', HTMLInputElement);
    find(root, 'form').addEventListener('submit', (event) => {
      event.preventDefault();
      if (name.value.trim()) this.#keep({ link, name: name.value.trim(), began: Date.now(), at: 0, trials: [] });
      else say(find(root, '.problem'), 'Give your name, or the code that you were given.');
    });
    const earlier = Object.values(this.store.state.sittings).filter((sitting) => sitting.link === link);
    find(root, '.earlier').append(...earlier.map(({ name: who, began, at }) =>
      button(() => this.store.set({ sitting: String(began) }), {}, `Go on as ${who} (${at < length ? `puzzle ${at + 1} of ${length}` : 'finished'})`)));
    if (earlier.length === 0) name.focus();
  }

  /**
   * @param {Sitting} sitting
   * @param {AbortSignal} signal
   */
  #play(sitting, signal) {
    const [{ root, store }, { at, name }] = [this, sitting];
    const [puzzle, now] = [this.puzzles[at], () => this.#sitting ?? sitting];
    stamp(root, 'trial');
    find(root, 'h2').textContent = `Puzzle ${at + 1} of ${this.puzzles.length}`;
    find(root, '.who').textContent = `${name}: ${puzzle.description}`;
    /** @type {Seat} */
    const seat = {
      puzzle: () => puzzle,
      game: () => now().trials[at]?.game,
      save: (game, deed) => this.#keep(recorded(now(), game, deed)),
      // The clock runs on, and Redo is the way back.
      reset: (game) => ({ ...game, made: 0 }),
      hidden: this.work.hidden,
      endsAtGoal: true,
    };
    new Table(find(root, '.game'), store, seat, signal).open();

    const inTurn = (/** @type {() => unknown} */ action) => () => store.inTurn(action, signal);
    const next = button(inTurn(() => this.#keep({ ...now(), at: at + 1 })), { class: 'primary next' }, at + 1 < this.puzzles.length ? 'Next puzzle' : 'Finish');
    find(root, '.actions').before(next);
    onClicks(root, {
      '.skip': inTurn(() => confirm('Skip this puzzle? You cannot come back to it.') && this.#keep({ ...recorded(now(), now().trials[at].game, { event: 'skip' }), at: at + 1 })),
      '.save': inTurn(() => this.#save(now())),
      '.leave': inTurn(() => store.set({ sitting: '' })),
    });
    find(root, 'h2').focus({ preventScroll: true });
    const isSolved = ({ turns, made } = now().trials[at].game) => turns[made].isSolved;
    store.follow(() => [isSolved()], () => {
      next.hidden = !isSolved();
      find(root, '.skip').hidden = find(root, '.actions').hidden = isSolved();
      if (!isSolved()) return;
      next.focus({ preventScroll: true });
      reveal(next);
    }, signal);
  }

  /** @param {Sitting} sitting */
  #finish(sitting) {
    const { root, store } = this;
    stamp(root, 'finish');
    const games = sitting.trials.map(({ game: { turns, made } }) => ({ made, isSolved: turns[made].isSolved }));
    find(root, 'h2').textContent = `${sitting.name}, you solved ${games.filter(({ isSolved }) => isSolved).length} of ${games.length}`;
    find(root, '.results').append(...games.map(({ made, isSolved }) => html('li', {}, isSolved ? `Solved in ${counted(made, 'move')}` : 'Skipped')));
    onClicks(root, {
      '.save': () => say(find(root, '.saved'), `Hand in the file ${this.#save(sitting)}, which is among your downloads.`, 'good'),
      '.leave': () => store.set({ sitting: '' }),
      '.forget': () => {
        const { [sitting.began]: _, ...sittings } = store.state.sittings;
        if (confirm('Remove your results from this browser? Only a file that you have saved will remain.')) store.set({ sittings });
      },
    });
    find(root, 'h2').focus({ preventScroll: true });
  }

  /**
   * @param {Sitting} sitting
   * @returns The file's name.
   */
  #save(sitting) {
    const name = `${`${this.work.title || 'hanoi'} ${sitting.name}`.replace(/[^\p{L}\p{M}\p{N}]+/gu, '-').replace(/^-|-$/g, '').slice(0, 60)}.csv`;
    saveCsv(name, logOf(sitting, this.puzzles, this.work.title));
    return name;
  }
}
