// A failure is shown for what it is, and passes with its cause.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { FIREFOX, enter, openView, press, reads, scenario, serve, shows } from './harness.js';

const NETWORK = { expected: /Failed to load resource|127\.0\.0\.1/, skip: FIREFOX && 'only Chromium lets a test hold back a request' };
const SERVED = { ...NETWORK, only: 'served' };

scenario('after the server stops and starts again, the next action works', '', async (page) => {
  let server = serve('0');
  try {
    const address = new URL(String(await once(server.stdout, 'data')).trim());
    await page.goto(`${address}#disks=3`);
    await reads(page, '.left', '7');
    for (const [view, selector, text] of /** @type {const} */ ([['Watch', '.heading', /^7 moves/], ['Search', '.intro', /^27 positions/], ['Learn', '.lesson h2', /^Three pegs/]])) {
      server.kill();
      await once(server, 'exit');
      await openView(page, view);
      await reads(page, 'main .bad', /is hanoi web still running\? Tap anywhere, or press a key, to try again\.$/);
      await once((server = serve(address.port)).stdout, 'data');
      await page.click('h1');
      await reads(page, selector, text);
    }
    await openView(page, 'Play');
    await page.keyboard.type('13');
    await reads(page, '.left', '6');
    await page.reload();
    await reads(page, '.left', '6');
    server.kill();
    await once(server, 'exit');
    await page.keyboard.type('uh');
    await reads(page, '.message.bad', /^The server does not answer/);
    await once((server = serve(address.port)).stdout, 'data');
    await press(page, 'Hint');
    await reads(page, '.message.good', 'Best: move disk 1 from peg 1 to peg 3.');
    await reads(page, '.left', '7');
  } finally {
    server.kill();
  }
}, SERVED);

scenario('a slow reply shows a sign, and need not be waited for', 'disks=2', async (page) => {
  await reads(page, '.left', '3');
  await page.route('**/ask', () => {}, { times: 1 });
  await page.keyboard.type('12');
  await reads(page, '.late', /^Waiting for a reply…/);
  await press(page, 'Stop waiting');
  await reads(page, '.message.bad', 'No reply had come when you stopped waiting.');
  await reads(page, '.late', '');
  await page.keyboard.type('12');
  await shows(page, [[2], [1], []]);
}, SERVED);

scenario('an empty or a strange reply is named, and a typed puzzle is posed at the next action', 'disks=2', async (page) => {
  await reads(page, '.left', '3');
  await page.route('**/ask', (route) => route.fulfill({ status: 500, body: '' }), { times: 1 });
  await page.keyboard.type('12');
  await reads(page, '.message.bad', 'The server failed with status 500.');
  await page.route('**/ask', (route) => route.fulfill({ body: '<html>' }), { times: 1 });
  await enter(page, '[name=disks]', '3');
  await reads(page, '.problem', 'The reply was cut short, or came from another program.');
  await page.click('h1');
  await reads(page, '.left', '7');
  assert.equal(await page.textContent('.problem'), '');
}, SERVED);

scenario('a solver that could not be loaded is loaded at the next action', 'disks=2', async (page) => {
  await page.context().route('**/pegwise.wasm', (route) => route.abort());
  await page.reload();
  await reads(page, '.problem', /could not be loaded/);
  await page.context().unrouteAll();
  await page.click('h1');
  await reads(page, '.left', '3');
}, { ...NETWORK, only: 'static' });
