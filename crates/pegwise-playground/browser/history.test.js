// One state with one history: nothing that the user did is lost.

/** @import { Page } from 'playwright-core' */
import assert from 'node:assert/strict';
import { drag, enter, isAt, openView, press, reads, scenario, shows, visit } from './harness.js';

/**
 * @param {Page} page
 * @param {number} steps -1 for Back, 1 for Forward.
 */
function go(page, steps) {
  return page.evaluate((delta) => history.go(delta), steps);
}

scenario('Back and Forward step through puzzles', 'disks=5', async (page) => {
  await press(page, 'Arrange…');
  await drag(page, '.board[data-end=from]', 5, 2);
  await shows(page, [[4, 3, 2, 1], [5], []]);
  await page.selectOption('[name=layout]', 'line');
  await isAt(page, 'view=play&disks=5&pegs=3&from=1,1,1,1,2&to=3&rules=line');
  await page.evaluate(() => void (Math.random = () => 0.5));
  await press(page, 'Random start');
  await shows(page, [[], [5, 4, 3, 2, 1], []]);
  await go(page, -1);
  await reads(page, '.description', /rules line, from 1,1,1,1,2 /);
  await go(page, -1);
  await reads(page, '.description', /pegs, from 1,1,1,1,2 /);
  assert.equal(await page.inputValue('[name=layout]'), 'classic');
  await go(page, 2);
  await shows(page, [[], [5, 4, 3, 2, 1], []]);
});

scenario('a change of size keeps what fits, and says what it dropped', 'pegs=4&from=2,1,4,1,2&to=1&rules=line&costs=0 2 1 1; 1 0 3 1; 1 1 0 4; 1 1 5 0', async (page) => {
  const original = await page.evaluate(() => location.hash.slice(1));
  await enter(page, '[name=pegs]', '3');
  await isAt(page, 'view=play&disks=5&pegs=3&from=2,1,3,1,2&to=1&rules=line&costs=0+2+1%3B+1+0+3%3B+1+1+0');
  await reads(page, '.notice', 'In the start, disk 3 moved to peg 3. The costs of the pegs that went were dropped.');
  await enter(page, '[name=pegs]', '4');
  await isAt(page, original);
  await enter(page, '[name=disks]', '3');
  await reads(page, '.notice', 'The start lost disks 4–5.');
  await enter(page, '[name=disks]', '5');
  await isAt(page, original);
  await page.waitForSelector('.notice', { state: 'hidden' });
});

scenario('an action straight after typing applies to what was typed', 'disks=2', async (page) => {
  const type = async (/** @type {string} */ disks) => {
    await page.locator('[name=disks]').selectText();
    await page.keyboard.type(disks);
  };
  await type('3');
  await drag(page, '.stage', 1, 2);
  await shows(page, [[3, 2], [1], []]);
  await type('1');
  await press(page, 'Solve from here');
  await shows(page, [[], [], [1]]);
  await openView(page, 'Watch');
  await type('2');
  await press(page, 'Play');
  await shows(page, [[], [], [2, 1]]);
  await openView(page, 'Check');
  await type('1');
  await page.click('textarea');
  await page.keyboard.type('A -> C');
  await reads(page, '.headline', /^Solved in 1 move/);
});

scenario('Back from a link with a bad start shows the earlier puzzle', 'disks=2', async (page) => {
  await visit(page, 'pegs=3&from=1,9&to=3');
  await reads(page, '.problem', /^Start: /);
  await go(page, -1);
  await shows(page, [[2, 1], [], []]);
  assert.deepEqual([await page.inputValue('[name=from]'), await page.textContent('.problem')], ['1', '']);
});

scenario('the theme outlasts a reload', '', async (page) => {
  await page.click('.theme');
  await page.reload();
  await page.waitForFunction(() => document.documentElement.style.colorScheme === 'dark');
});

scenario('the page works where storage is refused', 'disks=1', async (page) => {
  await page.addInitScript(() => {
    for (const area of ['localStorage', 'sessionStorage']) Object.defineProperty(window, area, { get() { throw new Error('refused'); } });
  });
  await page.reload();
  await reads(page, '.left', '1');
  await page.keyboard.type('13');
  await reads(page, '.message', /^Solved/);
  await reads(page, '.unsaved', /a reload will lose your work/);
});

scenario('the links of release 0.1 open the same puzzle in the same view', '', async (page) => {
  for (const [link, view, description] of [
    ['view=watch&disks=8&pegs=4', 'watch', '8 disks on 4 pegs, from a tower on peg 1 to a tower on peg 4'],
    ['view=play&pegs=4&from=1,4,1&to=1', 'play', '3 disks on 4 pegs, from 1,4,1 to a tower on peg 1'],
    ['view=search&disks=2&pegs=3&from=1&to=any&rules=1%3E2,2%3E3', 'search', /^2 disks on 3 pegs, rules 1>2,2>3, from a tower on peg 1 to the nearest tower$/],
    ['view=check&disks=3&pegs=3&from=2,1,0&to=1&costs=0+2+2%3B+1+0+9%3B+1+2+0&zero_based=true&largest_first=true', 'check', /costs.* from 2,1,0 to a tower on peg 1$/],
  ]) {
    await visit(page, String(link));
    await reads(page, '.description', description);
    await page.waitForSelector(`main.${view} > *`);
  }
});

scenario('a stored game with its hints, and the one that Reset replaced, still opens', 'disks=1', async (page) => {
  await page.addInitScript(() => {
    const start = { position: [0], isSolved: false, seconds: 0 };
    const moved = { position: [1], isSolved: false, seconds: 2, move: { disk: 1, from: 0, to: 1, cost: 1 }, by: 'player' };
    const game = { began: 9, turns: [start], made: 0, hints: { 0: [{ disk: 1, from: 0, to: 2, cost: 1 }] }, replaced: { began: 0, turns: [start, moved], made: 1 } };
    sessionStorage.setItem('pegwise.1.games', JSON.stringify({ '{"disks":"1","pegs":"3","from":"1","to":"3"}': game }));
  });
  await page.reload();
  await reads(page, '.left', '1');
  await page.keyboard.type('13');
  await reads(page, '.history .words', 'disk 1: 1 → 3 (hint)');
  await press(page, 'Bring back my game of 1 move');
  await shows(page, [[], [1], []]);
});

scenario('what the first version of the storage holds still opens', 'view=check&disks=2', async (page) => {
  await page.addInitScript(() => {
    const turns = [
      { position: [0, 0], isSolved: false, seconds: 0 },
      { position: [1, 0], isSolved: false, seconds: 1.5, move: { disk: 1, from: 0, to: 1, cost: 1 }, by: 'hint' },
    ];
    const games = { '{"disks":"2","pegs":"3","from":"1","to":"3"}': { began: 0, turns, made: 1 } };
    sessionStorage.setItem('pegwise.1.games', JSON.stringify(games));
    localStorage.setItem('pegwise.1.programs', JSON.stringify({ bfs: '// mine' }));
  });
  await page.reload();
  await press(page, 'Use my game');
  await reads(page, '.copy', /\n1,1,2,1\.500,hint,1970-01-01T00:00:00\.000Z,1 1,3 3,3,,,\n/);
  await visit(page, 'view=learn&chapter=practice');
  await reads(page, '.cm-content', '// mine');
});

scenario('stored code that Restore took away still opens, as does a tab’s own preset', 'view=learn&chapter=practice', async (page) => {
  await page.addInitScript(() => {
    localStorage.removeItem('pegwise.1.practice');
    sessionStorage.setItem('pegwise.1.practice', JSON.stringify({ preset: 'blank', start: '[1]', goal: '[2]' }));
    localStorage.setItem('pegwise.1.shelf', JSON.stringify({ blank: [{ code: '// shelved', at: 0 }] }));
  });
  await page.reload();
  await page.selectOption('.versions', { index: 1 });
  await reads(page, '.cm-content', '// shelved');
});
