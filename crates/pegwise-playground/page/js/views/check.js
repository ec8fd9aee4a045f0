// Check: the library's verdict on an attempt, and a replay that jumps to what went wrong.

/** @import { Store } from '../state/store.js' */
/** @import { Puzzle, Verdict, View } from '../types.js' */
import { button, find, findAs, html, onClicks, prose, reveal, say, stamp } from '../dom.js';
import { ask } from '../library.js';
import { stretchOf } from '../moves.js';
import { Marker } from '../parts/marker.js';
import { withFallback } from '../parts/progress.js';
import { Replay } from '../parts/replay.js';
import { csv } from '../state/game.js';
import { Latest, pause, retrying } from '../tasks.js';
import { figure, moveWords, sentence } from '../words.js';

/** A verdict is renewed once the typing has paused this long. */
const LULL = 400;
const FIELDS = /** @type {const} */ (['text', 'peg_names', 'disk_names']);

/** @type {View} */
export function check(root, store, signal) {
  stamp(root, 'check');
  const desk = new Desk(root, store, signal);
  const fields = FIELDS.map((name) => ({ name, field: /** @type {HTMLInputElement} */ (find(root, `[name=${name}]`)) }));
  const remark = find(root, '.remark');
  const change = (/** @type {object} */ changes) => store.set({ attempt: { ...store.state.attempt, ...changes }, step: 0n });
  /** A verdict scrolls to what it marks, but not away from someone who is typing. */
  let isTyping = false;
  for (const { name, field } of fields) {
    field.addEventListener('input', (event) => {
      isTyping = !(event instanceof InputEvent && event.inputType.startsWith('insertFrom'));
      change({ [name]: field.value, isGame: store.state.attempt.isGame && name !== 'text' });
      isTyping = false;
    });
  }
  find(root, 'form').addEventListener('submit', (event) => {
    event.preventDefault();
    store.inTurn(() => desk.judge(0, true), signal);
  });
  onClicks(root, {
    '.my-game': () => store.inTurn(() => {
      const [game, { text, isGame, replaced }] = [store.state.games[store.puzzle.key], store.state.attempt];
      if (game?.made) change({ text: csv(game, store.puzzle), isGame: true, replaced: (!isGame && text) || replaced });
      else say(remark, 'You have made no moves on this puzzle in Play.');
    }, signal),
    '.bring-back'() {
      const { text, isGame, replaced } = store.state.attempt;
      change({ text: replaced, isGame: false, replaced: isGame ? '' : text });
    },
  });
  root.querySelector('details')?.toggleAttribute('open', Boolean(store.state.attempt.peg_names || store.state.attempt.disk_names));
  store.follow(({ puzzle, attempt }) => [puzzle, attempt], ({ attempt }) => {
    for (const { name, field } of fields) if (field.value !== attempt[name]) field.value = attempt[name];
    find(root, '.bring-back').hidden = !attempt.replaced;
    say(remark, '');
    if (attempt.text) desk.judge(LULL, !isTyping);
    else desk.clear();
  }, signal);
}

class Desk {
  /**
   * @param {HTMLElement} root
   * @param {Store} store
   * @param {AbortSignal} signal
   */
  constructor(root, store, signal) {
    this.store = store;
    this.checking = new Latest(signal);
    this.findings = find(root, '.findings');
    this.invitation = [...this.findings.childNodes];
    this.status = find(root, '.status');
    this.stage = find(root, '.replay');
    this.replay = new Replay(this.stage, store, signal);
    this.marker = new Marker(findAs(root, 'textarea', HTMLTextAreaElement));
  }

  clear() {
    this.checking.stop();
    this.findings.replaceChildren(...this.invitation);
    this.marker.clear();
    this.replay.clear(this.store.puzzle);
    this.stage.hidden = true;
  }

  /**
   * @param {number} delay
   * @param {boolean} scrolls
   */
  judge(delay, scrolls) {
    this.clear();
    const [{ puzzle }, signal] = [this.store, this.checking.start()];
    const { text, peg_names, disk_names } = this.store.state.attempt;
    const details = { text, peg_names: listed(peg_names), disk_names: listed(disk_names) };
    let hasVerdict = false;
    const verdict = (/** @type {boolean} */ without_search) => async (/** @type {AbortSignal} */ own) => {
      this.#present(puzzle, await ask('check', puzzle.fields, own, { ...details, without_search }), without_search);
      hasVerdict = true;
      if (!scrolls) return;
      this.marker.reveal('bad');
      // Only the button asks at once, and only it moves the page.
      if (delay === 0) reveal(this.findings, this.marker.area, find(this.findings, '.headline'));
    };
    void retrying(async () => {
      if (!hasVerdict) this.findings.replaceChildren(html('p', { class: 'note' }, 'Checking…'));
      await pause(delay, signal);
      await withFallback(this.status, puzzle, verdict(false), verdict(true), signal);
    }, (message) => {
      if (hasVerdict) this.findings.append(html('p', { class: 'note' }, message));
      else this.findings.replaceChildren(html('p', { class: 'bad' }, ...prose(message)));
    }, signal);
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Verdict} verdict
   * @param {boolean} isPartial Whether the figures that need a search are still to come.
   */
  #present(puzzle, verdict, isPartial) {
    const { illegal, moves, first_detour: detour, solved, doubtful, span, warnings } = verdict;
    const jump = (/** @type {string} */ label, /** @type {number} */ number) => button(() => {
      this.replay.transport.jump(BigInt(number));
      reveal(this.stage);
    }, {}, `${label}: move ${figure(number)}`);
    const tone = solved && verdict.excess === 0 && !doubtful ? 'good' : solved || doubtful ? 'warn' : 'bad';
    const doubt = 'Compare the moves below with what was written.';
    this.findings.replaceChildren(
      html('p', { class: `headline ${tone}${isPartial ? ' partial' : ''}` }, verdict.headline),
      ...(doubtful ? [html('p', { class: 'doubt warn' }, doubt)] : []),
      ...(illegal ? [html('p', { class: 'illegal' }, illegal.line ? `Line ${illegal.line}: ` : '', html('q', {}, illegal.written), html('br'), sentence(illegal.why))] : []),
      html('div', { class: 'row' },
        ...(detour ? [jump('First detour', detour)] : []),
        ...(illegal ? [jump('First illegal move', moves.length + 1)] : [])),
      ...(span ? [html('p', { class: 'note span' }, `The answer was read from ${linesWords(span)}.`)] : []),
      ...warnings.map((warning) => html('p', { class: 'note warn' }, ...prose(sentence(warning)))),
    );
    if (span) this.marker.mark(span, { warn: verdict.detour_bytes, bad: illegal?.bytes });
    this.stage.hidden = verdict.length === 0;
    this.#replay(puzzle, verdict);
  }

  /**
   * @param {Puzzle} puzzle
   * @param {Verdict} verdict
   */
  #replay(puzzle, { illegal, moves, first_detour: detour, better }) {
    const { board, message } = this.replay;
    this.replay.run(puzzle, {
      length: BigInt(moves.length),
      illegal: illegal?.written,
      load: async (skip) => stretchOf(puzzle.start, moves, skip),
      mark(number) {
        if (number > moves.length) return { text: 'illegal', tone: 'bad' };
        return Number(number) === detour ? { text: 'first detour', tone: 'warn' } : undefined;
      },
      onShow: (at) => {
        if (Number(at) === detour) {
          const advice = better.length > 0 ? ` Better: ${moveWords(puzzle, better[0])}.` : '';
          board.point([moves[detour - 1]], 'warn');
          say(message, `Move ${figure(at)}, ${moveWords(puzzle, moves[detour - 1])}, is a detour.${advice}`, 'warn');
          this.marker.reveal('warn');
        } else if (illegal && at > moves.length) {
          board.point(illegal.pegs ? [{ from: illegal.pegs[0], to: illegal.pegs[1] }] : [], 'bad');
          say(message, `Move ${figure(at)} is illegal: ${illegal.why}.`, 'bad');
          this.marker.reveal('bad');
        }
      },
    });
  }
}

/** @param {{first_line: number, last_line: number}} span */
function linesWords({ first_line: first, last_line: last }) {
  return first === last ? `line ${figure(first)}` : `lines ${figure(first)}–${figure(last)}`;
}

/** @param {string} names */
function listed(names) {
  return names.trim() === '' ? [] : names.split(',').map((name) => name.trim());
}
