// Every view, in both themes, against axe's rules for WCAG 2.2 AA.

/** @import { Page } from 'playwright-core' */
import assert from 'node:assert/strict';
import axe from 'axe-core';
import { press, reads, scenario, visit } from './harness.js';

const STANDARDS = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa', 'wcag22aa'];

/** @param {Page} page */
async function faults(page) {
  if (!await page.evaluate(() => 'axe' in window)) await page.evaluate(axe.source);
  return page.evaluate(async (standards) => {
    const found = [];
    for (const [colorScheme, runOnly] of Object.entries({ light: standards, dark: ['color-contrast'] })) {
      document.documentElement.style.colorScheme = colorScheme;
      const { violations } = await /** @type {{axe: typeof axe}} */ (/** @type {unknown} */ (window)).axe.run({ runOnly, resultTypes: ['violations'], iframes: false, preload: false });
      found.push(...violations.flatMap(({ id, nodes }) => nodes.map(({ target }) => `${location.hash.slice(0, 30)} ${colorScheme}: ${id} at ${target}`)));
    }
    return found;
  }, STANDARDS);
}

scenario('no view breaks a rule of accessibility', 'disks=2', async (page) => {
  await press(page, 'Arrange…');
  await page.keyboard.type('1312u');
  await reads(page, '.history .mark', 'detour');
  const found = await faults(page);
  await press(page, 'Arrange…');
  /** @type {[link: string, ready: string, act?: () => Promise<unknown>][]} */
  const places = [
    ['view=watch&disks=3&pegs=4&step=2', '.reasons:not(:empty)'],
    ['view=search&disks=2&step=2&methods=bidirectional,astar', 'main:has(.chip):has(.chart svg)'],
    ['view=check&disks=2', '.illegal', () => page.fill('textarea', 'A -> C\nA -> C')],
    ['view=learn&chapter=code', '.neighbours button'],
    ['view=learn&chapter=choosing', 'tbody tr:last-child td'],
    ['view=learn&chapter=practice', '.moves li', () => press(page, 'Run on this input')],
    ['view=set', '.items li', () => press(page, 'Add this puzzle')],
    ['view=work&p=1&of=1', '[name=name]'],
    ['view=work&p=1&of=1', '.next', () => page.fill('[name=name]', 'Ann').then(() => press(page, 'Begin')).then(() => page.keyboard.type('13'))],
    ['view=work&p=1&of=1', '.results li', () => press(page, 'Finish')],
  ];
  for (const [link, ready, act] of places) {
    await visit(page, link);
    await act?.();
    await page.waitForSelector(ready);
    found.push(...await faults(page));
  }
  assert.deepEqual(found, []);
  // The check does see a fault.
  await page.locator('main').evaluate((main) => main.append(document.createElement('button')));
  assert.match(String(await faults(page)), /button-name/);
});
