import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { logFile } from '../../audits/days.ts';
import { historyOf } from '../../audits/history.ts';
import { blocks, blocksBackward } from '../../audits/lines.ts';
import { replay } from '../../audits/replay.ts';
import { Store } from '../../audits/store.ts';
import { Home } from '../../shared/home.ts';
import { scratch } from '../support/scratch.ts';

function open(home, now = undefined) {
  const store = new Store(home, now);
  const folded = { count: 0 };
  const apply = (texts, event) => (folded.count++, texts.push(event.text));
  const texts = store.fold({ name: 'texts', empty: () => [], apply });
  store.open();
  const say = (text, task = 't') => (
    store.emit({ type: 'task.queued', sender: 'a', recipient: 'b', task, attempt: 1, text }), store.sync()
  );
  return { store, texts, say, folded };
}

test('nothing is released before its events are in the file', async () => {
  const home = new Home(scratch());
  const { store } = open(home);
  store.emit({ type: 'hub.stopped', sender: 'hub', recipient: 'operator' });
  const onDisk = await new Promise((resolve) =>
    store.afterSync(() => resolve(readFileSync(logFile(home, store.today), 'utf8'))),
  );
  expect(onDisk).toContain('hub.stopped');
});

test('the chain runs across midnight and a clock set back, and a missing day breaks it', () => {
  const home = new Home(scratch());
  let now = 0;
  const { say } = open(home, () => now);
  for (const time of ['2030-01-01T23:59:59', '2030-01-02T00:00:01', '2030-01-01T12:00', '2030-01-03T08:00']) {
    now = new Date(time).getTime();
    say(time);
  }
  expect(readdirSync(home.audits)).toEqual(['2030-01-01', '2030-01-02', '2030-01-03']);
  expect(replay(home, () => {}).extents.map((extent) => extent.lines)).toEqual([1, 2, 1]);
  rmSync(`${home.audits}/2030-01-02`, { recursive: true });
  expect(() => replay(home, () => {})).toThrow(/2030-01-03.*line 1: 2 lines were removed/);
});

test('a snapshot spares the replay, gives the same state, and hides no damage', () => {
  const home = new Home(scratch());
  const first = open(home);
  for (const text of ['needle', 'x'.repeat(9_000_000), 'after the snapshot']) first.say(text);
  expect(existsSync(home.snapshot)).toBe(true);
  const quick = open(home);
  expect([quick.texts.state, quick.folded.count]).toEqual([first.texts.state, 1]);

  const snapshot = readFileSync(home.snapshot);
  writeFileSync(home.snapshot, snapshot.subarray(0, 1000));
  const slow = open(home);
  expect([slow.texts.state, slow.folded.count]).toEqual([first.texts.state, 3]);

  writeFileSync(home.snapshot, snapshot);
  const file = logFile(home, first.store.today);
  writeFileSync(file, readFileSync(file, 'utf8').replace('needle', 'noodle'));
  expect(() => open(home)).toThrow('line 1: this line was changed');
});

test('a log from a newer format is refused', () => {
  const home = new Home(scratch());
  const { store } = open(home);
  store.emit({ type: 'hub.started', sender: 'hub', recipient: 'operator', format: 2, version: '9.0.0' });
  store.close();
  expect(() => open(home)).toThrow('Peerdeck 9.0.0');
});

test("a task's history can't be forged from inside a text", async () => {
  const home = new Home(scratch());
  const { say } = open(home);
  say('real', 'mine');
  say('","task":"mine","x":"', 'other');
  expect(await historyOf(home, 'task', 'mine', () => false)).toMatchObject([{ text: 'real' }]);
});

test('any text survives the log, and a change to any byte is found on its line', () => {
  const texts = fc.array(fc.string({ unit: 'binary', maxLength: 20 }), { minLength: 1, maxLength: 5 });
  const property = fc.property(texts, fc.nat(), fc.integer({ min: 1, max: 127 }), (said, spot, flip) => {
    const home = new Home(scratch());
    const { store, say } = open(home);
    said.forEach((text) => say(text));
    store.close();
    const reopened = open(home);
    expect(reopened.texts.state).toEqual(said);
    reopened.store.close();

    const file = logFile(home, store.today);
    const bytes = readFileSync(file);
    const at = spot % (bytes.length - 1);
    const line = bytes.subarray(0, at).filter((byte) => byte === 10).length + 1;
    bytes[at] ^= flip;
    writeFileSync(file, bytes);
    expect(() => replay(home, () => {})).toThrow(`line ${line}:`);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test('a file reads the same forwards and backwards, whatever the length of its lines', () => {
  const file = `${scratch()}/lines`;
  const length = fc.oneof(fc.nat(200), fc.constantFrom(65_535, 65_536, 1_048_575, 1_048_576, 2_500_000));
  const property = fc.property(fc.array(length, { maxLength: 6 }), length, (lengths, torn) => {
    const whole = lengths.map((n, index) => `${`${index}`.repeat(n)}\n`).join('');
    writeFileSync(file, whole + 't'.repeat(torn));
    expect([...blocks(file)].join('') === whole).toBe(true);
    expect([...blocksBackward(file)].toReversed().join('') === whole).toBe(true);
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
