import { randomBytes } from 'node:crypto';
import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Deck, isAlive, until } from '../support/deck.ts';
import { watch } from '../support/watch.ts';

const MIB = 1024 * 1024;

async function deckWith(command, ...args) {
  const deck = new Deck();
  await deck.hub();
  await deck.exec('worker', command, ...args);
  return deck;
}

test('a task goes through every state, and its result is all that stdout gets', async () => {
  const deck = await deckWith('tr a-z A-Z');
  expect(await deck.run('delegate', 'worker', 'hello', 'there')).toMatchObject({
    code: 0,
    stdout: 'HELLO THERE',
    stderr: '',
  });
  const steps = deck.events().filter((event) => event.task);
  expect(steps.map((event) => event.type)).toEqual([
    'task.queued',
    'task.sent',
    'task.delivered',
    'task.running',
    'task.done',
  ]);
  expect(Object.keys(steps[0]).slice(0, 4)).toEqual(['time', 'type', 'sender', 'recipient']);
  const { task: id } = steps[0];
  expect(await deck.json('task', id)).toMatchObject({ id, alias: 'worker', state: 'done', result: 'HELLO THERE' });
});

test("a task stays text: it never reaches the command's shell", async () => {
  const deck = await deckWith('cat');
  const task = '- $(touch a) `touch b`; touch c \'"\r\n\u001b[2J 日本語\n\n';
  expect((await deck.run('delegate', 'worker', task)).stdout).toBe(task);
  expect((await deck.start(['delegate', 'worker', '-'], { stdin: task }).exited).stdout).toBe(task);
  await deck.exec('lister', 'ls');
  expect((await deck.run('delegate', 'lister', 'go')).stdout).toBe('');
});

test('a result that is not UTF-8 arrives byte for byte', async () => {
  const deck = await deckWith('cat blob');
  const blob = Buffer.from(Array.from({ length: 2000 }, (_, i) => 128 + ((i * 7) % 128)));
  deck.write('blob', blob);
  expect((await deck.run('delegate', 'worker', 'go')).bytes.equals(blob)).toBe(true);
});

test('a failing command is a failed task, with its exit code and stderr, and can be retried', async () => {
  const deck = await deckWith('[ -e fixed ] && echo ok || { echo "no disk" >&2; exit 7; }');
  const { code, stderr } = await deck.run('delegate', 'worker', 'go');
  expect(code).toBe(1);
  expect(stderr).toMatch(/failed: The command exited with code 7\.\n {2}│ no disk/);
  const [{ task: id }] = deck.events('task.failed');
  deck.write('fixed');
  expect(await deck.json('retry', id)).toMatchObject({ id, state: 'done', result: 'ok\n', attempt: 2 });
  expect(await deck.run('retry', id)).toMatchObject({ code: 1, stderr: expect.stringContaining("can't be retried") });
  expect(await deck.run('cancel', id)).toMatchObject({ code: 1, stderr: expect.stringContaining('finished already') });
});

test('a missing folder fails the task and names the folder', async () => {
  const deck = new Deck();
  deck.write('sub/file');
  await deck.hub();
  await deck.exec('worker', 'cat', '--cwd', 'sub');
  rmSync(`${deck.cwd}/sub`, { recursive: true });
  expect(await deck.json('delegate', 'worker', 'go')).toMatchObject({
    state: 'failed',
    error: expect.stringMatching(/sub is missing/),
  });
});

test('--timeout bounds the wait and never the task', async () => {
  const deck = await deckWith(`${until('go')}; echo finished`);
  const early = await deck.run('delegate', 'worker', 'work', '--timeout', '0.2', '--json');
  expect(early.code).toBe(3);
  deck.write('go');
  expect(await deck.run('task', JSON.parse(early.stdout).id, '--wait')).toMatchObject({
    code: 0,
    stdout: 'finished\n',
  });
});

test('output streams to watchers while the task runs, and only the result is logged', async () => {
  const deck = await deckWith(`printf 'frag%s' ment >&2; ${until('go')}; echo result`);
  const seen = await watch(deck);
  const id = await deck.send('worker', 'work');
  await expect.poll(() => seen.output).toBe('fragment');
  deck.write('go');
  await deck.reaches(id, 'done');
  expect(JSON.stringify(deck.events())).not.toContain('fragment');
});

test("a dormant peer's tasks wait across a restart of the hub, and arrive in order", async () => {
  const deck = new Deck();
  const hub = await deck.hub();
  await deck.run('add', 'sleeper', '--exec', 'cat >> seen');
  const first = await deck.run('delegate', 'sleeper', '1', '--no-wait');
  expect(first).toMatchObject({ code: 3, stderr: expect.stringMatching(/sleeper is dormant[^]*cli\.js peer sleeper/) });
  await deck.send('sleeper', '2');
  await hub.kill();
  await deck.hub();
  const last = await deck.send('sleeper', '3');
  await deck.peer('sleeper');
  await deck.reaches(last, 'done');
  expect(deck.read('seen')).toBe('123');
});

test('with no --timeout, delegate does not wait for ever on a dormant peer', async () => {
  const deck = new Deck();
  await deck.hub();
  await deck.run('add', 'sleeper', '--exec', 'cat');
  const { code, stdout } = await deck.run('delegate', 'sleeper', 'work', '--json');
  expect([code, JSON.parse(stdout).state]).toEqual([3, 'queued']);
});

test('a peer may start before the hub', async () => {
  const deck = new Deck();
  await deck.start(['peer', 'early', '--exec', 'cat']).says('Waiting for the hub');
  expect(await deck.run('delegate', 'early', 'hi')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('No hub is running'),
  });
  await deck.hub();
  expect((await deck.run('delegate', 'early', 'hi', '--timeout', '30')).stdout).toBe('hi');
});

test('cancel ends the command and its children, even those that ignore SIGTERM or leave its group', async () => {
  const escape = process.platform === 'linux' ? 'setsid ' : '';
  const deck = await deckWith(`trap '' TERM; sleep 600 & a=$!; ${escape}sleep 600 & echo $$ $a $! > pids; wait`);
  const id = await deck.send('worker', 'work');
  const queued = await deck.send('worker', 'more');
  await expect.poll(() => deck.read('pids')).toMatch(/\n/);
  const pids = deck.read('pids').trim().split(' ');
  expect(pids.map(isAlive)).toEqual([true, true, true]);
  await deck.run('cancel', queued);
  expect(await deck.json('cancel', id)).toMatchObject({ id, state: 'cancelled' });
  await expect.poll(() => pids.map(isAlive)).toEqual([false, false, false]);
  expect(deck.events('task.sent').map((event) => event.task)).toEqual([id]);
  expect((await deck.run('task', id)).code).toBe(1);
});

test('4 MiB arrives intact both ways, and one byte more is refused', async () => {
  const deck = await deckWith('cat');
  await deck.exec('grower', 'cat; echo');
  const text = `${randomBytes(MIB).toString('hex')}${'\u0001'.repeat(2 * MIB - 3)}語`;
  const send = (alias, stdin) => deck.start(['delegate', alias, '-'], { stdin }).exited;
  expect((await send('worker', text)).stdout === text).toBe(true);
  expect(await send('worker', `${text}x`)).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('limit of 4 MiB'),
  });
  expect(await send('grower', text)).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringContaining('limit of 4 MiB'),
  });
  expect(deck.events('task.queued')).toHaveLength(2);
});

test('a command that never stops printing is stopped at the limit', async () => {
  const deck = await deckWith('yes');
  expect(await deck.json('delegate', 'worker', 'go')).toMatchObject({
    state: 'failed',
    error: expect.stringContaining('4 MiB'),
  });
});

test.each([
  [['delegate', 'worker'], 'TASK is missing'],
  [['delegate', 'worker', '  '], 'The task is empty'],
  [['delegate', 'worker', 'x', '--timeout', 'soon'], '--timeout "soon"'],
  [['delegate', 'worker', 'x', '--nowait'], 'Did you mean "--no-wait"?'],
  [['delegat', 'worker', 'x'], 'Did you mean "delegate"?'],
  [['task', 'abcdefghjk'], 'No task has the id'],
])('wrong usage exits 2 and names the cause: %j', async (args, cause) => {
  const deck = new Deck();
  await deck.hub();
  await deck.run('add', 'worker', '--exec', 'cat');
  expect(await deck.run(...args)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining(cause) });
});

test('a reader that stops early hides no failure', async () => {
  const deck = await deckWith('seq 200000; exit 1');
  const running = deck.start(['delegate', 'worker', 'go']);
  running.child.stdout.destroy();
  expect(await running.exited).toMatchObject({ code: 1, stderr: expect.not.stringContaining('EPIPE') });
});
