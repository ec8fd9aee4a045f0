// Runs each scenario twice: on the page that `hanoi web` serves, and on the static build.
//
// HANOI names the command and SITE the static folder. The browser is Chromium, which CHROMIUM names
// if it is not on PATH, or else the Firefox that FIREFOX names. BUILDS may name one build alone.

/** @import { Browser, BrowserContextOptions, Page } from 'playwright-core' */
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { extname, join } from 'node:path';
import { after, before, test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { chromium, firefox } from 'playwright-core';

const TARGET = fileURLToPath(new URL('../../../target', import.meta.url));
const HANOI = process.env.HANOI ?? join(TARGET, 'debug/hanoi');
const SITE = process.env.SITE ?? join(TARGET, 'site');
/** A teacher's host is seldom the root of a domain, and may not know WebAssembly's media type. */
const FOLDER = '/class/hanoi/';
/** @type {Record<string, string>} */
const MEDIA_TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

const BUILDS = /** @type {const} */ (['served', 'static']).filter((build) => (process.env.BUILDS ?? build).includes(build));
export const { FIREFOX } = process.env;
/** The panel of downloads would take the focus from the page. */
const FIREFOX_SETTINGS = { 'browser.download.alwaysOpenPanel': false, 'browser.download.panel.shown': true };
export const PHONE = { viewport: { width: 340, height: 700 }, hasTouch: true };
/** In milliseconds. This only turns a hang into a failure. */
const PATIENCE = Number(process.env.PATIENCE ?? 90_000);

/** @type {Browser} */
let browser;
const addresses = { served: '', static: '' };
const served = serve('0');
const host = createServer(async ({ url = '' }, response) => {
  const name = url.split('?')[0].slice(FOLDER.length) || 'index.html';
  const body = url.startsWith(FOLDER) && await readFile(join(SITE, name)).catch(() => false);
  response.writeHead(body ? 200 : 404, { 'Content-Type': MEDIA_TYPES[extname(name)] ?? 'application/octet-stream' });
  response.end(body || '');
});

/** @param {string} port */
export function serve(port) {
  return spawn(HANOI, ['web', '--port', port, '--quiet'], { env: { ...process.env, HANOI_CACHE: '' } });
}

before(async () => {
  addresses.served = String(await once(served.stdout, 'data')).trim();
  await once(host.listen(0, '127.0.0.1'), 'listening');
  addresses.static = `http://127.0.0.1:${/** @type {import('node:net').AddressInfo} */ (host.address()).port}${FOLDER}`;
  // An ordinary Firefox, which lacks Playwright's patches, is driven through WebDriver BiDi.
  // Playwright is held at 1.64, as later ones send a command that Firefox 153 does not know.
  browser = await (FIREFOX
    ? firefox.launch({ channel: 'moz-firefox', executablePath: FIREFOX, firefoxUserPrefs: FIREFOX_SETTINGS })
    : chromium.launch({ executablePath: process.env.CHROMIUM ?? execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim() }));
});

after(async () => {
  served.kill();
  host.close();
  await browser?.close();
});

/**
 * A scenario also fails on any error in the console, and on any request to another host.
 * @param {string} name
 * @param {string} link What follows the `#`.
 * @param {(page: Page) => Promise<void>} steps
 * @param {BrowserContextOptions & {expected?: RegExp, skip?: string, only?: string}} [options] `expected` matches errors that it
 *   causes on purpose, and `only` names the one build that it is about.
 */
export function scenario(name, link, steps, { expected, skip, only, ...options } = {}) {
  for (const build of BUILDS.filter((each) => each === (only ?? each))) {
    void test(`${name} (${build})`, { skip }, async (context) => {
      const profile = await browser.newContext({ viewport: { width: 1366, height: 900 }, ...options });
      context.after(() => profile.close());
      profile.setDefaultTimeout(PATIENCE);
      const page = await profile.newPage();
      /** @type {string[]} */
      const faults = [];
      page.on('pageerror', (error) => faults.push(String(error)));
      page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
      page.on('request', (request) => request.url().startsWith(addresses[build]) || request.url().startsWith('blob:') || faults.push(request.url()));
      await page.goto(`${addresses[build]}#${link}`);
      await page.waitForSelector('main > *, .problem:not(:empty)');
      await steps(page);
      assert.deepEqual(faults.filter((fault) => !expected?.test(fault)), []);
    });
  }
}

/**
 * What the command prints.
 * @param {string[]} args
 */
export function hanoi(args, input = '') {
  return execFileSync(HANOI, [...args, '--quiet'], { input, encoding: 'utf8', stdio: 'pipe', env: { ...process.env, HANOI_CACHE: '' } });
}

/**
 * Waits until an element's text is exactly this, or matches.
 * @param {Page} page
 * @param {string} selector
 * @param {string | RegExp} text
 */
export async function reads(page, selector, text) {
  const hasText = typeof text === 'string' ? new RegExp(`^${text.replace(/[^\w\s]/g, '\\$&')}$`) : text;
  await page.locator(selector).filter({ hasText }).first().waitFor({ state: text === '' ? 'attached' : 'visible' }).catch(async () => {
    assert.fail(`${selector} reads ${JSON.stringify(await page.locator(selector).allTextContents())}, not ${text}`);
  });
}

/**
 * Waits until the main board has these stacks, and draws each disk over its peg.
 * @param {Page} page
 * @param {number[][]} stacks Bottom first.
 */
export async function shows(page, stacks) {
  const label = stacks.map((stack, peg) => `Peg ${peg + 1}: ${stack.join(', ') || 'empty'}`).join('. ');
  const picture = page.locator(`.stage svg[aria-label="${label}"]`);
  await picture.waitFor();
  const drawn = await picture.evaluate(async (svg, pegs) => {
    await Promise.allSettled(svg.getAnimations({ subtree: true }).map((animation) => animation.finished));
    const board = svg.getBoundingClientRect();
    const disks = [...svg.querySelectorAll('.disk')].map((disk, index, all) => ({ number: all.length - index, box: disk.getBoundingClientRect() }));
    return Array.from({ length: pegs }, (_, peg) => disks
      .filter(({ box }) => Math.floor((box.x + box.width / 2 - board.x) / board.width * pegs) === peg)
      .toSorted((a, b) => b.box.y - a.box.y).map(({ number }) => number));
  }, stacks.length);
  assert.deepEqual(drawn, stacks);
}

/**
 * @param {Page} page
 * @param {string} name
 */
export function press(page, name) {
  return page.getByRole('button', { name, exact: true }).click();
}

/**
 * @param {Page} page
 * @param {string} selector
 * @param {string} text
 */
export async function enter(page, selector, text) {
  // In Firefox, text that is filled in and not typed brings no change event.
  await page.locator(selector).selectText();
  await page.keyboard.type(text);
  await page.keyboard.press('Enter');
}

/**
 * Replaces the code in the practice's editor, as a paste would.
 * @param {Page} page
 * @param {string} code
 */
export async function writeCode(page, code) {
  await page.click('.cm-content');
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('Delete');
  await page.locator('.cm-content').evaluate((content, text) => {
    const paste = new Event('paste', { bubbles: true, cancelable: true });
    content.dispatchEvent(Object.assign(paste, { clipboardData: { getData: () => text } }));
  }, code);
}

/**
 * Drags a disk to another peg.
 * @param {Page} page
 * @param {string} board
 * @param {number} disk
 * @param {number} peg Counted from 1.
 */
export async function drag(page, board, disk, peg) {
  await page.locator(`${board} svg`).evaluate((svg) => Promise.allSettled(svg.getAnimations({ subtree: true }).map(({ finished }) => finished)));
  await stroke(page, await middle(page, `${board} .disk >> nth=-${disk}`), await middle(page, `${board} [aria-label="Peg ${peg}"]`));
}

/**
 * Presses the mouse at the first point, and releases it at the last.
 * @param {Page} page
 * @param {{x: number, y: number}[]} points
 */
export async function stroke(page, ...points) {
  await page.mouse.move(points[0].x, points[0].y);
  await page.mouse.down();
  for (const { x, y } of points.slice(1)) await page.mouse.move(x, y, { steps: 3 });
  await page.mouse.up();
}

/**
 * The file that a button saves.
 * @param {Page} page
 * @param {string} name
 */
export async function saved(page, name) {
  // Firefox saves the file without telling Playwright, so there it is read on its way out.
  if (FIREFOX) {
    await page.evaluate(() => {
      const create = URL.createObjectURL;
      Object.assign(window, { saving: new Promise((resolve) => (URL.createObjectURL = (blob) => (resolve(/** @type {Blob} */ (blob).text()), create(blob)))) });
    });
    await press(page, name);
    return String(await page.evaluate('saving'));
  }
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, name)]);
  return readFile(await download.path(), 'utf8');
}

/**
 * The verdicts that `hanoi grade` gives a file, with no flags.
 * @param {string} text
 */
export function graded(text) {
  const folder = mkdtempSync(join(tmpdir(), 'pegwise-'));
  try {
    writeFileSync(join(folder, 'log.csv'), text);
    return hanoi(['grade', join(folder, 'log.csv')]).trim().split('\n').map((line) => JSON.parse(line));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * Waits until each of these lies whole on the screen.
 * @param {Page} page
 * @param {string[]} selectors
 */
export async function inView(page, ...selectors) {
  await page.waitForFunction((all) => all.every((selector) => {
    const box = document.querySelector(selector)?.getBoundingClientRect();
    return box && box.height > 0 && box.top > -1 && box.bottom < innerHeight + 1;
  }), selectors).catch(async () => {
    assert.fail(`not in view: ${JSON.stringify(await Promise.all(selectors.map(async (each) => [each, await page.locator(each).first().boundingBox()])))}`);
  });
}

/**
 * Waits until the address ends in this.
 * @param {Page} page
 * @param {string} link What follows the `#`.
 */
export async function isAt(page, link) {
  await page.waitForFunction((hash) => location.hash === hash, `#${link}`).catch(() => assert.equal(new URL(page.url()).hash, `#${link}`));
}

/**
 * Follows a link within the page, as pasting it into the address bar does.
 * @param {Page} page
 * @param {string} link What follows the `#`.
 */
export function visit(page, link) {
  return page.evaluate((hash) => void (location.hash = hash), link);
}

/**
 * @param {Page} page
 * @param {string} name
 */
export async function openView(page, name) {
  await page.click(`.views >> text=${name}`);
  await page.waitForSelector(`main.${name.split(' ')[0].toLowerCase()}`);
}

/**
 * Presses Stop as soon as a search offers it, before the search can meet a limit by itself.
 * @param {Page} page
 */
export function stopSearch(page) {
  return page.waitForFunction(() => document.querySelector('.progress:has(progress) button')?.dispatchEvent(new Event('click')));
}

/**
 * The middle of an element, on the screen.
 * @param {Page} page
 * @param {string} selector
 */
export async function middle(page, selector) {
  await page.locator(selector).scrollIntoViewIfNeeded();
  const box = await page.locator(selector).boundingBox();
  assert.ok(box);
  return { x: Math.round(box.x + box.width / 2), y: Math.round(box.y + box.height / 2) };
}

/**
 * Nothing is wider than a phone's screen, and nothing to be pressed is smaller than a fingertip.
 * @param {Page} page
 */
export async function fitsPhone(page) {
  const measured = await page.evaluate(() => ({
    width: document.documentElement.scrollWidth,
    small: [...document.querySelectorAll('a, button, select:enabled, summary, input:not([type=checkbox]), label.tick, .moves li')].filter((target) => {
      const { width, height } = target.getBoundingClientRect();
      return target.checkVisibility() && Math.min(width, height) < 43.9;
    }).map((target) => target.outerHTML),
  }));
  assert.ok(measured.width <= PHONE.viewport.width, `${page.url()} is ${measured.width} wide`);
  assert.deepEqual(measured.small, []);
}

/**
 * Playwright has no finger for Firefox, where it is a click.
 * @param {Page} page
 * @param {string} selector
 */
export function tap(page, selector) {
  return FIREFOX ? page.click(selector) : page.tap(selector);
}
