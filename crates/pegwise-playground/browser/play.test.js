/** @import { Page } from 'playwright-core' */
import assert from 'node:assert/strict';
import { FIREFOX, drag, graded, hanoi, openView, press, reads, saved, scenario, shows, stopSearch, visit } from './harness.js';

const EXPORT = 'Export as CSV';

/**
 * Takes away the pause between the moves of a long auto-solve.
 * @param {Page} page
 */
function hurry(page) {
  return page.evaluate(() => {
    const wait = setTimeout;
    Object.assign(window, { setTimeout: (/** @type {() => void} */ action, /** @type {number} */ delay) => wait(action, delay === 150 ? 0 : delay) });
  });
}

scenario('moves by drag, click and key are made and judged', 'disks=3', async (page) => {
  await reads(page, '.left', '7');
  await drag(page, '.stage', 1, 3);
  await reads(page, '.review', 'That move was optimal.');
  await press(page, 'Peg 1');
  await press(page, 'Peg 2');
  await shows(page, [[3], [2], [1]]);
  await page.keyboard.type('31');
  await reads(page, '.review', 'That was a detour: it adds 1 move.');
  await reads(page, '.made', '3');
  await reads(page, '.left', '5');
  await press(page, 'Undo');
  await shows(page, [[3], [2], [1]]);
  await press(page, 'Redo');
  await shows(page, [[3, 1], [2], []]);
});

scenario('the keyboard alone plays', 'disks=1', async (page) => {
  await page.focus('.setup .more');
  for (const key of ['Tab', 'Enter', 'ArrowRight', 'ArrowRight', 'Space']) await page.keyboard.press(key);
  await reads(page, '.message', 'Solved in 1 move, the shortest way!');
});

scenario('an illegal move says why, and changes nothing', 'disks=3&rules=line', async (page) => {
  await page.keyboard.type('2');
  await reads(page, '.message.bad', /peg 2/i);
  await page.keyboard.type('13');
  await reads(page, '.message.bad', /rules/);
  await page.keyboard.type('1212');
  await reads(page, '.message.bad', /Disk 2 cannot go on the smaller disk 1/);
  await shows(page, [[3, 2], [1], []]);
  await reads(page, '.made', '1');
});

scenario('a hint at 12 disks on four pegs is the command’s', 'pegs=4&from=2,4,1,3,4,3,3,2,2,1,1,3&to=4', async (page) => {
  const hint = ['hint', '--pegs', '4', '--from', '241343322113', '--to', '4'];
  const moves = hanoi(hint).toLowerCase().trim().split('\n');
  await press(page, 'Hint');
  await reads(page, '.message', `Best: ${moves.join(', or ').replaceAll('or move', 'or')}.`);
  assert.equal(await page.locator('.stage .arrow').count(), moves.length);
});

scenario('reset during an animation, then solve', 'disks=3', async (page) => {
  await press(page, 'Solve from here');
  await page.waitForFunction(() => {
    const isFlying = [...document.querySelectorAll('.stage .disk')].some((disk) => disk.getAnimations().length > 0);
    if (isFlying) document.querySelector('.reset')?.dispatchEvent(new Event('click'));
    return isFlying;
  });
  await shows(page, [[3, 2, 1], [], []]);
  await reads(page, '.made', '0');
  await press(page, 'Solve from here');
  await reads(page, '.message', 'Solved in 7 moves, the shortest way!');
  await shows(page, [[], [], [3, 2, 1]]);
});

scenario('stop an auto-solve, move by hand, and solve again', 'disks=3', async (page) => {
  await press(page, 'Solve from here');
  await page.waitForFunction(() => {
    const isDue = document.querySelector('.made')?.textContent === '2';
    if (isDue) document.querySelector('.solve')?.dispatchEvent(new Event('click'));
    return isDue;
  });
  await shows(page, [[3], [2], [1]]);
  await drag(page, '.stage', 1, 1);
  await shows(page, [[3, 1], [2], []]);
  await press(page, 'Solve from here');
  await reads(page, '.message', 'Solved in 8 moves; the shortest is 7.');
  await shows(page, [[], [], [3, 2, 1]]);
});

scenario('a count that is only presumed says so', 'disks=21&pegs=5', async (page) => {
  await reads(page, '.left', '127');
  await reads(page, '.proof', /not proved/);
  await press(page, 'Hint');
  await reads(page, '.message', /^Presumed best/);
});

scenario('a long search holds up neither moves nor the next puzzle', `pegs=6&from=${'123456'.repeat(5)}&to=${'654321'.repeat(5)}`, async (page) => {
  await press(page, 'Hint');
  await page.keyboard.type('12');
  await reads(page, '.message', 'Moved disk 1 from peg 1 to peg 2.');
  await reads(page, '.left', /^[…≤]/);
  await visit(page, 'disks=5');
  await reads(page, '.left', '31');
});

scenario('a finished game is set beside the shortest or the cheapest', 'disks=3', async (page) => {
  await page.keyboard.type('1312311213212313');
  await reads(page, '.message.warn', 'Solved in 8 moves; the shortest is 7.');
  await reads(page, '.review', '');
  await visit(page, 'disks=1&costs=0 1 9; 1 0 1; 9 1 0');
  await reads(page, '.left', '2');
  await page.keyboard.type('13');
  await reads(page, '.message.warn', 'Solved in 1 move at a cost of 9; the cheapest is 2.');
});

scenario('undo says what was taken back', 'disks=3', async (page) => {
  await page.keyboard.type('1312u');
  await reads(page, '.message', 'Took back move 2: disk 2 from peg 1 to peg 2.');
  await reads(page, '.review', '');
  await page.keyboard.type('r');
  await reads(page, '.message', 'Redid move 2: disk 2 from peg 1 to peg 2.');
});

scenario('no disk hides the goal', 'pegs=3&from=1,1,2&to=3,2,3', async (page) => {
  await shows(page, [[2, 1], [3], []]);
  // Disk 3 lies where disk 2 belongs. What comes later in a picture is drawn on top.
  assert.equal(await page.locator('.stage .goal:not(.filled)').count(), 3);
  assert.equal(await page.locator('.stage .goal ~ .disk').count(), 0);
  await page.waitForSelector('.aim svg[aria-label="Peg 1: empty. Peg 2: 2. Peg 3: 3, 1"]');
});

scenario('an export says who moved, and grade needs no flags for it', 'pegs=3&from=0,1&to=2&zero_based=true&costs=0 1 1; 1 0 2; 1 1 0', async (page) => {
  await page.keyboard.type('0220');
  await reads(page, '.made', '2');
  await press(page, 'Hint');
  await reads(page, '.message', 'Best: move disk 2 from peg 1 to peg 2.');
  await page.keyboard.type('12s');
  await reads(page, '.message', 'Solved in 4 moves at a cost of 5; the cheapest is 3.');
  const text = await saved(page, EXPORT);
  const [titles, ...rows] = text.trim().split('\n');
  assert.equal(titles, 'disk,from,to,seconds,by,game,start,goal,pegs,rules,costs,zero_based');
  assert.deepEqual(rows.map((row) => row.split(',')[4]), ['player', 'player', 'hint', 'solver']);
  const verify = ['verify', '--pegs', '3', '--from', '0,1', '--to', '2', '--zero-based', '--costs', '0 1 1; 1 0 2; 1 1 0', '--format', 'json'];
  const { solved, length, excess, warnings } = JSON.parse(hanoi(verify, text));
  assert.deepEqual({ solved, length, excess, warnings }, { solved: true, length: 4, excess: 2, warnings: [] });
  const [verdict] = graded(text);
  assert.deepEqual([verdict.solved, verdict.excess, verdict.assisted_moves], [true, 2, 2]);
});

scenario('a game and its times outlast a reload, a trip back and forward, a notation and a typing error', 'disks=3', async (page) => {
  await page.keyboard.type('1312');
  await shows(page, [[3], [2], [1]]);
  const text = await saved(page, EXPORT);
  await page.reload();
  await reads(page, '.message', 'Your game, after 2 moves.');
  await visit(page, 'disks=2');
  await shows(page, [[2, 1], [], []]);
  for (const [steps, made] of /** @type {const} */ ([[-1, '2'], [1, '0'], [-1, '2']])) {
    await page.evaluate((delta) => history.go(delta), steps);
    await reads(page, '.made', made);
  }
  await press(page, 'Arrange…');
  await page.check('[name=largest_first]');
  await page.waitForFunction(() => location.hash.includes('largest_first'));
  await page.locator('[name=to]').selectText();
  await page.keyboard.type('3x');
  await openView(page, 'Watch');
  await reads(page, '.problem', /^Goal: /);
  await page.locator('[name=to]').selectText();
  await page.keyboard.type('3');
  await openView(page, 'Play');
  await page.waitForSelector('.problem', { state: 'hidden' });
  await shows(page, [[3], [2], [1]]);
  assert.equal(await saved(page, EXPORT), text);
});

scenario('beyond an exact search, hints and solving are marked as near-optimal', `pegs=6&from=${'123456'.repeat(5)}&to=${'654321'.repeat(5)}`, async (page) => {
  await stopSearch(page);
  await reads(page, '.left', /^≤ \d+$/);
  await reads(page, '.proof', /^By a near-optimal solution, not proved\./);
  await press(page, 'Hint');
  await reads(page, '.message.warn', /^Near-optimal, not proved best: move disk/);
  await press(page, 'Solve from here');
  await reads(page, '.history li >> nth=1', /\(solver\)$/);
});

scenario('nothing flies under reduced motion', 'disks=2', async (page) => {
  await page.evaluate(() => {
    Element.prototype.animate = () => { throw new Error('animated'); };
  });
  await page.keyboard.type('12');
  await shows(page, [[2], [1], []]);
}, { reducedMotion: 'reduce', skip: FIREFOX && 'only Chromium lets a test ask for reduced motion' });

scenario('a route with a proof serves at once, and moves along it need no search', 'disks=32&pegs=4', async (page) => {
  await reads(page, '.left', '1,281');
  /** @type {string[]} */
  const searches = [];
  page.on('request', (request) => searches.push(...(request.postData()?.match(/"(standing|hint|approximate)"/) ?? [])));
  await page.keyboard.type('12h');
  await reads(page, '.message.good', /^Best: move disk 2 from peg 1 to peg \d\.$/);
  await reads(page, '.left', '1,280');
  for (const left of ['1,279', '1,278']) {
    await page.keyboard.type(String(await page.textContent('.message')).replace(/.*peg (\d).*peg (\d).*/, '$1$2'));
    await reads(page, '.left', left);
    await reads(page, '.review', 'That move was optimal.');
    await page.keyboard.type('h');
    await reads(page, '.message.good', /^Best/);
  }
  assert.deepEqual(searches, []);
});

for (const spare of '23') {
  scenario(`a tower's route serves to its end after a first move to spare peg ${spare}`, 'disks=17&pegs=4', async (page) => {
    await reads(page, '.left', '193');
    await hurry(page);
    await page.keyboard.type(`1${spare}s`);
    await reads(page, '.message', 'Solved in 193 moves, the shortest way!');
    const [{ solved, excess }] = graded(await saved(page, EXPORT));
    assert.deepEqual([solved, excess], [true, 0]);
  }, { reducedMotion: 'reduce' });
}

scenario('a refusal stands alone', 'disks=3', async (page) => {
  await page.keyboard.type('13');
  await reads(page, '.review', 'That move was optimal.');
  await page.keyboard.type('13');
  await reads(page, '.message.bad', /cannot go on/);
  await reads(page, '.review', '');
});

scenario('a hint outlasts a reload, and a game outlasts Reset', 'disks=3', async (page) => {
  await press(page, 'Hint');
  await reads(page, '.message', /^Best/);
  await page.reload();
  await reads(page, '.left', '7');
  await page.keyboard.type('1312');
  await reads(page, '.made', '2');
  const text = await saved(page, EXPORT);
  assert.deepEqual(text.match(/hint|player/g), ['hint', 'player']);
  await press(page, 'Reset');
  await press(page, 'Reset');
  await page.keyboard.type('12');
  await shows(page, [[3, 2], [1], []]);
  await page.reload();
  await press(page, 'Bring back my game of 2 moves');
  await shows(page, [[3], [2], [1]]);
  assert.equal(await saved(page, EXPORT), text);
  await press(page, 'Bring back my game of 1 move');
  await shows(page, [[3, 2], [1], []]);
});
