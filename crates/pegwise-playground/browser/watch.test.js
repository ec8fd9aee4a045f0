import assert from 'node:assert/strict';
import { enter, press, reads, scenario, shows, stopSearch, visit } from './harness.js';

scenario('a solution steps both ways and plays, beside its recursion', 'view=watch&disks=3', async (page) => {
  await reads(page, '.heading', '7 moves, proved optimal');
  await press(page, 'Step forward');
  await press(page, 'Step forward');
  await shows(page, [[3], [2], [1]]);
  await reads(page, '.moves [aria-current]', /disk 2: 1 → 2/);
  await press(page, 'Step back');
  await shows(page, [[3, 2], [], [1]]);
  assert.deepEqual(await page.locator('.stack code').allTextContents(),
    ['move disks 1–3: 1 → 3', 'move disks 1–2: 1 → 2', 'move disk 1: 1 → 3']);
  await press(page, 'Play');
  await press(page, 'Pause');
  await page.selectOption('.speed', '30');
  await press(page, 'Play');
  await shows(page, [[], [], [3, 2, 1]]);
  await reads(page, '.toggle', 'Play');
});

scenario('playing runs on from one stretch of moves to the next', 'view=watch&disks=9', async (page) => {
  await page.selectOption('.speed', '600');
  await press(page, 'Play');
  await shows(page, [[], [], [9, 8, 7, 6, 5, 4, 3, 2, 1]]);
  await reads(page, '.moves [aria-current]', /^511/);
});

scenario('thirty disks scrub to any move', 'view=watch&disks=30', async (page) => {
  const smaller = Array.from({ length: 29 }, (_, index) => 29 - index);
  await page.locator('.scrubber').fill('5000');
  await shows(page, [[30], smaller, []]);
  await press(page, 'Step forward');
  await reads(page, '.message', 'Move 536,870,912: disk 30 from peg 1 to peg 3');
});

scenario('move numbers are exact past 2^53', 'view=watch&disks=64', async (page) => {
  await enter(page, '.at', String(2n ** 63n));
  await reads(page, '.message', 'Move 9,223,372,036,854,775,808: disk 64 from peg 1 to peg 3');
  await reads(page, '.moves [aria-current] .words', 'disk 64: 1 → 3');
  assert.deepEqual(await page.locator('.moves, .moves span').evaluateAll((parts) => parts.filter((part) => part.scrollWidth > part.clientWidth).map((part) => part.textContent)), []);
});

scenario('a four-peg tower shows its split', 'view=watch&disks=6&pegs=4', async (page) => {
  await page.click('.split button >> nth=1');
  await reads(page, '.split [aria-current=true]', 'Move disks 4–6: 1 → 47 moves on 3 pegs');
  await shows(page, [[6, 5], [3, 2, 1], [], [4]]);
});

scenario('the stack holds only the calls under way, and each move has a purpose', 'view=watch&disks=3&rules=line', async (page) => {
  const stack = () => page.locator('.stack code').allTextContents();
  await reads(page, '.heading', '26 moves, proved optimal');
  assert.deepEqual(await stack(), ['move disks 1–3: 1 → 3']);
  await press(page, 'Step forward');
  await reads(page, '.purpose', 'To make way for disk 2, disk 1 goes to peg 3.');
  assert.deepEqual(await stack(), ['move disks 1–3: 1 → 3', 'move disks 1–2: 1 → 3', 'move disk 1: 1 → 3']);

  await visit(page, 'view=watch&disks=2&costs=0 1 9; 1 0 1; 9 1 0');
  await reads(page, '.heading', 'Cost 8, proved optimal');
  assert.deepEqual(await stack(), ['move disks 1–2: 1 → 3']);

  await visit(page, 'view=watch&pegs=3&from=2,2,1&to=3');
  await reads(page, '.heading', '4 moves, proved optimal');
  assert.deepEqual(await stack(), ['reach the goal']);
  await press(page, 'Step forward');
  await reads(page, '.purpose', 'Disk 3 reaches its place.');

  await visit(page, 'view=watch&pegs=3&from=3,1,1&to=1,3,3&step=1');
  await reads(page, '.purpose', 'To make way for disk 3, disks 1–2 go to peg 2.');
  assert.deepEqual(await stack(), ['reach the goal', 'gather disks 1–2: → 2']);

  await visit(page, 'view=watch&pegs=4&from=1,1,3&to=2,4,3&step=1');
  await reads(page, '.purpose', /^That uncovers disk 2, which is to go to peg 4\.$/);
});

scenario('forty scattered disks get a near-optimal solution, marked as such', `view=watch&pegs=4&from=${'31422413'.repeat(5)}&to=${'24133'.repeat(8)}`, async (page) => {
  await reads(page, '.heading.warn', /^Near-optimal: [\d,]+ moves, not proved optimal$/);
  await reads(page, '.status', /The shortest has at least [\d,]+ moves/);
  await press(page, 'To the end');
  await reads(page, '.purpose', 'That completes the goal.');
});

scenario('a long search shows its progress, and can be stopped', `view=watch&pegs=6&from=${'123456'.repeat(5)}&to=${'654321'.repeat(5)}`, async (page) => {
  await stopSearch(page);
  await reads(page, '.status', /The exact search was stopped\.$/);
  await reads(page, '.heading.warn', /^Near-optimal/);
  assert.equal(await page.locator('.progress').count(), 0);
});
