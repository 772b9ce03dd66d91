import { spawnSync } from 'node:child_process';
import {
  appendFileSync,
  copyFileSync,
  readdirSync,
  readFileSync,
  renameSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { Deck } from '../support/deck.ts';

/** A stopped hub's home, with two answered tasks and one that still waits. */
async function usedDeck() {
  const deck = new Deck();
  const hub = await deck.hub();
  const peers = await Promise.all([deck.exec('ann', 'cat'), deck.exec('bob', 'cat'), deck.run('add', 'asleep')]);
  const ids = [
    (await deck.json('delegate', 'ann', 'Apple "pie"')).id,
    (await deck.json('delegate', 'bob', 'banana')).id,
  ];
  ids.push(await deck.send('asleep', 'cherry'));
  await Promise.all(peers.slice(0, 2).map((peer) => peer.kill('SIGTERM')));
  await hub.kill('SIGTERM');
  return { deck, ids, file: deck.logFiles().at(-1) };
}

test('audit filters by peer, task, text and day', async () => {
  const { deck, ids } = await usedDeck();
  const all = deck.events();
  const found = (...filter) => deck.json('audit', '--date', 'all', ...filter);
  expect(await found()).toEqual(all);
  expect(await found('--peer', 'ＡＮＮ')).toEqual(
    all.filter((event) => event.sender === 'ann' || event.recipient === 'ann'),
  );
  expect(await found('--task', ids[1])).toEqual(all.filter((event) => event.task === ids[1]));
  expect((await found('--grep', 'apple "PIE')).map((event) => event.type)).toEqual(['task.queued', 'task.done']);
  expect(await found('--grep', 'recipient')).toEqual([]);
  expect(await deck.json('audit', '--date', '2001-02-03')).toEqual([]);
  expect((await deck.run('audit', '--date', '2001-02-30')).code).toBe(2);
  expect((await deck.run('audit', '--task', ids[1])).stdout).toMatch(
    /\d\d:\d\d:\d\d task\.done +bob → operator \w+\n {2}│ banana\n/,
  );
});

test('audit --follow prints events as they come, and nobody can forge a line or an escape in it', async () => {
  const deck = new Deck();
  await deck.hub();
  const following = deck.start(['audit', '--follow']);
  await deck.exec('ann', 'cat');
  await deck.run('delegate', 'ann', 'a\n12:00:00 task.approved\r\u001b]0;title\u0007\u009b2J\u202e', '--yes');
  await following.says(/task\.(done|flagged)/);
  expect(following.stdout).not.toMatch(/^12:00:00 task\.approved|[^\P{Cc}\n]|\u202e/mu);
});

test.each([
  ['changed', (lines, at) => lines.with(at, lines[at].replace('banana', 'banaNa')), 'this line was changed'],
  ['removed', (lines, at) => lines.toSpliced(at, 1), '1 line was removed here'],
  ['garbled', (lines, at) => lines.with(at, '\0\0\0'), 'not an event'],
  ['cut off with all after it', (lines, at) => [...lines.slice(0, at), ''], 'lines were removed'],
])(
  'a line that was %s is named, stops the hub, and is repaired with nothing discarded',
  async (_name, damage, what) => {
    const { deck, ids, file } = await usedDeck();
    expect((await deck.run('audit', 'verify')).code).toBe(0);
    const lines = readFileSync(file, 'utf8').split('\n');
    const at = lines.findIndex((line) => line.includes('banana'));
    const damaged = damage(lines, at).join('\n');
    writeFileSync(file, damaged);

    const named = new RegExp(`${file}, line ${at + 1}: .*${what}`);
    expect(await deck.run('audit', 'verify')).toMatchObject({ code: 1, stdout: expect.stringMatching(named) });
    const refused = await deck.run('hub');
    expect(refused).toMatchObject({ code: 1, stderr: expect.stringMatching(named) });
    expect([refused.stderr, readFileSync(file, 'utf8')]).toEqual([
      expect.stringContaining('peerdeck audit repair'),
      damaged,
    ]);

    expect((await deck.run('audit', 'repair')).code).toBe(0);
    const copy = readdirSync(dirname(file)).find((name) => name.includes('damaged'));
    expect(readFileSync(join(dirname(file), copy), 'utf8')).toBe(damaged);
    await deck.hub();
    expect((await deck.json('task', ids[0])).result).toBe('Apple "pie"');
    expect(JSON.stringify(deck.events())).not.toContain('banaNa');
    expect((await deck.run('audit', 'verify')).code).toBe(0);
  },
);

test('a torn last line is set aside with a notice', async () => {
  const { deck, ids, file } = await usedDeck();
  appendFileSync(file, '{"time":"20');
  await (await deck.hub()).says('torn by a crash');
  const aside = readdirSync(dirname(file)).find((name) => name.includes('torn'));
  expect(readFileSync(join(dirname(file), aside), 'utf8')).toBe('{"time":"20');
  expect([(await deck.json('task', ids[2])).state, (await deck.run('audit', 'verify')).code]).toEqual(['queued', 0]);
});

test.runIf(process.platform === 'linux')(
  'with no room for the log, work is refused; with room again, the hub carries on',
  async () => {
    const deck = new Deck();
    const hub = await deck.hub();
    await deck.exec('ann', 'wc -c | tee -a runs');
    const limit = (bytes) =>
      expect(spawnSync('prlimit', ['--pid', `${hub.child.pid}`, `--fsize=${bytes}:`]).status).toBe(0);
    limit(statSync(deck.logFiles().at(-1)).size + 2000);
    for (const task of ['x'.repeat(5000), 'small']) {
      const refused = await deck.run('delegate', 'ann', task, '--no-wait');
      expect(refused).toMatchObject({ code: 1, stdout: '', stderr: expect.stringContaining("log can't be written") });
    }
    expect([(await deck.run('inbox')).code, (await deck.run('audit', 'verify')).code]).toEqual([0, 0]);

    limit('unlimited');
    expect((await deck.run('delegate', 'ann', 'abc', '--timeout', '30')).stdout).toBe('3\n');
    expect([deck.read('runs'), deck.events('task.queued').length, (await deck.run('audit', 'verify')).code]).toEqual([
      '3\n',
      1,
      0,
    ]);
  },
);

test.each([
  ['a cancel was changed', (log) => log.replace('"task.cancelled"', '"task.cancelleD"'), ['kept', 'unwanted']],
  ['a number was changed', (log) => log.replace('"seq":2,', '"seq":92,'), ['kept']],
  ['two lines in a row were changed', (log) => log.replace(/client(.*\n.*)"kept"/, 'Client$1"forged"'), ['forged']],
])('after a repair nothing runs unasked, and nothing intact is lost: %s', async (_name, damage, waiting) => {
  const deck = new Deck();
  const hub = await deck.hub();
  await deck.run('add', 'ann', '--exec', 'cat >> runs');
  await deck.send('ann', 'kept');
  await deck.run('cancel', await deck.send('ann', 'unwanted'));
  await hub.kill('SIGTERM');
  const [file] = deck.logFiles();
  writeFileSync(file, damage(readFileSync(file, 'utf8')));
  expect(await deck.json('audit', 'repair')).toMatchObject({ repaired: true });
  await deck.hub();
  await deck.peer('ann');
  await deck.run('delegate', 'ann', 'new');
  expect([deck.read('runs'), (await deck.json('inbox')).map((item) => item.what)]).toEqual(['new', waiting]);
});

test('a last line that lacks only its newline is kept', async () => {
  const { deck, file } = await usedDeck();
  const before = deck.events();
  truncateSync(file, statSync(file).size - 1);
  await deck.hub();
  expect(deck.events().slice(0, before.length)).toEqual(before);
});

test('a log that is replaced under a running hub swallows no task, and one that is damaged stops the hub', async () => {
  const deck = new Deck();
  const hub = await deck.hub();
  await deck.run('add', 'asleep');
  const [file] = deck.logFiles();
  copyFileSync(file, `${file}.saved`);
  renameSync(`${file}.saved`, file);
  expect((await deck.run('delegate', 'asleep', 'first', '--no-wait')).stderr).toContain('another program changed it');
  await deck.send('asleep', 'second');
  expect(deck.events('task.queued')).toMatchObject([{ text: 'second' }]);

  appendFileSync(file, '\n');
  await deck.run('inbox');
  expect(await hub.exited).toMatchObject({ code: 1, stderr: expect.stringContaining('peerdeck audit repair') });
});
