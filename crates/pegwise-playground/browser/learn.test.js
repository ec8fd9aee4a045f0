import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { PASSAGES, TRAPS } from '../page/js/learn/programs.js';
import { PHONE, fitsPhone, inView, isAt, press, reads, scenario, shows, tap, visit } from './harness.js';

/** For each chapter, something in its figure that only the library could have told. */
const FIGURES = /** @type {const} */ ([
  ['.heading', '7 moves, proved optimal'],
  ['.heading', /^\d+ moves, proved optimal$/],
  ['.neighbours button', '2231 = 173'],
  ['.total', /^of \d\d$/],
  ['.chip', '00'],
  ['.chip.backward', '3333'],
  ['tbody tr:last-child td', /proved optimal/],
]);

scenario('on a phone, every chapter has a live figure, and every trap fails where the right code does not', 'view=learn', async (page) => {
  let traps = 0;
  for (const [selector, text] of FIGURES) {
    await reads(page, `figure ${selector}`, text);
    for (const trap of await page.locator('[data-trap]').all()) {
      await trap.locator('.wrong .result.bad').filter({ hasText: /^It (returned|failed)/ }).waitFor();
      await trap.locator('.right .result.good').waitFor();
      traps += 1;
    }
    await fitsPhone(page);
    const title = await page.textContent('.lesson h2');
    await tap(page, '.onward a:last-child');
    await page.waitForFunction((last) => document.querySelector('.lesson h2')?.textContent !== last, title);
  }
  assert.equal(traps, Object.keys(TRAPS).length);
  await page.selectOption('.presets', 'late-mark');
  await tap(page, '.test');
  await shows(page, [[1], [], [], []]);
  await fitsPhone(page);
}, { ...PHONE, expected: /recursion|call stack/ });

scenario('the keyboard alone goes through the lesson', 'view=learn', async (page) => {
  await page.press('.knob input', 'ArrowRight');
  await reads(page, '.heading', '15 moves, proved optimal');
  await page.press('.forward', 'ArrowRight');
  await shows(page, [[4, 3, 2], [1], []]);

  await page.press('.chapters >> text=The code', 'Enter');
  await reads(page, '.sum', '2×64 + 0×16 + 3×4 + 1×1 = 141');
  assert.equal(await page.locator('.lesson h2:focus').count(), 1);
  await page.keyboard.type('34');
  await reads(page, '.sum', '3×64 + 0×16 + 3×4 + 1×1 = 205');

  await page.press('[data-trap=last-is-top] .button', 'Enter');
  await page.press('[name=goal]', 'Enter');
  await reads(page, '.result', 'solve([1, 1], [1, 2]) returned 1; the answer is 3.');
  await page.press('.cm-content', 'Escape');
  await page.keyboard.press('Tab');
  await page.keyboard.press('Enter');
  await reads(page, '.result', /^First failure/);

  await page.evaluate(() => history.back());
  await isAt(page, 'view=learn&chapter=code&disks=4&pegs=3&from=1&to=3');
  await page.waitForSelector('#code');
});

scenario('a ninth disk is more work, and the questions run their method on that puzzle', 'view=learn&chapter=choosing', async (page) => {
  const work = async (/** @type {string} */ disks) => {
    await reads(page, '.knob span', `${disks} disks`);
    return Number(String(await page.textContent('tbody tr:nth-child(2) td:nth-of-type(2)')).replaceAll(',', ''));
  };
  const before = await work('8');
  await page.press('.knob input', 'ArrowRight');
  await page.waitForSelector(`tbody progress[max="${4 ** 9}"]`);
  assert.ok(await work('9') > 2 * before);
  await page.click('.question:visible >> text="No"');
  await page.click('.question:visible >> nth=1 >> text="No"');
  await press(page, 'Run it on this puzzle');
  await reads(page, 'main.search .idea', /^Takes the first new move/);
  await reads(page, '.description', /^9 disks on 4 pegs, from 3,2,3,4,3,3,2,2,4 /);
});

scenario('a link opens a trap, in the lesson or in the practice', 'view=learn&trap=largest-once', async (page) => {
  await reads(page, '[data-trap=largest-once] .right .result', 'It returned 7.');
  await inView(page, '[data-trap=largest-once] h3');
  await visit(page, 'view=learn&chapter=practice&trap=pegs-from-one');
  await press(page, 'Run on this input');
  await reads(page, '.result.bad', /^solve\(\[1\], \[4\]\)/);
  assert.equal(await page.inputValue('.presets'), 'pegs-from-one');
}, { expected: /recursion|call stack/ });

void test('the lesson explains each term before its code or its figures use it', () => {
  const lesson = readFileSync(new URL('../page/lesson.html', import.meta.url), 'utf8').replaceAll('&gt;', '>')
    .replace(/data-passage="(\w+)"/g, (_, name) => PASSAGES[name])
    .replace(/data-trap="([\w-]+)"/g, (_, name) => `solve([ ${TRAPS[name].name} ${TRAPS[name].wrong} ${TRAPS[name].right}`)
    .replaceAll('class="comparison"', 'frontier expanded visited set');
  for (const [term, explanation] of Object.entries({
    'solve(': '<code>solve(start, goal)</code>, which',
    '>> ': '<code>code >> 2</code>',
    'tops(': 'function tops(',
    'pegOf(': 'function pegOf(',
    'DFS': 'or DFS.',
    ...Object.fromEntries(['frontier', 'expanded', 'visited set', 'queue', 'layer', 'union-find'].map((word) => [word, `<b>${word}</b>`])),
  })) {
    assert.equal(lesson.indexOf(term), lesson.indexOf(explanation) + explanation.indexOf(term), term);
  }
});
