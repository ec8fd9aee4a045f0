import assert from 'node:assert/strict';
import { inView, openView, press, reads, scenario, shows } from './harness.js';

scenario('a verdict jumps to the first detour and the first illegal move', 'view=check&disks=3', async (page) => {
  await page.fill('textarea', 'A -> C\nA -> B\nC -> A\nA -> B\nA -> B');
  await press(page, 'Check');
  await reads(page, '.headline', /^Not solved: move 5 of 5 is illegal/);
  await press(page, 'First detour: move 3');
  await shows(page, [[3, 1], [2], []]);
  await reads(page, '.message', /is a detour. Better: disk 1 from peg 3 to peg 2\.$/);
  await press(page, 'First illegal move: move 5');
  await shows(page, [[3], [2, 1], []]);
  await reads(page, '.message', /^Move 5 is illegal: disk 3 cannot go on/);
  await reads(page, '.moves [aria-current]', '5A -> Billegal');
  await reads(page, '.copy mark.bad', 'A -> B');
  assert.equal(await page.locator('.copy mark.bad').evaluate((mark) => mark.previousSibling?.textContent), '\nA -> B\n');
  await reads(page, '.copy mark.warn', 'C -> A');
  assert.equal(await page.locator('.stage .arrow.bad').count(), 1);
});

scenario('markup pasted as an attempt stays text', 'view=check&disks=2', async (page) => {
  const markup = '<img src=x onerror=alert(1)> Move disk 2 from A to B <script>alert(2)</script>';
  await page.fill('textarea', markup);
  await press(page, 'Check');
  await reads(page, '.illegal q', 'Move disk 2 from A to B');
  assert.equal(await page.textContent('.copy'), `${markup}\n`);
  assert.equal(await page.locator('main img, main script').count(), 0);
});

scenario('the game in Play can be checked', 'disks=2', async (page) => {
  await page.keyboard.type('13321323');
  await reads(page, '.message', /^Solved in 4 moves/);
  await openView(page, 'Check');
  await press(page, 'Use my game');
  await reads(page, '.headline.warn', /^Solved in 4 moves, 1 more/);
});

scenario('with no game played, the pasted answer is kept, and outlasts a reload', 'view=check&disks=1', async (page) => {
  await page.fill('textarea', 'A -> C');
  await press(page, 'Use my game');
  await reads(page, '.remark', 'You have made no moves on this puzzle in Play.');
  await page.reload();
  await reads(page, '.headline.good', /^Solved in 1 move/);
  assert.equal(await page.inputValue('textarea'), 'A -> C');
});

scenario('a verdict never outlasts its text', 'view=check&disks=1', async (page) => {
  await page.fill('textarea', 'A -> C');
  await reads(page, '.headline', /^Solved/);
  const stale = await page.locator('textarea').evaluate((/** @type {HTMLTextAreaElement} */ area) => {
    area.value = 'A -> B';
    area.dispatchEvent(new Event('input'));
    return document.querySelectorAll('.headline, .moves li, .copy *').length;
  });
  assert.equal(stale, 0);
  await reads(page, '.headline', /^Not solved/);
  await page.fill('textarea', '');
  await reads(page, '.findings', /^Paste moves/);
});

scenario('the answer that was read is marked, down to one move of a line', 'view=check&disks=2', async (page) => {
  await page.fill('textarea', 'Voilà 🙂\nmoves = [[1, 1, 2], [1, 2, 1], [1, 1, 2], [1, 1, 2]]\nDone.');
  await reads(page, '.span', 'The answer was read from line 2.');
  await reads(page, '.copy mark.bad', '[1, 1, 2]');
  const before = await page.locator('.copy mark.bad').evaluate((mark) => mark.previousSibling?.textContent);
  assert.equal(before, ', [1, 1, 2], ');
  await reads(page, '.copy mark.warn', '[1, 2, 1]');
});

scenario('a doubtful reading says so, in the page’s terms', 'view=check&disks=1', async (page) => {
  await page.fill('textarea', '0 -> 2');
  await reads(page, '.headline.warn', /doubtful/);
  await reads(page, '.findings .note.warn', /did you mean “Pegs count from 0”/);
});

scenario('a game exported by release 0.1 is read whole', 'view=check&disks=2', async (page) => {
  await page.fill('textarea', 'disk,from,to,seconds\n1,1,2,1.874\n2,1,3,3.020\n1,2,3,4.500\n');
  await reads(page, '.headline.good', /^Solved in 3 moves/);
});

scenario('an attempt may have its own names for pegs and disks', 'view=check&disks=2', async (page) => {
  await page.fill('textarea', 'Move S from red to green\nMove L from red to blue\nMove S from green to blue');
  await page.click('.attempt summary');
  await page.fill('[name=peg_names]', 'red, green, blue');
  await page.fill('[name=disk_names]', 'S, L');
  await reads(page, '.headline.good', /^Solved in 3 moves/);
  await page.fill('[name=disk_names]', 'L, S');
  await reads(page, '.headline', /move 1 of 3 is illegal/);
  await page.fill('[name=peg_names]', 'red, green');
  await reads(page, '.findings .bad', 'The puzzle needs 3 peg names, not 2.');
});

scenario('on a phone, a detour and an illegal move in a long paragraph are marked by their own words, and in view', 'view=check&disks=2', async (page) => {
  const aside = 'That takes some thought, as such things do. '.repeat(12);
  const [detour, illegal] = ['disk 1 from A to C', 'disk 2 from A to C'];
  await page.fill('textarea', `${aside}Move ${detour}. ${aside}Then move ${illegal}. ${aside}`);
  await press(page, 'Check');
  const isShown = (/** @type {string} */ tone) => page.waitForFunction((selector) => {
    const [mark, box] = [selector, 'textarea'].map((each) => document.querySelector(each)?.getBoundingClientRect());
    return mark && box && mark.top >= box.top && mark.bottom <= box.bottom;
  }, `.copy mark.${tone}`);
  await reads(page, '.copy mark.warn', new RegExp(`^(Move )?${detour}\\.?$`));
  await reads(page, '.copy mark.bad', new RegExp(`^(Then )?(move )?${illegal}\\.?$`));
  await isShown('bad');
  await inView(page, '.copy mark.bad', '.headline');
  await press(page, 'First detour: move 1');
  await isShown('warn');
  await inView(page, '.stage .message');
}, { viewport: { width: 390, height: 720 } });

scenario('a pasted answer outlasts Use my game, as the storage holds it', 'disks=1', async (page) => {
  await page.keyboard.type('13');
  await openView(page, 'Check');
  await page.fill('textarea', 'A -> B');
  for (const name of ['Use my game', 'Use my game']) await press(page, name);
  await reads(page, '.headline', /^Solved/);
  await press(page, 'Bring back my text');
  assert.equal(await page.inputValue('textarea'), 'A -> B');
  await page.evaluate(() => sessionStorage.setItem('pegwise.1.attempt', '{"text":"1 3","peg_names":"","disk_names":"","isGame":true,"replaced":"mine"}'));
  await page.reload();
  await press(page, 'Bring back my text');
  assert.equal(await page.inputValue('textarea'), 'mine');
});
