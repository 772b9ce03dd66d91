import { expect, test } from 'vitest';
import { Deck, processState, until } from '../support/deck.ts';
import { mockAnthropic } from '../support/mock-anthropic.ts';
import { RawClient } from '../support/raw-client.ts';
import { watch } from '../support/watch.ts';

/** Each call costs $3 at the default model's price. */
const USAGE = { input_tokens: 1_000_000, output_tokens: 100_000 };

async function spender(config = undefined, ...args) {
  const [deck, mock] = [new Deck(config), await mockAnthropic(() => ({ text: ['ok'], usage: USAGE }))];
  const hub = await deck.hub();
  await deck.peer('claude', ['--role', 'Help.', ...args], { env: mock.env });
  return { deck, mock, hub };
}

test('spend is counted by day, agent and task, and survives a restart', async () => {
  const { deck, hub } = await spender();
  expect(await deck.json('budget')).toMatchObject({ tokens: 0, usd: 0, paused: false, cap: { usd: 20 } });
  const { id } = await deck.json('delegate', 'claude', 'one');
  await hub.kill();
  const spent = { tokens: 1_100_000, usd: 3 };
  expect(await deck.json('budget')).toMatchObject({
    ...spent,
    agents: [{ alias: 'claude', ...spent }],
    tasks: [{ id, ...spent }],
  });
  expect((await deck.run('budget')).stdout).toMatch(/today +1,100,000 +\$3\.00 +\$20\.00/);
});

test('at the default cap, model work waits and other work goes on; a yes raises the cap for today', async () => {
  const { deck, mock } = await spender();
  await deck.exec('counter', 'wc -c');
  const ids = [];
  for (let n = 0; n < 9; n++) ids.push(await deck.send('claude', `task ${n}`));
  await deck.reaches(ids[6], 'done');
  expect(await deck.json('budget')).toMatchObject({ usd: 21, paused: true });
  expect((await deck.json('delegate', 'counter', 'abc')).state).toBe('done');
  const [offer, ...others] = await deck.json('inbox');
  expect([offer, others]).toMatchObject([{ kind: 'budget', what: expect.stringContaining('$41.00') }, []]);
  expect(await deck.json('task', ids[7])).toMatchObject({ state: 'queued', item: offer.id });
  expect(mock.requests).toHaveLength(7);

  await deck.run('approve', offer.id);
  await deck.reaches(ids[8], 'done');
  expect(await deck.json('budget')).toMatchObject({ usd: 27, paused: false, caps: { day: { usd: 20 } } });
});

test("an agent's cap stops that agent alone, and setting a higher one lets it go on", async () => {
  const { deck, mock } = await spender();
  await deck.peer('other', ['--role', 'Help.'], { env: mock.env });
  await deck.run('budget', '--agent', 'CLAUDE', '--agent-tokens', '1,000');
  await deck.run('delegate', 'claude', 'one');
  const waiting = await deck.send('claude', 'two');
  for (const task of ['a', 'b']) expect((await deck.json('delegate', 'other', task)).state).toBe('done');
  expect((await deck.json('task', waiting)).state).toBe('queued');
  await deck.run('budget', '--agent', 'claude', '--agent-tokens', 'none');
  await deck.reaches(waiting, 'done');
  expect(await deck.json('inbox')).toEqual([]);
});

test('a runaway task is stopped at its next model call, and a no ends it', async () => {
  const deck = new Deck();
  await deck.hub();
  await deck.run('add', 'runaway');
  await deck.run('budget', '--task-usd', '$5');
  const peer = await RawClient.peer(deck, 'runaway');
  await deck.send('runaway', 'loop');
  const run = await peer.begin();
  const tokens = { input: 1_000_000, output: 0, cacheRead: 0, cacheWrite: 0 };
  for (const digit of '234') {
    const ref = digit.repeat(10);
    peer.send({ type: 'request', ...run, ref, need: { kind: 'model' } });
    expect(await peer.next('ruling')).toMatchObject({ ref, decision: 'approved' });
    const usage = { type: 'usage', id: run.id, call: ref, model: 'claude-sonnet-5-6', tokens };
    peer.send(usage, usage);
  }
  peer.send({ type: 'request', ...run, ref: '5555555555', need: { kind: 'model' } });
  await expect
    .poll(() => deck.json('inbox'))
    .toMatchObject([{ kind: 'budget', why: expect.stringContaining('$6.00') }]);
  expect(peer.all('ruling')).toEqual([]);
  await deck.run('deny', (await deck.json('inbox'))[0].id);
  expect(await peer.next('ruling')).toMatchObject({
    decision: 'denied',
    reason: expect.stringContaining(`cap for task ${run.id}`),
  });
});

test('an unknown price shows as unknown, and a token cap still stops it', async () => {
  const { deck, mock } = await spender(undefined, '--model', 'claude-sonnet-5-5');
  await deck.run('delegate', 'claude', 'one');
  expect(await deck.json('budget')).toMatchObject({ usd: null, unpricedTokens: 1_100_000, paused: false });
  expect((await deck.run('budget')).stdout).toMatch(/today +1,100,000 +unknown/);
  await deck.run('delegate', 'claude', 'two');
  expect(await deck.run('delegate', 'claude', 'three')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('is reached'),
  });
  expect(mock.requests).toHaveLength(2);
});

test('the user can override the default model and give it a price', async () => {
  const { deck } = await spender({
    models: { default: 'claude-sonnet-5-5', prices: { 'claude-sonnet-5-5': { input: 1, output: 5 } } },
  });
  await deck.run('delegate', 'claude', 'one');
  expect(deck.events('model.used')).toMatchObject([{ model: 'claude-sonnet-5-5', usd: 1.5 }]);
});

test('pause stops the whole team, running commands too, across a restart, and resume lets it go on', async () => {
  const { deck, mock, hub } = await spender();
  await deck.exec('worker', `echo $$ > pid; ${until('go')}; echo finished`);
  const started = await deck.send('worker', 'work');
  await expect.poll(() => deck.read('pid')).toMatch(/\n/);
  await deck.run('pause');
  await expect.poll(() => processState(deck.read('pid'))).toMatch(/^[TD]/);
  deck.write('go');
  await hub.kill();
  await deck.hub();
  await expect.poll(() => deck.statuses()).toEqual(['claude active', 'worker active']);
  const queued = await deck.send('claude', 'think');
  expect(await deck.json('task', queued)).toMatchObject({ state: 'queued', waitsFor: 'The team is paused.' });
  expect([(await deck.json('budget')).paused, mock.requests, deck.events('task.done')]).toEqual([true, [], []]);

  await deck.run('resume');
  await deck.reaches(started, 'done');
  await deck.reaches(queued, 'done');
});

test('calls that start together do not all slip under a cap', async () => {
  const { deck, mock } = await spender(undefined, '--concurrency', '8');
  await deck.run('budget', '--day-usd', '0.01');
  await deck.run('pause');
  for (let n = 0; n < 8; n++) await deck.send('claude', `task ${n}`);
  await deck.run('resume');
  await expect.poll(() => deck.json('inbox')).toHaveLength(1);
  await deck.run('deny', (await deck.json('inbox'))[0].id);
  await expect.poll(() => deck.events('task.failed')).toHaveLength(7);
  expect(mock.requests).toHaveLength(1);
});

test.each(['cancel', 'SIGKILL'])('a call that is ended by %s is still counted', async (how) => {
  const script = () => ({ text: ['word '.repeat(6000), new Promise(() => {})], usage: { input_tokens: 50_000 } });
  const [deck, mock] = [new Deck(), await mockAnthropic(script)];
  await deck.hub();
  const peer = await deck.peer('claude', ['--role', 'Help.'], { env: mock.env });
  const seen = await watch(deck);
  const id = await deck.send('claude', 'think');
  await expect.poll(() => seen.output).toContain('word');
  if (how === 'SIGKILL') await peer.kill();
  await deck.run('cancel', id);
  if (how === 'SIGKILL') await deck.peer('claude', [], { env: mock.env });
  const output = how === 'cancel' ? 10_001 : 1;
  await expect.poll(() => deck.events('model.used')).toMatchObject([{ tokens: { input: 50_000, output } }]);
});
