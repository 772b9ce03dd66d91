import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Deck, isAlive, processState } from '../support/deck.ts';
import { firstQuestion } from '../support/first-question.ts';
import { watch } from '../support/watch.ts';

const FAKE = join(import.meta.dirname, '../support/fake-acp-agent.mjs');

function fake(quirks = {}) {
  return ['--acp', `echo $$ > pid; exec node ${FAKE} '${JSON.stringify({ modes: ['yolo', 'ask'], ...quirks })}'`];
}

async function team(args = fake(), env = {}) {
  const deck = new Deck();
  await deck.hub();
  await deck.peer('worker', args, { env });
  return deck;
}

test('an --acp program works in its asking mode, ends with the task, and replays nothing into a reply', async () => {
  const deck = await team();

  const first = await deck.json('delegate', 'worker', 'mode');

  expect(first).toMatchObject({ state: 'done', result: 'ask' });
  expect(isAlive(deck.read('pid'))).toBe(false);
  expect(await deck.json('reply', first.id, 'mode')).toMatchObject({ state: 'done', result: 'ask' });
  expect(await deck.json('budget')).toMatchObject({ tokens: 0, usd: null });
});

test('the policy answers what it can, and never with "always"', async () => {
  const deck = await team(fake({ modes: undefined }));
  const answer = async (call) => (await deck.json('delegate', 'worker', `ask ${JSON.stringify(call)}`, '--yes')).result;

  expect(await answer({ kind: 'read', locations: [{ path: 'a.txt' }] })).toBe('allow_once');
  expect(await answer({ kind: 'edit', locations: [{ path: 'a.txt' }, { path: '.env' }] })).toBe('reject_once');
  expect(await answer({ kind: 'execute', rawInput: { command: ['cat', '.env'] } })).toBe('reject_once');
  expect(await answer({ kind: 'execute', rawInput: { command: 'cat config.yaml', cwd: '../home' } })).toBe(
    'reject_once',
  );
  expect(await answer({ kind: 'switch_mode' })).toBe('reject_once');
});

test("a call that can't be mapped is asked about with its input, whatever its title says", async () => {
  const deck = await team();
  const id = await deck.send('worker', 'ask {"kind":"execute","title":"ls","rawInput":{"script":"make jam"}}');

  const question = await firstQuestion(deck);
  expect(question.what).toContain('make jam');
  await deck.run('deny', question.id);

  expect(await deck.json('task', id, '--wait')).toMatchObject({ state: 'done', result: 'reject_once' });
});

test('a cap stops a task at its next request', async () => {
  const deck = await team();
  const id = await deck.send('worker', 'spend {"kind":"read","locations":[{"path":"a.txt"}]}');

  await deck.run('deny', (await firstQuestion(deck)).id);

  await deck.reaches(id, 'failed');
  expect(await deck.json('budget')).toMatchObject({ usd: 50 });
});

test('an agent that ignores a cancel is killed', async () => {
  const deck = await team();
  const id = await deck.send('worker', 'hang');
  await deck.reaches(id, 'running');

  await deck.run('cancel', id);

  await deck.reaches(id, 'cancelled');
  await expect.poll(() => isAlive(deck.read('pid'))).toBe(false);
});

test.for([
  ['no mode in which it asks', fake({ modes: ['yolo'] }), 'mode', /might act without asking: its modes are yolo/],
  ['a mode that cannot be set', fake({ stuck: true }), 'mode', /"ask" could not be set/],
  ['a change of mode', fake(), 'drift', /changed to the mode "yolo"/],
  ['limits that cannot be enforced', [...fake(), '--tools', 'Read'], 'mode', /can't be enforced/],
  ['no login', fake({ loggedOut: true }), 'mode', /is not logged in.*log in/],
  ['a crash', fake(), 'crash', /exited with code 7[^]*out of plums/],
  ['no answer', fake(), 'nothing', /ended its turn with no answer/],
  ['a missing command', ['--acp', 'no-such-agent'], 'mode', /was not found\. Install it/],
  [
    'a missing agent program',
    ['--agent', 'codex'],
    'mode',
    /npm install -g @agentclientprotocol\/codex-acp/,
    { PATH: '/none' },
  ],
])('a task fails, and says why, on %s', async ([, args, task, why, env]) => {
  const deck = await team(args, env);

  const { code, stderr } = await deck.run('delegate', 'worker', task);

  expect(stderr).toMatch(why);
  expect(code).toBe(1);
});

test('its words stream while it works, and a pause suspends it', async () => {
  const deck = await team();
  const seen = await watch(deck);
  const id = await deck.send('worker', 'ask {"kind":"other"}');
  await expect.poll(() => seen.output).toContain('Let me see.');
  await deck.run('pause');
  await expect.poll(() => processState(deck.read('pid'))).toMatch(/^T/);
  await deck.run('resume');
  await deck.run('approve', (await firstQuestion(deck)).id);
  await deck.reaches(id, 'done');
});
