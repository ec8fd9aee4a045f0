/** @import { Page } from 'playwright-core' */
import assert from 'node:assert/strict';
import { enter, hanoi, isAt, press, reads, scenario, tap, visit } from './harness.js';

const [LEFT, RIGHT] = [1, 2].map((side) => `.panes > :nth-child(${side})`);

/**
 * @param {Page} page
 * @param {string[]} answers
 */
async function answer(page, answers) {
  for (const [row, label] of answers.entries()) await page.click(`.question:visible >> nth=${row} >> text="${label}"`);
}

scenario('two searches step side by side', 'view=search&disks=3', async (page) => {
  await page.selectOption(`${RIGHT} .method`, 'bidirectional');
  await reads(page, `${RIGHT} .waiting-count`, '2');
  await reads(page, `${LEFT} .waiting-count`, '1');
  await enter(page, '.at', '3');
  // Three expansions use up the smallest triangle, and reach the two positions next to it.
  await reads(page, `${LEFT} .seen`, '5');
  await reads(page, `${LEFT} .encoding b`, /^0023 = 2$/);
  const count = (/** @type {string} */ kind) => page.locator(`${LEFT} .graph ${kind}`).count();
  assert.deepEqual([await count('.node'), await count('.visited'), await count('.frontier')], [27, 3, 2]);
  for (const method of ['astar', 'dijkstra', 'bidirectional']) {
    await page.selectOption(`${RIGHT} .method`, method);
    await reads(page, `${RIGHT} .expanded`, /\d/);
    await press(page, 'To the end');
    await reads(page, `${RIGHT} .outcome`, '7 moves, proved optimal.');
  }
});

scenario('three pegs make the Sierpinski triangle', 'view=search&disks=4', async (page) => {
  const path = await page.getAttribute(`${LEFT} .edges`, 'd');
  const lengths = String(path).split('M').slice(1).map((edge) => {
    const [x1, y1, x2, y2] = edge.split(/[ L]/).map(Number);
    return Math.hypot(x1 - x2, y1 - y2);
  });
  assert.equal(lengths.length, 120);
  assert.ok(Math.max(...lengths) - Math.min(...lengths) < 0.5, 'every move is as long as every other');
});

scenario('depth-first search is not called optimal, and cycles with no visited set', 'view=search&disks=3', async (page) => {
  await page.selectOption(`${LEFT} .method`, 'dfs');
  await page.selectOption(`${RIGHT} .method`, 'unmarked-dfs');
  await reads(page, `${RIGHT} .seen`, 'none');
  await reads(page, `${LEFT} .frontier-name`, 'On the stack');
  await press(page, 'To the end');
  await reads(page, `${LEFT} .outcome`, /not proved optimal/);
  await reads(page, `${RIGHT} .outcome`, /^Stuck for ever: (\d+) → .* → \1 →/);
});

scenario('the questions lead to a method, and run it', 'view=search&disks=1&costs=0 1 9; 1 0 1; 9 1 0', async (page) => {
  await reads(page, `${LEFT} .outcome`, /does not fit/);
  await answer(page, ['No', 'Yes', 'No', 'No', 'Yes']);
  await reads(page, '.advice', /^Dijkstra/);
  await press(page, 'Run it on this puzzle');
  await reads(page, `${LEFT} .outcome`, 'Cost 2, proved optimal.');
});

scenario('a larger puzzle gets counts and a chart', 'view=search&disks=7&pegs=4', async (page) => {
  await reads(page, `${LEFT} .outcome`, '25 moves, proved optimal.');
  await reads(page, '.caption', /^16,384 positions can be reached, the farthest at distance 25\./);
  assert.equal(await page.locator('.bars rect').count(), 26);
  assert.equal(await page.isVisible('.toggle'), false);
});

scenario('the address holds the methods and the step, and answers outlast the puzzle', 'view=search&disks=3', async (page) => {
  await page.selectOption(`${LEFT} .method`, 'dfs');
  await page.selectOption(`${RIGHT} .method`, 'bidirectional');
  await enter(page, '.at', '5');
  await answer(page, ['No', 'No']);
  await isAt(page, 'view=search&disks=3&pegs=3&from=1&to=3&methods=dfs,bidirectional&step=5');
  await page.evaluate(() => sessionStorage.removeItem('pegwise.1.methods'));
  await page.reload();
  await reads(page, `${LEFT} .outcome`, /at depth 4\.$/);
  await reads(page, `${RIGHT} .expanded`, '5');
  assert.equal(await page.inputValue(`${RIGHT} .method`), 'bidirectional');
  await enter(page, '[name=disks]', '2');
  await reads(page, '.intro', /^9 positions/);
  await reads(page, '.advice', /^Depth-first search/);
});

scenario('Pegwise’s own choice expands what compare says', 'view=search&pegs=4&from=1,4,1,3,2&to=2,2,1,4,3&methods=auto,bfs', async (page) => {
  const { methods: [{ expanded }] } = JSON.parse(hanoi(['compare', '--pegs', '4', '--from', '14132', '--to', '22143', '--method', 'auto', '--format', 'json']));
  assert.ok(expanded > 0);
  await reads(page, `${LEFT} .expanded`, String(expanded));
});

scenario('depth-first search fills what it expanded, and tells depth from cost', 'view=search&disks=2&costs=0 5 5; 5 0 5; 5 5 0&methods=dfs,dijkstra&step=3', async (page) => {
  await reads(page, `${LEFT} .outcome`, 'Expanding 02, at depth 2 and cost 10.');
  await reads(page, `${RIGHT} .outcome`, /at cost 5 from the start\.$/);
  assert.deepEqual([await page.locator(`${LEFT} .node.visited`).count(), await page.locator(`${LEFT} .node.frontier`).count()], [3, 0]);
  assert.deepEqual(await page.locator(`${LEFT} .chip`).allTextContents(), ['02', '01', '00']);
  // Each of the 12 lines is two moves.
  assert.deepEqual(await page.locator(`${LEFT} .cost`).allTextContents(), Array(24).fill('5'));
});

scenario('the front of each queue is what leaves it next', 'view=search&pegs=3&from=2,1,3&to=1,3,2&methods=bfs,astar&step=1', async (page) => {
  await reads(page, `${LEFT} .change`, 'Left: 201. Joined: 200, 202, 221.');
  for (let step = 2; step <= 5; step++) {
    const fronts = await Promise.all([LEFT, RIGHT].map((pane) => page.textContent(`${pane} .chip b`)));
    await press(page, 'Step forward');
    for (const [side, pane] of [LEFT, RIGHT].entries()) await reads(page, `${pane} .change`, new RegExp(`^Left: ${fronts[side]}\\.`));
  }
});

scenario('two sides are seen to meet, over one-way moves', 'view=search&disks=2&rules=cycle&methods=bidirectional,bfs&step=99', async (page) => {
  await reads(page, `${LEFT} .outcome`, '7 moves, proved optimal.');
  assert.deepEqual([await page.isVisible(`${LEFT} .meeting circle`), await page.isVisible(`${RIGHT} .meeting circle`)], [true, false]);
  // The smallest disk has a move in all nine positions, and the other in three.
  assert.equal(String(await page.getAttribute(`${LEFT} .one-way`, 'd')).split('Z').length - 1, 12);
  const expanded = String(await page.textContent(`${LEFT} .expanded`));
  await enter(page, '.at', expanded);
  await reads(page, `${LEFT} .outcome`, /^The two sides meet at \d\d\.$/);
});

scenario('the questions have a route for whether it can be done at all', 'view=search&disks=2', async (page) => {
  await answer(page, ['Yes', 'No']);
  await reads(page, '.advice', /^Depth-first search/);
  await answer(page, ['Yes', 'Yes']);
  await press(page, 'Run it on this puzzle');
  await reads(page, `${LEFT} .outcome`, 'The goal can be reached. This method keeps no path.');
  await visit(page, 'view=search&disks=2&pegs=2&methods=union-find,dfs&step=99');
  await reads(page, `${LEFT} .outcome`, 'The goal is unreachable.');
});

scenario('a refused method leaves nothing of the last one', 'view=search&disks=2&costs=0 1 9; 1 0 1; 9 1 0&methods=dfs,bidirectional&step=3', async (page) => {
  await reads(page, `${LEFT} .expanded`, '3');
  await page.selectOption(`${LEFT} .method`, 'bfs');
  await reads(page, `${LEFT} .outcome`, /does not fit/);
  await page.waitForSelector('.toggle', { state: 'hidden' });
  assert.deepEqual(await page.locator(`${LEFT} .figures :is(dt, dd)`).allTextContents(), ['Expanded', '–', 'Frontier', '–', 'Visited set', '–']);
  assert.equal(await page.locator(`${LEFT} :is(.node.visited, .node.frontier, .chip)`).count(), 0);
  assert.equal(await page.getAttribute(`${LEFT} .board svg`, 'aria-label'), 'Peg 1: 2, 1. Peg 2: empty. Peg 3: empty');
});

scenario('the chart has a true caption, ticks, and values by pointer and keyboard', 'view=search&disks=10', async (page) => {
  await reads(page, '.caption', /farthest at distance 1,023\. Each bar adds up the positions at 8 consecutive distances\.$/);
  assert.deepEqual((await page.locator('.chart .tick').allTextContents()).slice(0, 3), ['0', '200', '400']);
  await page.press('.chart svg', 'Home');
  // The three smallest disks have 27 positions, all within 7 moves.
  await reads(page, '.readout', 'At distance 0–7: 27 positions');
  await page.press('.chart svg', 'ArrowRight');
  await reads(page, '.readout', 'At distance 8–15: 54 positions');
  await visit(page, 'view=search&disks=1&costs=0 1 9; 1 0 2; 9 1 0');
  await reads(page, '.caption', /farthest at cost 3\. Each bar counts the positions whose cheapest way costs that much\.$/);
  await tap(page, '.bars rect >> nth=3');
  await reads(page, '.readout', 'At cost 3: 1 position');
}, { hasTouch: true });
