// The form that poses the puzzle. It shows what the library understood, or the draft that it refused.

/** @import { Puzzle } from './types.js' */
/** @import { Store } from './state/store.js' */
import { dress, find, findAs, onClicks, say } from './dom.js';
import { Board } from './parts/board.js';
import { Grip } from './parts/grip.js';
import { edit, poseDraft, rearrange } from './state/posing.js';
import { randomPosition } from './state/reshape.js';
import { onNextAction } from './tasks.js';

const TEXTS = ['disks', 'pegs', 'from', 'to', 'rules', 'costs'];
const TICKS = ['zero_based', 'largest_first'];
const LAYOUTS = ['classic', 'line', 'ring', 'cycle', 'star'];
/** A press that opens a menu has no release. */
const LONGEST_CLICK = 500;

/**
 * @param {HTMLElement} root
 * @param {Store} store
 */
export function setUp(root, store) {
  root.toggleAttribute('open', matchMedia('(min-width: 761px) and (min-height: 501px)').matches);
  setUpFields(root, store);
  setUpArranging(root, store);
  store.follow(({ puzzle, problem, notice }) => [puzzle, problem, notice], ({ puzzle, problem, notice }) => {
    find(root, '.description').textContent = puzzle?.description ?? 'Puzzle';
    say(find(root, '.problem'), problem);
    say(find(root, '.notice'), notice);
    if (problem) root.toggleAttribute('open', true);
  });
  store.follow(({ draft }) => [draft], ({ problem, isOutage }, signal) => {
    if (problem && isOutage) onNextAction(() => store.inTurn(async () => store.set(await poseDraft(store.state)), signal), signal);
  });
}

/**
 * @param {HTMLElement} root
 * @param {Store} store
 */
function setUpFields(root, store) {
  const input = (/** @type {string} */ name) => findAs(root, `[name=${name}]`, HTMLInputElement);
  const layout = findAs(root, '[name=layout]', HTMLSelectElement);
  /** Fields whose text the library has yet to read. A redraw leaves them alone. */
  const unread = new Set();
  const endOfClick = watchClicks();
  root.addEventListener('input', ({ target }) => unread.add(target));
  root.addEventListener('change', ({ target }) => {
    const clicked = endOfClick();
    const [name, text] = target instanceof HTMLInputElement ? [target.name, valueOf(target)] : ['rules', layout.value];
    store.inTurn(async () => {
      const isListing = target === layout && text === 'listed';
      const changes = await edit(store.state, name, isListing ? ring(store.state.puzzle) : text);
      if (!(target instanceof HTMLInputElement && target.type === 'checkbox')) await clicked;
      if (!(target instanceof HTMLInputElement) || valueOf(target) === text) unread.delete(target);
      store.set(changes);
    });
  });
  // Text that was typed and taken back again brings no change event.
  root.addEventListener('focusout', ({ target }) => store.inTurn(() => unread.delete(target)));
  store.follow(({ puzzle, draft }) => [puzzle, draft], ({ puzzle, draft }) => {
    const fields = { ...puzzle?.fields, ...draft };
    for (const field of [...TEXTS, ...TICKS].map(input).filter((each) => !unread.has(each))) {
      const text = fields[field.name] ?? '';
      if (field.type === 'checkbox') field.checked = text === 'true';
      else if (field.value !== text) field.value = text;
    }
    const rules = fields.rules || 'classic';
    layout.value = LAYOUTS.includes(rules) ? rules : 'listed';
    find(root, '.listed').hidden = LAYOUTS.includes(rules);
  });
}

/** @param {HTMLInputElement} field */
function valueOf(field) {
  if (field.type === 'checkbox') return field.checked ? 'true' : '';
  return field.value.trim();
}

/**
 * A list of moves to begin editing from.
 * @param {Puzzle | undefined} puzzle
 */
function ring(puzzle) {
  return (puzzle?.names ?? ['1', '2']).map((peg, index, names) => `${peg}>${names[(index + 1) % names.length]}`).join(',');
}

/**
 * Pressing a button commits the field being typed in. If the new puzzle were drawn at once, the
 * button might move from under the pointer before its release. A board captures the pointer instead.
 * @returns {() => Promise<unknown>} Resolves when the click under way, if any, is over.
 */
function watchClicks() {
  /** @type {Promise<unknown>} */
  let click = Promise.resolve();
  addEventListener('mousedown', ({ target }) => {
    if (target instanceof Element && target.closest('.pegs, select')) return;
    click = new Promise((resolve) => {
      addEventListener('click', () => setTimeout(resolve), { once: true });
      setTimeout(resolve, LONGEST_CLICK);
    });
  });
  return () => click;
}

/**
 * @param {HTMLElement} root
 * @param {Store} store
 */
function setUpArranging(root, store) {
  const panel = find(root, '.arranging');
  for (const end of ['from', 'to']) {
    const shown = (/** @type {Puzzle} */ { start, goal }) => (end === 'to' && goal) || start;
    const place = async (/** @type {(puzzle: Puzzle) => number[]} */ arrange) => store.set(await rearrange(store.state, end, arrange));
    const board = new Board(find(root, `.board[data-end=${end}]`));
    const grip = Grip.arranging(board, store, (disk, peg) => place((puzzle) => shown(puzzle).with(disk - 1, peg)));
    store.follow(({ puzzle, draft }) => [puzzle, draft], ({ puzzle }) => {
      if (puzzle) board.pose({ ...puzzle, goal: null }, shown(puzzle));
    });
    onClicks(root, {
      [`.random[data-end=${end}]`]: () => store.inTurn(() => place(randomPosition)),
    });
    // The digits belong to the game below, unless this board has the focus.
    board.host.addEventListener('keydown', (event) => {
      event.stopPropagation();
      if (!event.ctrlKey && !event.metaKey && !event.altKey) grip.keys()[event.key.toLowerCase()]?.();
    });
  }
  onClicks(root, { '.more': () => dress(find(root, '.more'), { 'aria-expanded': !panel.toggleAttribute('hidden') }) });
}
