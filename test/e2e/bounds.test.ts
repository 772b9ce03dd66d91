import { expect, test } from 'vitest';
import { Deck } from '../support/deck.ts';
import { RawClient } from '../support/raw-client.ts';
import { operator } from '../support/watch.ts';

test("a peer's queue is bounded, and the refusal says so", async () => {
  const deck = new Deck();
  await deck.hub();
  await deck.run('add', 'asleep');
  const client = await operator(deck);
  const send = () =>
    client.call({ command: 'delegate', input: { alias: 'asleep', task: 'work', noWait: true } }, 'json');
  for (let batch = 0; batch < 10; batch++) await Promise.all(Array.from({ length: 1000 }, send));
  expect(await send()).toMatchObject({ exit: 1, notes: [expect.stringContaining('10000 unfinished tasks')] });
  expect(await deck.json('peer-status')).toMatchObject([{ queued: 10_000 }]);
});

test('the hub stops reading from a stranger who floods it, and serves the team meanwhile', async () => {
  const deck = new Deck();
  await deck.hub();
  await deck.exec('ann', 'cat');
  const flooder = await RawClient.peer(deck, 'flooder', { token: undefined });
  flooder.send(...Array.from({ length: 5000 }, () => ({ type: 'alive' })));
  expect((await deck.run('delegate', 'ann', 'one')).stdout).toBe('one');
  flooder.socket.send('a frame that would end the connection, if it were read');
  expect((await deck.run('delegate', 'ann', 'two')).stdout).toBe('two');
  expect(await deck.statuses()).toContain('flooder external');
});
