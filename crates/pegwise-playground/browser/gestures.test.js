/** @import { Page } from 'playwright-core' */
import assert from 'node:assert/strict';
import { FIREFOX, PHONE, drag, enter, fitsPhone, inView, middle, openView, press, reads, scenario, shows, stroke, tap } from './harness.js';

const START = '.board[data-end=from]';
const FINGER = { ...PHONE, skip: FIREFOX && 'only Chromium lets a test move a finger' };

/**
 * As `stroke`, with a finger.
 * @param {Page} page
 * @param {{x: number, y: number}[]} points
 */
async function swipe(page, ...points) {
  const session = await page.context().newCDPSession(page);
  for (const [index, point] of points.entries()) await session.send('Input.dispatchTouchEvent', { type: index === 0 ? 'touchStart' : 'touchMove', touchPoints: [point] });
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
}

/** @param {Page} page */
async function pegs(page) {
  return [await middle(page, '.stage [aria-label="Peg 1"]'), await middle(page, '.stage [aria-label="Peg 2"]'), await middle(page, '.stage [aria-label="Peg 3"]')];
}

scenario('a tap may slip, and a drag after a click plays the dragged disk', 'pegs=3&from=1,2,1&to=3', async (page) => {
  const [first, second, third] = await pegs(page);
  await stroke(page, first, { x: first.x + 8, y: first.y + 8 });
  await stroke(page, second, { x: second.x - 8, y: second.y + 8 });
  await shows(page, [[3], [2, 1], []]);
  await stroke(page, first);
  await stroke(page, second, third);
  await shows(page, [[3], [2], [1]]);
  await reads(page, '.made', '2');
});

scenario('a disk released far from the board goes back', 'disks=2', async (page) => {
  const [first, second, third] = await pegs(page);
  await stroke(page, first, { x: third.x, y: 20 });
  await stroke(page, first, { x: 1340, y: third.y });
  await stroke(page, first, second);
  await shows(page, [[2], [1], []]);
  await reads(page, '.made', '1');
});

scenario('in Arrange the focus stays after a drop, and digits move no disk of the game', 'disks=3', async (page) => {
  await press(page, 'Arrange…');
  await page.focus(`${START} [aria-label="Peg 1"]`);
  for (const key of ['Enter', 'ArrowRight', 'Enter']) await page.keyboard.press(key);
  await reads(page, '.description', /from 2,1,1 /);
  assert.equal(await page.locator(`${START} [aria-label="Peg 2"]:focus`).count(), 1);
  // Choosing a peg again reaches under its top disk.
  await page.keyboard.type('113');
  await reads(page, '.description', /from 2,1,3 /);
  await reads(page, '.made', '0');
});

scenario('a finger drags a disk upward in Arrange', 'disks=3', async (page) => {
  await tap(page, '.setup summary');
  await tap(page, '.more');
  const [to, from] = [await middle(page, `${START} [aria-label="Peg 2"]`), await middle(page, `${START} .disk >> nth=0`)];
  await swipe(page, from, { x: from.x, y: from.y - 30 }, { x: from.x, y: from.y - 70 }, { x: to.x, y: from.y - 70 });
  await reads(page, '.description', /from 1,1,2 /);
  await fitsPhone(page);
}, FINGER);

scenario('a finger on the top disk drags it, and anywhere else on the board scrolls', 'disks=3', async (page) => {
  const [disk, empty] = [await middle(page, '.stage .disk >> nth=-1'), await middle(page, '.stage [aria-label="Peg 3"]')];
  await swipe(page, disk, { x: disk.x, y: disk.y - 40 }, { x: disk.x, y: disk.y - 70 }, empty);
  await shows(page, [[3, 2], [], [1]]);
  assert.equal(await page.evaluate(() => scrollY), 0);
  const from = await middle(page, '.stage [aria-label="Peg 2"]');
  await swipe(page, ...[0, 30, 60, 90, 120].map((rise) => ({ x: from.x, y: from.y - rise })));
  await page.waitForFunction(() => scrollY > 0);
  await reads(page, '.message', 'Moved disk 1 from peg 1 to peg 3.');
}, { ...FINGER, viewport: { width: 340, height: 560 } });

scenario('a buried disk is refused with the rule, and a click on it takes the top one', 'disks=3', async (page) => {
  await drag(page, '.stage', 3, 2);
  await reads(page, '.message.bad', 'Only the top disk of a peg may move, and disk 3 is under disk 1.');
  await reads(page, '.made', '0');
  await stroke(page, await middle(page, '.stage .disk >> nth=0'));
  await press(page, 'Peg 3');
  await shows(page, [[3, 2], [], [1]]);
});

for (const [width, height] of [[390, 720], [720, 390], [844, 390]]) {
  scenario(`at ${width}×${height} the board is in view with what is said of each move`, 'disks=2', async (page) => {
    await inView(page, '.stage .board', '.hint');
    await reads(page, '.rules', /^Move one disk at a time, from the top of a peg, and never onto a smaller disk\./);
    for (const peg of [1, 3]) await tap(page, `.stage [aria-label="Peg ${peg}"]`);
    await reads(page, '.review', /detour/);
    await inView(page, '.stage .board', '.message', '.review');
    await page.keyboard.type('321323');
    await reads(page, '.message', /^Solved/);
    await inView(page, '.stage .board', '.message');
    await openView(page, 'Watch');
    await reads(page, '.total', 'of 3');
    await inView(page, '.stage .board', '.message', '.toggle');
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth) <= width);
  }, { viewport: { width, height }, hasTouch: true });
}

scenario('a phone taps, and every view fits it', 'disks=4&pegs=4', async (page) => {
  await tap(page, '.stage [aria-label="Peg 1"]');
  await tap(page, '.stage [aria-label="Peg 3"]');
  await shows(page, [[4, 3, 2], [], [1], []]);
  for (const [view, ready] of Object.entries({ Watch: '.split button', Search: '.chart svg', Check: 'textarea', 'Set work': '.add', Play: '.history li' })) {
    await openView(page, view);
    await page.waitForSelector(ready);
    await fitsPhone(page);
  }
}, { ...PHONE, colorScheme: 'dark' });

scenario('messages state the page’s own limits, with no raw backticks', 'view=search&disks=20', async (page) => {
  await reads(page, '.caption code', 'hanoi census');
  for (const [field, text, problem] of /** @type {const} */ ([
    ['pegs', '30', 'Pegs: the page shows 2 to 10 pegs.'],
    ['pegs', '3', ''],
    ['from', '12'.repeat(40), 'A board shows up to 64 disks on 10 pegs, not 80 disks on 3; hanoi solve takes more.'],
  ])) {
    await enter(page, `[name=${field}]`, text);
    await reads(page, '.problem', problem);
  }
  assert.doesNotMatch(await page.innerText('body'), /`/);
});

scenario('with Arrange open, digits still play the game, and a new start leaves a way back to it', 'disks=3', async (page) => {
  await page.keyboard.type('13');
  await press(page, 'Arrange…');
  await page.keyboard.type('12');
  await shows(page, [[3], [2], [1]]);
  await drag(page, START, 1, 2);
  await reads(page, '.made', '0');
  await press(page, 'Back to my last puzzle, after 2 moves');
  await shows(page, [[3], [2], [1]]);
});
