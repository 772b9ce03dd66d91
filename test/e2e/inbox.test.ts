import { expect, test } from 'vitest';
import { Deck } from '../support/deck.ts';

const RISKY = 'run rm -rf /srv/data';

async function deckWith(command) {
  const deck = new Deck();
  const hub = await deck.hub();
  await deck.exec('worker', command);
  return { deck, hub };
}

test('a risky task waits for a yes, across a restart, and is decided once', async () => {
  const { deck, hub } = await deckWith('cat >> seen');
  const held = await deck.run('delegate', 'worker', RISKY, '--json');
  const { id, state } = JSON.parse(held.stdout);
  expect([held.code, state, held.stderr]).toEqual([3, 'held', expect.stringContaining(`peerdeck approve ${id}`)]);
  await hub.kill();
  await deck.hub();
  expect(await deck.json('inbox')).toMatchObject([
    { id, kind: 'task', what: RISKY, why: expect.stringContaining('deletes files') },
  ]);
  expect(deck.events('task.sent')).toEqual([]);

  const answers = await Promise.all([deck.run('approve', id), deck.run('approve', id)]);
  expect(answers.map((answer) => answer.code).toSorted()).toEqual([0, 2]);
  await deck.reaches(id, 'done');
  expect([deck.read('seen'), await deck.json('inbox')]).toEqual([RISKY, []]);
});

test('a denied task never runs, and neither cancel and retry nor a second answer gets round that', async () => {
  const { deck } = await deckWith('cat >> seen');
  const [denied, cancelled] = [await deck.send('worker', RISKY), await deck.send('worker', RISKY)];
  await deck.run('deny', denied);
  expect([(await deck.run('approve', denied)).code, (await deck.run('retry', denied)).code]).toEqual([2, 1]);
  expect((await deck.json('task', denied)).state).toBe('denied');
  await deck.run('cancel', cancelled);
  expect(await deck.json('inbox')).toEqual([]);
  expect((await deck.json('retry', cancelled)).state).toBe('held');
  expect(deck.events('task.sent')).toEqual([]);
});

test("--yes is the operator's answer in advance, and is logged as one", async () => {
  const { deck } = await deckWith('wc -c');
  expect((await deck.json('delegate', 'worker', RISKY, '--yes')).state).toBe('done');
  expect(deck.events('task.approved')).toMatchObject([{ sender: 'operator' }]);
});

test('a risky broadcast is one item for all its peers', async () => {
  const { deck } = await deckWith('wc -c');
  await deck.exec('other', 'wc -w');
  const { id, replies } = await deck.json('broadcast', RISKY);
  expect(replies.map((reply) => reply.state)).toEqual(['held', 'held']);
  expect(await deck.json('inbox')).toMatchObject([
    { id, kind: 'broadcast', effect: expect.stringContaining('worker, other') },
  ]);
  await deck.run('approve', id);
  expect((await deck.json('replies', id)).replies.map((reply) => reply.state)).toEqual(['done', 'done']);
});

test.each([
  ['approve', 'done', `${RISKY}\n`],
  ['deny', 'denied', ''],
])('a risky answer reaches no pipe before a yes: %s', async (decision, state, stdout) => {
  const { deck } = await deckWith(`echo '${RISKY}'`);
  expect(await deck.run('delegate', 'worker', 'advise')).toMatchObject({ code: 3, stdout: '' });
  const [{ task: id }] = deck.events('task.flagged');
  expect(await deck.json('task', id)).toMatchObject({ state: 'held', result: null });
  expect((await deck.run('approve', id)).code).toBe(2);
  const [item] = await deck.json('inbox');
  expect(item).toMatchObject({ kind: 'reply', from: 'worker' });
  await deck.run(decision, item.id);
  expect([(await deck.json('task', id)).state, (await deck.run('task', id)).stdout]).toEqual([state, stdout]);
});
