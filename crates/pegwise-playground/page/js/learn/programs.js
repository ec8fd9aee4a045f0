// The lesson's programs, and the usual traps. A trap is a right program with one passage replaced,
// so the lesson's side-by-side code and the practice's presets cannot drift apart.

/**
 * @typedef {object} Program
 * @property {string} name
 * @property {string} code
 * @property {string} rules As the library names them.
 *
 * @typedef {{start: number[], goal: number[]}} Input Pegs from 1, smallest disk first.
 * @typedef {Program & {right: string, wrong: string, mended: string, input: Input}} Trap `input` tells it from `mended`.
 */

const TASK = `// The fewest moves from start to goal on four pegs.
// Each lists a peg, 1 to 4, for every disk, smallest first.
function solve(start, goal) {`;

const SOLVE = `${TASK}
  return search(encode(start), encode(goal), start.length);
}`;

const ENCODE = `// One base-4 digit for each disk.
// Disks count from 0 here, and so do pegs.
function encode(pegs) {
  let code = 0;
  pegs.forEach((peg, disk) => {
    code += (peg - 1) * 4 ** disk;
  });
  return code;
}`;

const TOPS = `// The peg of one disk: its digit of the code.
function pegOf(code, disk) {
  return (code >> (2 * disk)) & 3;
}

// The top disk of each peg. An empty peg takes any disk.
function tops(code, disks) {
  const top = Array(4).fill(Infinity);
  for (let disk = 0; disk < disks; disk++) {
    const peg = pegOf(code, disk);
    top[peg] = Math.min(top[peg], disk);
  }
  return top;
}`;

const NEIGHBOURS = `// Every position one move away.
function neighbours(code, disks) {
  const top = tops(code, disks);
  const found = [];
  for (let from = 0; from < 4; from++) {
    for (let to = 0; to < 4; to++) {
      if (top[from] >= top[to]) continue;
      found.push(code + (to - from) * 4 ** top[from]);
    }
  }
  return found;
}`;

const ONE_WAY_NEIGHBOURS = `// A disk may only go on to the next peg: 1, 2, 3, 4, 1.
function neighbours(code, disks, isBackward) {
  const top = tops(code, disks);
  const found = [];
  for (let from = 0; from < 4; from++) {
    const turn = isBackward ? 3 : 1;
    const to = (from + turn) % 4;
    if (top[from] >= top[to]) continue;
    found.push(code + (to - from) * 4 ** top[from]);
  }
  return found;
}`;

const BREADTH_FIRST = `function search(start, goal, disks) {
  const distance = new Map([[start, 0]]);
  const queue = [start];
  let front = 0;
  while (front < queue.length) {
    const code = queue[front++];
    if (code === goal) return distance.get(code);
    for (const next of neighbours(code, disks)) {
      if (distance.has(next)) continue;
      distance.set(next, distance.get(code) + 1);
      queue.push(next);
    }
  }
  return -1;
}`;

/** @param {string} neighbours The call that lists them. */
const fromBothEnds = (neighbours) => `function search(start, goal, disks) {
  if (start === goal) return 0;
  const side = (code) => ({ seen: new Set([code]), layer: [code] });
  const forward = side(start), backward = side(goal);
  for (let moves = 1; ; moves++) {
    // Grow the side with the smaller frontier by one layer.
    const isBackward = backward.layer.length < forward.layer.length;
    const [near, far] = isBackward ? [backward, forward] : [forward, backward];
    if (near.layer.length === 0) return -1;
    for (const code of near.layer.splice(0)) {
      for (const next of ${neighbours}) {
        if (far.seen.has(next)) return moves;
        if (near.seen.has(next)) continue;
        near.seen.add(next);
        near.layer.push(next);
      }
    }
  }
}`;

/**
 * The passages that the lesson quotes.
 * @type {Record<string, string>}
 */
export const PASSAGES = { encode: ENCODE, tops: TOPS, neighbours: NEIGHBOURS, solve: SOLVE, bfs: BREADTH_FIRST, middle: fromBothEnds('neighbours(code, disks)') };

/**
 * @param {string} name
 * @param {string} search
 * @returns {Program}
 */
function program(name, search, neighbours = NEIGHBOURS, rules = 'classic') {
  return { name, rules, code: `${[SOLVE, search, ENCODE, TOPS, neighbours].join('\n\n')}\n` };
}

const bfs = program('Breadth-first search', BREADTH_FIRST);
const middle = program('Meeting in the middle', PASSAGES.middle);
const oneWay = program('Meeting in the middle, with one-way moves', fromBothEnds('neighbours(code, disks, isBackward)'), ONE_WAY_NEIGHBOURS, 'cycle');

/**
 * @param {Program} base
 * @param {Pick<Trap, 'name' | 'right' | 'wrong' | 'input'>} change
 * @returns {Trap}
 */
function trap(base, change) {
  return { ...base, ...change, mended: base.code, code: base.code.replace(change.right, change.wrong) };
}

/** @type {Record<string, Trap>} */
export const TRAPS = {
  'largest-once': trap(bfs, {
    name: 'Moving the largest disk just once',
    input: { start: [2, 2, 1, 1], goal: [1, 1, 1, 2] },
    right: `    for (const next of neighbours(code, disks)) {
      if (distance.has(next)) continue;`,
    wrong: `    for (const next of neighbours(code, disks)) {
      const largest = (at) => pegOf(at, disks - 1);
      const pegs = [largest(code), largest(goal)];
      if (!pegs.includes(largest(next))) continue;
      if (distance.has(next)) continue;`,
  }),
  'pegs-from-one': trap(bfs, {
    name: 'Using pegs 1 to 4 as digits',
    input: { start: [1], goal: [4] },
    right: `  pegs.forEach((peg, disk) => {
    code += (peg - 1) * 4 ** disk;
  });`,
    wrong: `  pegs.forEach((peg, disk) => {
    code += peg * 4 ** disk;
  });`,
  }),
  'last-is-top': trap(bfs, {
    name: 'Taking the last disk seen as the top',
    input: { start: [1, 1], goal: [1, 2] },
    right: `  for (let disk = 0; disk < disks; disk++) {
    const peg = pegOf(code, disk);
    top[peg] = Math.min(top[peg], disk);
  }`,
    wrong: `  for (let disk = 0; disk < disks; disk++) {
    const peg = pegOf(code, disk);
    top[peg] = disk;
  }`,
  }),
  'no-visited-set': trap(bfs, {
    name: 'Keeping no visited set',
    input: { start: [1], goal: [2] },
    right: BREADTH_FIRST,
    wrong: `function search(start, goal, disks) {
  if (start === goal) return 0;
  let best = Infinity;
  for (const next of neighbours(start, disks)) {
    const rest = search(next, goal, disks);
    best = Math.min(best, rest + 1);
  }
  return best;
}`,
  }),
  'first-solution': trap(bfs, {
    name: 'Trusting the first solution of DFS',
    input: { start: [1, 1], goal: [2, 2] },
    right: `  while (front < queue.length) {
    const code = queue[front++];
    if (code === goal) return distance.get(code);`,
    wrong: `  while (front < queue.length) {
    const code = queue.pop();
    if (code === goal) return distance.get(code);`,
  }),
  'late-mark': trap(bfs, {
    name: 'Marking a position when it leaves the queue',
    input: { start: [1], goal: [3] },
    right: `  while (front < queue.length) {
    const code = queue[front++];
    if (code === goal) return distance.get(code);
    for (const next of neighbours(code, disks)) {
      if (distance.has(next)) continue;
      distance.set(next, distance.get(code) + 1);`,
    wrong: `  const done = new Set();
  while (front < queue.length) {
    const code = queue[front++];
    done.add(code);
    if (code === goal) return distance.get(code);
    for (const next of neighbours(code, disks)) {
      if (done.has(next)) continue;
      distance.set(next, distance.get(code) + 1);`,
  }),
  'forward-from-goal': trap(oneWay, {
    name: 'Searching back with forward moves',
    input: { start: [1, 1], goal: [2, 2] },
    right: `  for (let from = 0; from < 4; from++) {
    const turn = isBackward ? 3 : 1;
    const to = (from + turn) % 4;`,
    wrong: `  for (let from = 0; from < 4; from++) {
    const to = (from + 1) % 4;`,
  }),
};

/** @type {Record<string, Program>} */
export const SOLUTIONS = {
  bfs,
  middle,
  'one-way': oneWay,
  blank: { name: 'Your own, from nothing', rules: 'classic', code: `${TASK}\n  return 0;\n}\n` },
};

/**
 * The practice's presets. A learner's edits are stored under these names, so they never change.
 * @type {Record<string, Program>}
 */
export const PROGRAMS = { ...SOLUTIONS, ...TRAPS };
