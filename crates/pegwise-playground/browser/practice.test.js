/** @import { Page } from 'playwright-core' */
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { PROGRAMS, TRAPS } from '../page/js/learn/programs.js';
import { inView, press, reads, scenario, shows, tap, visit, writeCode } from './harness.js';

const PRACTICE = 'view=learn&chapter=practice';

/**
 * @param {Page} page
 * @param {string} code
 */
async function run(page, code) {
  await writeCode(page, code);
  await press(page, 'Run on this input');
}

/**
 * Gives the code all the time that it needs, so that a busy machine changes no verdict.
 * @param {Page} page
 */
function liftTimeLimit(page) {
  return page.evaluate(() => {
    const wait = setTimeout;
    Object.assign(window, { setTimeout: (/** @type {() => void} */ action, /** @type {number} */ delay) => (delay === 5000 ? 0 : wait(action, delay)) });
  });
}

/**
 * Waits until the editor's first lines are these.
 * @param {Page} page
 * @param {(string | RegExp)[]} lines
 */
async function begins(page, ...lines) {
  for (const [index, line] of lines.entries()) await reads(page, `.cm-line >> nth=${index}`, line);
}

scenario('each solution agrees with the library', PRACTICE, async (page) => {
  await liftTimeLimit(page);
  for (const preset of ['bfs', 'middle', 'one-way']) {
    await page.selectOption('.presets', preset);
    await reads(page, '.result', '');
    await press(page, 'Test against the library');
    await reads(page, '.result.good', /^All 4,469 inputs agree with the library/);
  }
});

scenario('each trap is caught, and its first failure opens on the board', PRACTICE, async (page) => {
  for (const preset of Object.keys(TRAPS).toReversed()) {
    await page.selectOption('.presets', preset);
    await reads(page, '.result', '');
    await press(page, 'Test against the library');
    await reads(page, '.result.bad', /^First failure, after [\d,]+ right answers?\. solve\(.*; the answer is \d+\.$/);
  }
  await reads(page, '.result', /solve\(\[2, 2, 1, 1\], \[1, 1, 1, 2\]\) returned 8; the answer is 7\.$/);
  await shows(page, [[4, 3], [2, 1], [], []]);
  await press(page, 'To the end');
  await shows(page, [[3, 2, 1], [4], [], []]);
  assert.equal(await page.inputValue('[name=goal]'), '[1, 1, 1, 2]');
}, { expected: /recursion|call stack/ });

scenario('a mistake in the code or the input is explained, as text', PRACTICE, async (page) => {
  await run(page, 'function solve(start) {\n  console.log("<b>", start);\n  return 4;\n}');
  await reads(page, '.result.good', 'solve([1, 4, 1], [3, 3, 3]) returned 4, which is right.');
  await reads(page, '.printed', /^<b> \[1, 4, 1\]/);
  for (const [code, words] of /** @type {const} */ ([
    ['\nfunction solve( {{', /failed at line 2 \(.*SyntaxError/],
    ['function solve() {\n\n  throw new Error("<img src=x>");\n}', /failed at line 3 \(.*<img src=x>\)/],
    ['const solve = () => "5";', /must return a number, not the text "5"/],
    ['', /there is no function named solve/],
  ])) {
    await run(page, code);
    await reads(page, '.result.bad', words);
  }
  await page.fill('[name=start]', '1,5,1');
  await press(page, 'Run on this input');
  await reads(page, '.result.bad', /^Start: /);
}, { expected: /SyntaxError|<img src=x>|Unexpected/ });

scenario('code that never ends is stopped, by the user or at the time limit', PRACTICE, async (page) => {
  await run(page, 'function solve() { for (;;); }');
  await reads(page, '.result.bad', /ran for 5 seconds, and was stopped/);
  assert.equal(await page.locator('iframe').count(), 0);
  await page.evaluate(() => {
    for (const selector of ['.test', '.stop']) document.querySelector(selector)?.dispatchEvent(new Event('click'));
  });
  await reads(page, '.result', 'Stopped.');
});

scenario('the code reaches no server and no storage', PRACTICE, async (page) => {
  /** @type {string[]} */
  const heard = [];
  const server = createServer((request, response) => {
    heard.push(String(request.url));
    response.writeHead(200, { 'Access-Control-Allow-Origin': '*', 'Content-Type': 'text/javascript' }).end();
  }).on('upgrade', (request, socket) => {
    heard.push(String(request.url));
    socket.destroy();
  });
  await once(server.listen(0, '127.0.0.1').unref(), 'listening');
  const host = `127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (server.address()).port}`;
  // An answer would end the worker before its tries had settled, so it throws an error that it keeps to itself.
  await run(page, `
    const opens = (stream) => new Promise((resolve, reject) => Object.assign(stream, { onopen: resolve, onerror: reject }));
    const tries = [
      () => fetch('http://${host}/fetch', { mode: 'no-cors' }),
      () => import('http://${host}/import'),
      () => importScripts('http://${host}/script'),
      () => { const request = new XMLHttpRequest(); request.open('GET', 'http://${host}/request', false); request.send(); },
      () => opens(new WebSocket('ws://${host}/socket')),
      () => opens(new EventSource('http://${host}/events')),
      () => indexedDB.open('pegwise'),
    ];
    const solve = () => { throw 'rejected for now'; };
    addEventListener('error', (event) => event.preventDefault(), { once: true });
    Promise.allSettled(tries.map(async (each) => each())).then((results) => {
      setTimeout(() => { throw new Error(results.map(({ status }) => status).join(' ')); });
    });`);
  await reads(page, '.result', /(rejected ?){7}/);
  // The server does answer a page that is not held back.
  const free = await page.context().browser()?.newPage();
  await free?.goto(`http://${host}/free`);
  await free?.close();
  server.close();
  assert.deepEqual(heard.filter((path) => path !== '/favicon.ico'), ['/free']);
}, { expected: /Content.Security.Policy|127\.0\.0\.1|rejected/ });

scenario('a loop that allocates without end is stopped, and the page lives on', PRACTICE, async (page) => {
  await liftTimeLimit(page);
  for (const step of ['kept.push(new Float64Array(1e6))', 'kept[kept.length] = Array(1e6).fill(0.5)', 'kept.push({ path: [...long] })']) {
    await run(page, `function solve() {\n  const kept = [], long = Array(1e5).fill(1);\n  for (;;) ${step};\n}`);
    await reads(page, '.result.bad', /has stored over 512 MiB; does a loop never end\?/);
  }
  await run(page, 'const solve = () => 4;');
  await reads(page, '.result.good', /which is right/);
}, { expected: /has stored over/ });

scenario('the lesson’s search does ten disks, within the memory and without shifting its queue', PRACTICE, async (page) => {
  await liftTimeLimit(page);
  await page.fill('[name=start]', '1111111111');
  await page.fill('[name=goal]', '4');
  await run(page, `Array.prototype.shift = null;\n${PROGRAMS.bfs.code}`);
  await reads(page, '.result.good', /returned 49, which is right\.$/);
});

scenario('console.log shows values as a browser’s console does', PRACTICE, async (page) => {
  const values = {
    'new Map([[1, "a"]])': "Map(1) {1 => 'a'}",
    'new Set([1, 2]), [Infinity, NaN, undefined, -0], [1n]': 'Set(2) {1, 2} [Infinity, NaN, undefined, -0] [1n]',
    'ring': '{pegs: [1], next: [Circular]}',
    'new Uint8Array(2), new (class Node { at = 1 })(), solve': 'Uint8Array(2) [0, 0] Node {at: 1} ƒ solve()',
    '"%d of %s", 1, "two", 3': '1 of two 3',
    'Array(1e6).fill(7)': `[${'7, '.repeat(100)}…]`,
  };
  const logs = Object.keys(values).map((each) => `console.log(${each});`).join('\n');
  await run(page, `function solve() {\nconst ring = { pegs: [1] };\nring.next = ring;\n${logs}\nreturn 4;\n}`);
  await reads(page, '.result.good', /which is right/);
  assert.deepEqual(String(await page.textContent('.printed')).trimEnd().split('\n'), Object.values(values));
});

scenario('Test and Run agree on code with variables at the top level', PRACTICE, async (page) => {
  await liftTimeLimit(page);
  const search = PROGRAMS.middle.code.replace('return moves;', 'return moves + calls++ + globalThis.leaked++;');
  await writeCode(page, `let calls = 0;\nglobalThis.leaked ??= 0;\n${search}`);
  await page.keyboard.press('Control+Enter');
  await reads(page, '.result.good', /^All 4,469 inputs agree/);
});

scenario('the editor indents, keeps each preset’s undo, and lets the keyboard out', PRACTICE, async (page) => {
  await writeCode(page, '');
  await page.keyboard.type('if (a) {\nb();\nc();');
  await page.keyboard.press('Tab');
  await begins(page, 'if (a) {', '  b();', '    c();');
  await page.selectOption('.presets', 'blank');
  await begins(page, /^\/\/ The fewest/);
  await page.selectOption('.presets', 'bfs');
  await page.press('.cm-content', 'ControlOrMeta+z');
  await begins(page, 'if (a) {', '  b();', '  c();');
  await page.keyboard.press('ControlOrMeta+y');
  await begins(page, 'if (a) {', '  b();', '    c();');
  assert.equal(await page.evaluate(() => localStorage.getItem('pegwise.1.programs')), JSON.stringify({ bfs: 'if (a) {\n  b();\n    c();' }));
  for (const key of ['Escape', 'Tab']) await page.keyboard.press(key);
  await page.waitForSelector('.test:focus');
});

scenario('edits outlast Restore, more edits, a reload and the tab, and no link carries code', PRACTICE, async (page) => {
  await page.selectOption('.presets', 'middle');
  await writeCode(page, '// mine');
  await press(page, 'Restore the preset');
  await begins(page, /^\/\/ The fewest moves/);
  await writeCode(page, '// a slip');
  await press(page, 'Restore the preset');
  await page.reload();
  await page.selectOption('.versions', { index: 2 });
  await begins(page, '// mine');
  assert.doesNotMatch(page.url(), /mine/);
  await visit(page, `${PRACTICE}&disks=2&code=theirs&programs={"middle":"theirs"}&preset=blank`);
  await page.waitForFunction(() => !location.hash.includes('theirs'));
  const tab = await page.context().newPage();
  await tab.goto(page.url());
  await begins(tab, '// mine');
  assert.deepEqual(await tab.locator('.presets option', { hasText: 'Your code' }).allTextContents(), ['Your code: Meeting in the middle']);
});

scenario('on a phone the editor wraps, and a verdict comes into view', `${PRACTICE}&trap=late-mark`, async (page) => {
  await begins(page, /^\/\/ The fewest moves/);
  assert.ok(await page.locator('.cm-scroller').evaluate((box) => box.scrollWidth <= box.clientWidth));
  await tap(page, '.test');
  await reads(page, '.heading', '1 move, proved optimal');
  await page.waitForSelector('.stop', { state: 'hidden' });
  await inView(page, '.result.bad', '.solution h3');
}, { viewport: { width: 390, height: 720 }, hasTouch: true });
