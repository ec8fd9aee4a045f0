// Practice: edit a solution, and run it on one input or against the library.
// The code comes from the presets, the editor and this browser's storage, and never from a link.

/** @import { Store } from '../state/store.js' */
/** @import { Puzzle, View } from '../types.js' */
/** @import { Trial } from './judge.js' */
import { find, findAs, onClicks, reveal, say } from '../dom.js';
import { ask } from '../library.js';
import { Player } from '../parts/player.js';
import { Latest, reporting } from '../tasks.js';
import { counted, figure } from '../words.js';
import { MOST_EXHAUSTED, MOST_TESTED, distancesOf, fieldsOf, isRight, judge, listed } from './judge.js';
import { TRAPS } from './programs.js';
import { outcomeWords, runOnce } from './sandbox.js';
import { programOf, setUpWriting } from './writing.js';

/** A plain search holds about a million positions here, which takes it a good part of the time limit. */
const MOST_DISKS = 10;

/** @type {View} */
export function practice(root, store, signal) {
  store.follow(({ trap }) => [trap], ({ trap, practice: { preset } }) => {
    if (!Object.hasOwn(TRAPS, trap) || trap === preset) return;
    store.set({ practice: { preset: trap, start: listed(TRAPS[trap].input.start), goal: listed(TRAPS[trap].input.goal) } });
  }, signal);
  const bench = new Bench(root, store, signal);
  setUpWriting(root, store, () => bench.testAll(), signal);
  for (const name of /** @type {const} */ (['start', 'goal'])) {
    const field = findAs(root, `[name=${name}]`, HTMLInputElement);
    field.addEventListener('input', () => store.set({ practice: { ...store.state.practice, [name]: field.value } }));
    store.follow((state) => [state.practice[name]], (state) => (field.value = state.practice[name]), signal);
  }
  find(root, 'form').addEventListener('submit', (event) => {
    event.preventDefault();
    bench.runOne();
  });
  onClicks(root, { '.test': () => bench.testAll(), '.stop': () => bench.clear('Stopped.') });
  // A result is about the code that ran, and about no other.
  store.follow(() => [programOf(store).preset, programOf(store).code], () => bench.clear(''), signal);
}

class Bench {
  /**
   * @param {HTMLElement} root
   * @param {Store} store
   * @param {AbortSignal} signal
   */
  constructor(root, store, signal) {
    this.store = store;
    this.running = new Latest(signal);
    this.result = find(root, '.result');
    this.printed = find(root, '.printed');
    this.stop = find(root, '.stop');
    this.stage = find(root, '.solution');
    this.player = new Player(find(root, '.replay'), store, signal);
  }

  /** @param {string} words */
  clear(words) {
    this.running.stop();
    this.player.replay.transport.clear();
    say(this.result, words);
    this.printed.replaceChildren();
    this.stop.hidden = this.stage.hidden = true;
  }

  runOne() {
    this.#run(async (signal) => {
      const [{ start, goal }, { code, rules }] = [this.store.state.practice, programOf(this.store)];
      const input = inputOf(await ask('pose', { pegs: '4', rules, from: start, to: goal }, signal));
      const [distance] = await distancesOf([input], rules, signal);
      const outcome = await runOnce(code, input, signal, (line) => this.printed.append(`${line}\n`));
      await this.#open({ input, outcome, distance }, '', signal);
    });
  }

  testAll() {
    this.#run(async (signal) => {
      const { code, rules } = programOf(this.store);
      const { passed, failure } = await judge(code, rules, (disks) => say(this.result, `Testing ${counted(disks, 'disk')}…`), signal);
      if (!failure) {
        return say(this.result, `All ${figure(passed)} inputs agree with the library: every one of up to ${MOST_EXHAUSTED} disks, and a sample up to ${MOST_TESTED}.`, 'good');
      }
      this.store.set({ practice: { ...this.store.state.practice, start: listed(failure.input.start), goal: listed(failure.input.goal) } });
      await this.#open(failure, `First failure, after ${counted(passed, 'right answer')}. `, signal);
    });
  }

  /** @param {(signal: AbortSignal) => Promise<void>} task */
  async #run(task) {
    this.clear('Running…');
    const signal = this.running.start();
    this.stop.hidden = false;
    reveal(this.stop, this.result);
    await reporting(task(signal), (message) => say(this.result, message, 'bad'));
    if (signal.aborted) return;
    this.stop.hidden = true;
    reveal(this.stage, this.printed, this.result);
  }

  /**
   * Says how the trial went, and opens its input on the board with the library's solution.
   * @param {Trial} trial
   * @param {string} preface
   * @param {AbortSignal} signal
   */
  async #open(trial, preface, signal) {
    const { input, outcome, distance } = trial;
    const puzzle = await ask('pose', fieldsOf(input, programOf(this.store).rules), signal);
    const truth = isRight(trial) ? ', which is right' : `; the answer is ${distance}`;
    say(this.result, `${preface}\`solve(${listed(input.start)}, ${listed(input.goal)})\` ${outcomeWords(outcome)}${truth}.`, isRight(trial) ? 'good' : 'bad');
    this.stage.hidden = false;
    this.store.set({ step: 0n });
    await this.player.show(puzzle, signal);
  }
}

/** @param {Puzzle} puzzle */
function inputOf({ start, goal }) {
  if (!goal) throw new Error('the goal must give a peg for every disk');
  if (start.length > MOST_DISKS) throw new Error(`the practice takes up to ${MOST_DISKS} disks`);
  return { start: start.map((peg) => peg + 1), goal: goal.map((peg) => peg + 1) };
}
