import assert from 'node:assert/strict';
import { drag, enter, isAt, openView, press, reads, scenario, shows } from './harness.js';

scenario('any notation poses a puzzle, and the address keeps it', '', async (page) => {
  await enter(page, '[name=from]', '3 1 | | | 2');
  await shows(page, [[3, 1], [], [], [2]]);
  await enter(page, '[name=to]', 'A');
  await reads(page, '.left', '3');
  assert.equal(new URL(page.url()).hash, '#view=play&disks=3&pegs=4&from=1,4,1&to=1');
  await page.reload();
  await shows(page, [[3, 1], [], [], [2]]);
  await page.selectOption('[name=layout]', 'listed');
  await reads(page, '.description', /rules 1>2,2>3,3>4,4>1/);
});

scenario('more disks or pegs keep the classic puzzle classic', '', async (page) => {
  await enter(page, '[name=pegs]', '4');
  await reads(page, '.description', '4 disks on 4 pegs, from a tower on peg 1 to a tower on peg 4');
  await enter(page, '[name=disks]', '6');
  await reads(page, '.left', '17');
});

scenario('dragging and chance pose a puzzle', 'disks=3', async (page) => {
  await press(page, 'Arrange…');
  await drag(page, '.board[data-end=from]', 3, 2);
  await shows(page, [[2, 1], [3], []]);
  await drag(page, '.board[data-end=to]', 3, 1);
  await reads(page, '.description', /from 1,1,2 to 3,3,1$/);
  await page.evaluate(() => {
    const draws = [0.9, 0.5, 0.1];
    Math.random = () => draws.shift() ?? 0;
  });
  await press(page, 'Random start');
  await shows(page, [[3], [2], [1]]);
});

scenario('a change of notation keeps the puzzle', 'pegs=3&from=1,2,3&to=2', async (page) => {
  await press(page, 'Arrange…');
  await page.check('[name=largest_first]');
  await reads(page, '.description', /from 3,2,1 to a tower on peg 2$/);
  await page.check('[name=zero_based]');
  await reads(page, '.description', /from 2,1,0 to a tower on peg 1$/);
});

scenario('a bad link is explained as text, and can be mended', 'disks=2&to=3&from=<img src=x>', async (page) => {
  await reads(page, '.problem', /^Start: .*<img/);
  assert.equal(await page.locator('.setup img').count(), 0);
  await enter(page, '[name=from]', '2');
  await shows(page, [[], [2, 1], []]);
  await enter(page, '[name=disks]', '65');
  await reads(page, '.problem', 'Disks: the page shows 0 to 64 disks.');
});

scenario('zero disks work in every view', 'disks=0', async (page) => {
  await reads(page, '.left', '0');
  await page.keyboard.type('s');
  await press(page, 'Random start');
  await reads(page, '.message', 'This is already solved.');
  await openView(page, 'Watch');
  await reads(page, '.heading', '0 moves, proved optimal');
  await page.waitForSelector('.toggle', { state: 'hidden' });
  await openView(page, 'Search');
  await reads(page, '.outcome', '0 moves, proved optimal.');
  await reads(page, '.caption', /^1 position can be reached/);
  await openView(page, 'Check');
  await press(page, 'Check');
  await reads(page, '.headline', /^Solved in 0 moves/);
});

scenario('an unreachable goal is called so', 'disks=2&pegs=2', async (page) => {
  await reads(page, '.proof', 'The goal cannot be reached from here.');
  await openView(page, 'Watch');
  await reads(page, '.message', 'The goal is unreachable.');
  await page.waitForSelector('.toggle', { state: 'hidden' });
  await openView(page, 'Search');
  await reads(page, '.total', 'of 3');
  await press(page, 'To the end');
  await reads(page, '.outcome', 'The goal is unreachable.');
});

scenario('choices made beside a refused start stay when it is mended', 'disks=3', async (page) => {
  await enter(page, '[name=from]', '1,9,x');
  await reads(page, '.problem', /^Start: /);
  await page.selectOption('[name=layout]', 'line');
  await press(page, 'Copy link');
  await reads(page, '.share', 'Mend the puzzle first');
  await page.evaluate(() => void (Math.random = () => 0.5));
  await press(page, 'Random start');
  await isAt(page, 'view=play&disks=3&pegs=3&from=2&to=3&rules=line');
  await reads(page, '.rules', /A disk moves only to a neighbouring peg\.$/);
  await reads(page, '.share', 'Copy link');
});
