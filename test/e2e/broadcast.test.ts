import { expect, test } from 'vitest';
import { Deck, until } from '../support/deck.ts';
import { RawClient } from '../support/raw-client.ts';

test('answers show as they come, and everyone who failed or was missed is named', async () => {
  const deck = new Deck();
  await deck.hub();
  await deck.exec('slow', `${until('go')}; echo slow answer`);
  await Promise.all([
    deck.exec('quick', 'echo quick answer'),
    deck.exec('broken', 'exit 4'),
    deck.run('add', 'asleep'),
  ]);
  const asking = deck.start(['broadcast', 'who', 'is', 'there?']);
  await asking.says('│ quick answer');
  expect(asking.stdout).not.toContain('slow answer');
  deck.write('go');
  const { code, stdout, stderr } = await asking.exited;
  expect([code, stdout]).toEqual([1, expect.stringContaining('│ slow answer')]);
  expect(stderr).toContain('2 of 3 answered. Not done: broken (failed). Missed, being dormant: asleep.');

  const { replies, missed } = await deck.json('replies', deck.events('broadcast.started')[0].broadcast);
  expect(missed).toEqual(['asleep']);
  expect(replies).toContainEqual(expect.objectContaining({ alias: 'quick', state: 'done', result: 'quick answer\n' }));
});

test('five peers are asked at a time', async () => {
  const deck = new Deck();
  await deck.hub();
  const peers = [];
  for (let n = 0; n < 7; n++) {
    await deck.run('add', `p${n}`);
    peers.push(await RawClient.peer(deck, `p${n}`));
  }
  const asking = deck.json('broadcast', 'question');
  for (const [index, peer] of peers.entries()) {
    const run = await peer.begin();
    await expect.poll(() => deck.events('task.sent')).toHaveLength(Math.min(7, index + 5));
    peer.send({ type: 'result', ...run, outcome: 'done', result: `${index}` });
  }
  expect((await asking).replies.map((reply) => reply.result).join('')).toBe('0123456');
});

test('a broadcast survives the death of the hub', async () => {
  const deck = new Deck();
  const hub = await deck.hub();
  await deck.exec('one', `${until('go')}; echo 1 | tee -a runs`);
  await deck.exec('two', 'echo 2 | tee -a runs');
  const asking = deck.json('broadcast', 'question', '--at-once', '1');
  await expect.poll(() => deck.events('task.running')).toHaveLength(1);
  await hub.kill();
  await deck.hub();
  deck.write('go');
  expect((await asking).replies).toMatchObject([{ result: '1\n' }, { result: '2\n' }]);
  expect(deck.read('runs')).toBe('1\n2\n');
});

test('with nobody active it fails and says how to wake them', async () => {
  const deck = new Deck();
  await deck.hub();
  await deck.run('add', 'asleep');
  const { code, stdout, stderr } = await deck.run('broadcast', 'hello', '--json');
  expect([code, JSON.parse(stdout)]).toMatchObject([1, { replies: [], missed: ['asleep'] }]);
  expect(stderr).toMatch(/nobody is active[^]*cli\.js up/);
});

test('a frozen peer is named, and holds up no broadcast', async () => {
  const deck = new Deck({ stallSeconds: 0.5 });
  await deck.hub();
  (await deck.exec('frozen', 'cat')).child.kill('SIGSTOP');
  expect((await deck.json('broadcast', 'first')).replies).toMatchObject([{ state: 'stalled' }]);
  expect(await deck.run('broadcast', 'second')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('frozen has given no sign of life'),
  });
});
