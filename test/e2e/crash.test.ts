import { expect, test } from 'vitest';
import { Deck, isAlive, until } from '../support/deck.ts';
import { operator, watch } from '../support/watch.ts';

/** Notes each run, prints, and then holds on until the test lets it go. */
const GATED = `cat >> runs; echo $$ > pid; echo first; ${until('go')}; echo second`;

async function midStream(deck, ...args) {
  const hub = await deck.hub();
  const peer = await deck.exec('worker', GATED, ...args);
  const seen = await watch(deck);
  const waiting = deck.start(['delegate', 'worker', 'a', '--json']);
  await expect.poll(() => seen.output).toBe('first\n');
  const [{ task: id }] = deck.events('task.running');
  return { hub, peer, waiting, id };
}

test('the hub is killed in mid-stream: the task goes on, runs once, and the waiting command gets its result', async () => {
  const deck = new Deck();
  const { hub, waiting } = await midStream(deck);
  const queued = await deck.send('worker', 'b');
  await hub.kill();
  await deck.hub();
  deck.write('go');
  expect(JSON.parse((await waiting.exited).stdout)).toMatchObject({ state: 'done', result: 'first\nsecond\n' });
  await deck.reaches(queued, 'done');
  expect(deck.read('runs')).toBe('ab');
  expect(deck.events('task.interrupted')).toEqual([]);
  expect((await deck.run('audit', 'verify')).code).toBe(0);
});

test("a result finished with no hub survives the peer's own death", async () => {
  const deck = new Deck();
  const { hub, peer, id } = await midStream(deck);
  await hub.kill();
  deck.write('go');
  await peer.says(`task ${id} done`);
  await peer.kill();
  await deck.hub();
  await deck.peer('worker');
  await deck.reaches(id, 'done');
  expect([(await deck.json('task', id)).result, deck.read('runs')]).toEqual(['first\nsecond\n', 'a']);
});

test.each(['SIGKILL', 'SIGINT'])(
  'a peer ends by %s in mid-stream: its work stops, and runs again only on retry',
  async (signal) => {
    const deck = new Deck();
    const { peer, waiting, id } = await midStream(deck);
    const queued = await deck.send('worker', 'b');
    await peer.kill(signal);
    expect(await waiting.exited).toMatchObject({ code: 1, stderr: expect.stringContaining(`peerdeck retry ${id}`) });
    await expect.poll(() => isAlive(deck.read('pid'))).toBe(false);

    deck.write('go');
    await deck.peer('worker');
    await deck.reaches(queued, 'done');
    expect([(await deck.json('task', id)).state, deck.read('runs')]).toEqual(['interrupted', 'ab']);
    expect(await deck.json('retry', id)).toMatchObject({ id, state: 'done' });
    expect(deck.read('runs')).toBe('aba');
  },
);

test('hub and peer both die: the next hub does not claim that the task is running', async () => {
  const deck = new Deck();
  const { hub, peer, id } = await midStream(deck);
  await hub.kill();
  await peer.kill();
  await deck.hub();
  expect((await deck.json('task', id)).state).toBe('interrupted');
});

test("an agent's retry setting runs an interrupted task again, that many times and no more", async () => {
  const deck = new Deck();
  const { peer, id } = await midStream(deck, '--retry', '1');
  await peer.kill();
  await deck.reaches(id, 'queued');
  const second = await deck.peer('worker');
  await expect.poll(() => deck.read('runs')).toBe('aa');
  await deck.reaches(id, 'running');
  await second.kill();
  await deck.reaches(id, 'interrupted');
});

test('a peer learns of a cancel when it reconnects', async () => {
  const deck = new Deck();
  const { hub, id } = await midStream(deck);
  await hub.kill();
  expect(await deck.run('cancel', id)).toMatchObject({
    code: 0,
    stderr: expect.stringContaining('as soon as it hears'),
  });
  expect(isAlive(deck.read('pid'))).toBe(true);
  await deck.hub();
  await expect.poll(() => deck.events('task.stopped')).toHaveLength(1);
  expect([isAlive(deck.read('pid')), (await deck.json('task', id)).state]).toEqual([false, 'cancelled']);
});

test('a silent peer stalls its task and the operator is told; a quiet but living one does not; the late result is kept', async () => {
  const deck = new Deck({ stallSeconds: 1.5 });
  const { peer, waiting, id } = await midStream(deck);
  await deck.exec('quiet', until('go'));
  const quiet = await deck.send('quiet', 'think');
  await deck.reaches(quiet, 'running');
  peer.child.kill('SIGSTOP');
  await waiting.says(/is stalled\. No sign of life from worker/);
  expect(deck.events('task.stalled').map((event) => event.task)).toEqual([id]);
  peer.child.kill('SIGCONT');
  await deck.reaches(id, 'running');
  deck.write('go');
  expect(JSON.parse((await waiting.exited).stdout).state).toBe('done');
});

test('under load, with hub and peer killed in turn, no acknowledged task is lost and none runs twice', async () => {
  const deck = new Deck();
  let hub = await deck.hub();
  let peer = await deck.exec('worker', 'read -r n; echo $n >> runs; echo $n', '--concurrency', '4');
  const accepted = new Map();
  const runs = () => deck.read('runs').split('\n').filter(Boolean);
  for (let round = 0; round < 6; round++) {
    const client = await operator(deck);
    const before = runs().length;
    const sent = Array.from({ length: 40 }, async (_, index) => {
      const task = `${round}-${index}\n`;
      const { value } = await client.call(
        { command: 'delegate', input: { alias: 'worker', task, noWait: true } },
        'json',
      );
      accepted.set(value.id, task);
    });
    const settled = Promise.allSettled(sent);
    await expect.poll(() => runs().length, { interval: 2 }).toBeGreaterThan(before + 3);
    await (round % 2 ? peer : hub).kill();
    await settled;
    if (round % 2) peer = await deck.peer('worker');
    else hub = await deck.hub();
  }

  const client = await operator(deck);
  const ends = await Promise.all(
    [...accepted.keys()].map((id) => client.call({ command: 'task', input: { id, wait: true } }, 'json')),
  );
  expect(ends).toHaveLength(240);
  for (const { value } of ends) {
    expect(value).toMatchObject(value.state === 'interrupted' ? {} : { state: 'done', result: accepted.get(value.id) });
  }
  expect(ends.filter(({ value }) => value.state === 'interrupted').length).toBeLessThanOrEqual(3 * 4);
  expect(new Set(runs()).size).toBe(runs().length);
  expect((await deck.run('audit', 'verify')).code).toBe(0);
});

test('--timeout holds even when the hub is suspended', async () => {
  const deck = new Deck();
  const hub = await deck.hub();
  await deck.exec('worker', until('go'));
  const waiting = deck.run('delegate', 'worker', 'a', '--timeout', '2', '--json');
  await expect.poll(() => deck.events('task.running')).toHaveLength(1);
  hub.child.kill('SIGSTOP');
  expect(await waiting).toMatchObject({
    code: 3,
    stdout: expect.stringContaining(deck.events('task.running')[0].task),
  });
});
