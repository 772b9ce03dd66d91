import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Narrator } from '../../../hub/dashboard/activity/narrator.ts';
import { Scrollback } from '../../../hub/dashboard/activity/scrollback.ts';
import { cellsOf, plain, remark, widthOf, wrap } from '../../../hub/dashboard/rows.ts';
import { quote } from '../../../shared/text.ts';

const time = '2030-01-01T12:00:00.000Z';
const queued = { type: 'task.queued', sender: 'operator', recipient: 'worker', task: 't1', attempt: 1, text: 'Do it' };
const done = { type: 'task.done', sender: 'worker', recipient: 'operator', task: 't1', attempt: 1, result: 'Did it' };

function pane() {
  const scrollback = new Scrollback();
  const narrator = new Narrator(scrollback);
  const hear = (events, extra = {}) =>
    narrator.hear({
      type: 'events',
      events: events.map((event) => ({ time, ...event })),
      skipped: 0,
      past: false,
      ...extra,
    });
  const view = () => scrollback.view({ width: 80, height: 10 }).map(plain).join('\n');
  return { scrollback, narrator, hear, view };
}

test('every row of any quoted text fits, is behind the bar, and has no control in it', () => {
  const piece = fc.oneof(fc.string({ unit: 'binary' }), fc.constantFrom('\n', '\r', '\t', '\x1b[2J', '語'.repeat(30)));
  const property = fc.property(fc.array(piece), fc.integer({ min: 20, max: 90 }), (pieces, width) => {
    for (const row of wrap(quote(pieces.join('')), width)) {
      expect(plain(row)).toMatch(/^ {2}│ \P{Cc}*$/u);
      expect(widthOf(cellsOf(row))).toBeLessThanOrEqual(width);
    }
  });
  fc.assert(property, { seed: 7, numRuns: 150 });
});

test('no line of a note starts where a heading does', () => {
  const rows = wrap(remark(`failed: ${'x'.repeat(9000)}\n12:00:00 boss done`), 80).map(plain);
  expect(rows.filter((row) => !row.startsWith('  '))).toEqual([]);
});

test('output that overtakes the events of its task is kept', () => {
  const { narrator, hear, view } = pane();
  narrator.hear({ type: 'output', id: 't1', alias: 'worker', text: 'early' });
  hear([queued, { ...done, type: 'task.running' }]);
  expect(view()).toMatch(/^\S+ worker running t1 *\n {2}› Do it *\n {2}│ early$/);
});

test('the answer to a task from before the first event is shown', () => {
  const { hear, view } = pane();
  hear([done], { past: true });
  expect(view()).toMatch(/worker done t1 *\n {2}│ Did it/);
});

test('an unknown event is shown by its fields, and a gap is named', () => {
  const { hear, view } = pane();
  hear([{ type: 'fleet.paused', sender: 'hub', recipient: 'operator', usd: 20 }], { skipped: 3 });
  expect(view()).toMatch(/Left out here: 3 events[^]*fleet\.paused +hub → operator usd=20/);
});

test('a card that is being read stays until the operator is back at the end', () => {
  const { scrollback, hear, view } = pane();
  hear([queued]);
  scrollback.say(['filler\n'.repeat(12)]);
  scrollback.page(-1);
  const reading = view();
  hear([done]);
  expect(view()).toBe(reading);
  scrollback.follow();
  expect(view()).toMatch('Did it');
  scrollback.page(-1);
  expect(view()).not.toMatch('queued');
});

test('old entries are dropped, and only those in view are laid out', () => {
  const { scrollback, view } = pane();
  const laidOut = new Set();
  for (let n = 0; n < 5000; n++) scrollback.add({ weight: 1, rows: () => laidOut.add(n) && [[`${n}`]] });
  expect(view()).toMatch(/^4990\n/);
  expect(laidOut.size).toBe(10);
  for (let n = 0; n < 300; n++) scrollback.page(-1);
  expect(view()).toMatch(/^3000\n/);
});
