/** @import { Page } from 'playwright-core' */
import assert from 'node:assert/strict';
import { PHONE, drag, enter, fitsPhone, graded, hanoi, inView, press, reads, saved, scenario, shows, tap, visit } from './harness.js';

const SAVE = 'Save my results';
/** As the first release with set work wrote it. */
const LINK = 'view=work&title=Week+3&hide=distance,hints,solver&p=2_3_1_3&p=2_3_1,0_2_line_0+2+1%3B+1+0+1%3B+1+1+0_true_true&of=2';

/**
 * @param {Page} page
 * @param {string} name
 */
async function begin(page, name) {
  await page.fill('[name=name]', name);
  await press(page, 'Begin');
  await reads(page, '.trial h2', /^Puzzle 1 of/);
}

/**
 * @param {Page} page
 * @param {string | Buffer} contents
 */
function openFile(page, contents) {
  return page.locator('[type=file]').evaluate((/** @type {HTMLInputElement} */ chooser, bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], 'puzzles.jsonl'));
    chooser.files = transfer.files;
    chooser.dispatchEvent(new Event('change'));
  }, [...Buffer.from(contents)]);
}

/**
 * The events and moves of a log, a row to a string.
 * @param {string} log
 */
function events(log) {
  return log.trim().split('\n').slice(1).map((row) => row.replace(/^.*?Z,/, '').split(',').slice(0, 8).join(' ').replace(/ +/g, ' ').trim());
}

scenario('a generated file becomes a link, whose perfect play is graded optimal', 'view=set', async (page) => {
  const file = hanoi(['generate', '2..3', '--pegs', '4', '--to', 'random', '--count', '1', '--seed', '5', '--min-distance', '3', '--prompt']);
  await openFile(page, Buffer.from(`\uFEFF${file}`, 'utf16le'));
  await reads(page, '.remark', 'Added 2 puzzles. The list has 2.');
  await page.goto(await page.inputValue('[name=link]'));
  await begin(page, 'Zoë');
  const rows = file.trim().split('\n').map((line) => JSON.parse(line));
  for (const [index, { from, to, distance }] of rows.entries()) {
    await reads(page, '.trial h2', `Puzzle ${index + 1} of 2`);
    await page.keyboard.type(hanoi(['solve', '--pegs', '4', '--from', String(from), '--to', String(to)]).replace(/.*Peg (\d) to Peg (\d)\n/g, '$1$2'));
    await reads(page, '.message', `Solved in ${distance} moves.`);
    await page.keyboard.press('Enter');
  }
  await reads(page, 'main h2', 'Zoë, you solved 2 of 2');
  const verdicts = graded(await saved(page, SAVE));
  assert.deepEqual(verdicts.map(({ participant, solved, length, excess, doubtful }) => [participant, solved, length, excess, doubtful]), rows.map(({ distance }) => ['Zoë', true, distance, 0, false]));
});

scenario('the log has every move, refused and undone ones too, across a reload', 'view=work&p=2_3_1_3&p=1_3_1_3_cycle&p=3_3_1_2&of=3', async (page) => {
  await begin(page, '=SUM(1), "Al"');
  await drag(page, '.stage', 2, 3);
  await page.keyboard.type('21313ur');
  await reads(page, '.message', /^Redid/);
  await page.reload();
  await shows(page, [[2], [], [1]]);
  await press(page, 'Reset');
  await press(page, 'Hint');
  await reads(page, '.message', /^Best/);
  await page.keyboard.type('12132331u');
  await reads(page, '.message', 'Solved in 3 moves, the shortest way!');
  await press(page, 'Next puzzle');
  await reads(page, '.rules', /only to the next peg: 1 → 2 → 3 → 1\.$/);
  await page.keyboard.type('12u12');
  await reads(page, '.history li', /1 → 2/);
  const early = await saved(page, 'Save my results so far');
  assert.deepEqual(graded(early).map(({ solved }) => solved), [true, false, false]);
  page.on('dialog', (dialog) => dialog.accept());
  for (const next of ['Puzzle 3 of 3', /solved 1 of 3$/]) {
    await press(page, 'Skip this puzzle');
    await reads(page, 'main h2', next);
  }
  const log = await saved(page, SAVE);
  assert.deepEqual(events(log), [
    '1 start', '1 refused 2 1 3', '1 refused 2', '1 undone 1 1 3', '1 refused 2 1 3', '1 undo 1 1 3', '1 undone 1 1 3', '1 reset', '1 hint',
    '1 move 1 1 2', '1 move 2 1 3', '1 move 1 2 3',
    '2 start', '2 undone 1 1 2', '2 undo 1 1 2', '2 move 1 1 2', '2 skip', '3 start', '3 skip',
  ]);
  assert.match(log, /\n"'=SUM\(1\), ""Al""",/);
  assert.deepEqual(graded(log).map(({ solved, length, error, remaining, assisted_moves, violations }) => [solved, length, error, remaining, assisted_moves, violations]),
    [[true, 3, null, 0, 1, 3], [false, 1, null, 1, 0, 0], [false, 0, null, 7, 0, 0]]);
  assert.deepEqual(graded(log).slice(0, 2).map(({ doubtful }) => doubtful), [false, false]);
});

scenario('on a phone, the first version of a link opens, and shows no aid that it hides', LINK, async (page) => {
  await reads(page, 'main h2', 'Week 3');
  await fitsPhone(page);
  await press(page, 'Begin');
  await reads(page, 'main .problem', /^Give your name/);
  await begin(page, 'Bo');
  for (const peg of [1, 3]) await tap(page, `.stage [aria-label="Peg ${peg}"]`);
  await page.keyboard.type('hs321323');
  await reads(page, '.message', 'Solved in 4 moves.');
  assert.doesNotMatch(await page.innerText('body'), /Hint|Solve from|Watch|left|detour|optimal|shortest|fewest from|✓/);
  await inView(page, '.stage .board', '.next');
  await fitsPhone(page);
  await tap(page, '.next');
  await page.waitForSelector('.stage svg[aria-label="Peg 0: 1. Peg 1: 2. Peg 2: empty"]');
  await reads(page, '.rules', /neighbouring peg\. 0 → 1 costs 2, and any other move 1\.$/);
  await page.keyboard.type('120112');
  await tap(page, '.next');
  await fitsPhone(page);
  assert.deepEqual(graded(await saved(page, SAVE)).map(({ solved, excess }) => [solved, excess]), [[true, 1], [true, 0]]);
}, PHONE);

scenario('the first version of a stored sitting goes on in a new tab, and another player’s leaves it whole', '', async (page) => {
  await page.evaluate((link) => {
    const move = { disk: 1, from: 0, to: 1, cost: 1 };
    const turns = [{ position: [0, 0], isSolved: false, seconds: 0 }, { position: [1, 0], isSolved: false, seconds: 1.5, move, by: 'player' }];
    const log = [{ event: 'start', seconds: 0, made: 0 }, { event: 'move', move, by: 'player', seconds: 1.5, made: 1 }];
    localStorage.setItem('pegwise.1.sittings', JSON.stringify({ 1000: { link, name: 'Ann', began: 1000, at: 0, trials: [{ game: { began: 1000, turns, made: 1 }, log }] } }));
    localStorage.setItem('pegwise.1.syllabus', JSON.stringify({ title: 'Mine', hidden: ['undo'], items: [{ fields: { disks: '1', pegs: '3', from: '1', to: '2' }, description: 'One' }] }));
  }, `#${LINK}`);
  const tab = await page.context().newPage();
  await tab.goto(new URL(`#${LINK}`, page.url()).href);
  await begin(tab, 'Bo');
  await press(tab, 'Change player');
  await press(tab, 'Go on as Ann (puzzle 1 of 2)');
  await shows(tab, [[2], [1], []]);
  assert.equal(await saved(tab, 'Save my results so far'), `\
participant,session,trial,event,disk,from,to,tried_disk,tried_from,tried_to,seconds,by,disks,start,goal,pegs,rules,costs,zero_based,largest_first,title
Ann,1970-01-01T00:00:01.000Z,1,start,,,,,,,0.000,,2,1,3,3,,,,,Week 3
Ann,1970-01-01T00:00:01.000Z,1,move,1,1,2,,,,1.500,player,2,1,3,3,,,,,Week 3
Ann,1970-01-01T00:00:01.000Z,2,unseen,,,,,,,,,2,1 0,2,3,line,"0 2 1; 1 0 1; 1 1 0",true,true,Week 3
`);
  await visit(tab, 'view=set');
  await reads(tab, '.items a', 'One');
  assert.match(await tab.inputValue('[name=link]'), /#view=work&title=Mine&hide=undo&p=1_3_1_2&of=1$/);
});

scenario('a list is built in the page, and no click loses it', 'view=set&disks=1', async (page) => {
  await press(page, 'Add this puzzle');
  // One disk has one other start that is not the goal.
  await press(page, 'Add random starts');
  await reads(page, '.remark', 'Added 1 puzzle. The list has 2.');
  await enter(page, '[name=disks]', '2');
  await press(page, 'Add this puzzle');
  await press(page, 'Move up puzzle 3');
  await press(page, 'Remove puzzle 1');
  await openFile(page, '{"disks": 2}\nnonsense');
  await reads(page, '.remark.bad', /^Line 2: /);
  await press(page, 'Clear the list');
  await page.reload();
  await press(page, 'Undo');
  await page.fill('[name=title]', '<b>A & B');
  await page.uncheck('[value=hints]');
  assert.match(await page.inputValue('[name=link]'), /#view=work&title=%3Cb%3EA\+%26\+B&hide=distance,solver&p=2_3_1_3&p=1_3_2_3&of=2$/);
  await page.goto(await page.inputValue('[name=link]'));
  await reads(page, 'main h2', '<b>A & B');
});

scenario('a link that was cut short or mistyped says so', LINK.slice(0, -20), async (page) => {
  await reads(page, 'main .bad', /^This link was cut short/);
  await visit(page, 'view=work&p=2_3_1_3&p=2_3_1_9&of=2');
  await reads(page, 'main .bad', /^Puzzle 2: Goal: /);
  await visit(page, 'view=work&hide=hint&p=2&of=1');
  await reads(page, 'main .bad', /^This link hides "hint", which is none of/);
});
