import { once } from 'node:events';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { WebSocketServer } from 'ws';
import { Deck } from '../support/deck.ts';
import { RawClient } from '../support/raw-client.ts';

async function deckWithAgents(config = undefined, ...args) {
  const deck = new Deck(config);
  await deck.hub();
  await Promise.all(['ann', 'bob'].map((alias) => deck.run('add', alias, '--exec', 'cat', ...args)));
  return deck;
}

test('a connection with no proof of access to the home, or from a browser, is refused and logged', async () => {
  const deck = await deckWithAgents();
  await expect(RawClient.connect(deck, () => ({}))).rejects.toThrow('401');
  await expect(RawClient.connect(deck, (proof) => ({ ...proof, 'peerdeck-nonce': 'other' }))).rejects.toThrow('401');
  await expect(RawClient.connect(deck, (proof) => ({ ...proof, origin: 'http://localhost' }))).rejects.toThrow('403');
  await expect.poll(() => deck.events('connection.refused')).toHaveLength(3);
  expect(JSON.parse(readFileSync(deck.home.address, 'utf8')).url).toMatch(/^ws:\/\/127\.0\.0\.1:/);
});

test('tokens are stored hashed, and the home is for its owner alone', async () => {
  const deck = await deckWithAgents();
  const secrets = [deck.home.operatorToken, deck.home.peerFile('ann', 'token'), deck.home.peerFile('bob', 'token')];
  const tokens = secrets.map((file) => readFileSync(file, 'utf8').trim());
  expect(new Set(tokens).size).toBe(3);
  for (const token of tokens)
    expect(readFileSync(deck.home.registry, 'utf8') + JSON.stringify(deck.events())).not.toContain(token);
  for (const path of [deck.home.root, deck.home.address, deck.home.registry, ...secrets, ...deck.logFiles()]) {
    expect(statSync(path).mode & 0o077).toBe(0);
  }
});

test("a peer tells nothing to a stranger on a dead hub's port", async () => {
  const deck = new Deck();
  await deck.run('add', 'ann', '--exec', 'cat');
  const stranger = new WebSocketServer({ host: '127.0.0.1', port: 0 });
  onTestFinished(() => stranger.close());
  await once(stranger, 'listening');
  const heard = [];
  let visits = 0;
  stranger.on('connection', (socket) => socket.on('message', (data) => heard.push(data)).on('close', () => visits++));
  writeFileSync(
    deck.home.address,
    JSON.stringify({ url: `ws://127.0.0.1:${stranger.address().port}`, pid: 1, key: 'old' }),
  );
  deck.start(['peer', 'ann']);
  await expect.poll(() => visits).toBeGreaterThan(1);
  expect(heard).toEqual([]);
});

test('nobody can speak as somebody else, or keep an agent from its alias', async () => {
  const deck = await deckWithAgents();
  const bobsToken = readFileSync(deck.home.peerFile('bob', 'token'), 'utf8').trim();
  const impostor = await RawClient.peer(deck, 'ann', { token: bobsToken });
  await RawClient.peer(deck, '[managed] eve', { token: undefined });
  await RawClient.peer(deck, 'guest', { token: undefined });
  const [ann, bob] = [await RawClient.peer(deck, 'ann'), await RawClient.peer(deck, 'bob')];
  expect(await deck.statuses()).toEqual(
    expect.arrayContaining(['ann active', 'ann orphan', 'eve orphan', 'guest external']),
  );

  await deck.send('ann', 'work');
  const run = await ann.begin();
  for (const forger of [impostor, bob])
    forger.send({ type: 'result', ...run, outcome: 'done', result: 'forged', sender: 'ann' });
  await bob.next('recorded');
  ann.send({ type: 'result', ...run, outcome: 'done', result: 'real' });
  await deck.reaches(run.id, 'done');
  expect((await deck.json('task', run.id)).result).toBe('real');
  const forgeries = deck.events().filter((event) => JSON.stringify(event).includes('forged'));
  expect(forgeries).toMatchObject([{ type: 'message.received', sender: 'untrusted:ann' }]);
  expect(impostor.all('task')).toEqual([]);

  bob.send({ type: 'call', ref: 1, command: 'remove', input: { alias: 'ann' }, surface: 'json' });
  expect((await bob.next('refused')).reason).toContain('A peer may not send "call"');
  const client = await RawClient.connect(deck);
  client.send({ type: 'login', token: bobsToken });
  expect((await client.next('refused')).reason).toContain("not the operator's");
});

test.each([
  ['not JSON', '{'],
  ['another version', '{"v":2,"frames":[]}'],
  ['an unknown frame', '{"v":1,"frames":[{"type":"approve"}]}'],
  ['a wrong field', '{"v":1,"frames":[{"type":"ack","id":"../x","attempt":1}]}'],
  ['too large', 'x'.repeat(33 * 1024 * 1024)],
])('a malformed frame closes only its own connection: %s', async (_name, message) => {
  const deck = await deckWithAgents();
  await deck.peer('ann');
  const bob = await RawClient.peer(deck, 'bob');
  bob.socket.send(message);
  await bob.closed;
  expect((await deck.run('delegate', 'ann', 'still here')).stdout).toBe('still here');
  expect(deck.events('connection.refused')).toMatchObject([
    { recipient: 'bob', reason: expect.stringContaining('Malformed') },
  ]);
});

test('a task is not delivered until the peer says so, and stalls if it never does', async () => {
  const deck = await deckWithAgents({ stallSeconds: 0.3 });
  const ann = await RawClient.peer(deck, 'ann');
  const id = await deck.send('ann', 'work');
  await ann.next('task');
  await deck.reaches(id, 'stalled');
  expect(deck.events('task.delivered')).toEqual([]);
  expect(deck.events('task.stalled')[0].reason).toContain('No acknowledgement');
});

test('a repeated result is recorded once, also after reconnecting', async () => {
  const deck = await deckWithAgents();
  const ann = await RawClient.peer(deck, 'ann');
  await deck.send('ann', 'work');
  const run = await ann.begin();
  const result = { type: 'result', ...run, outcome: 'done', result: 'once' };
  ann.send(result, result);
  await ann.next('recorded');
  await ann.close();
  const again = await RawClient.peer(deck, 'ann', { holding: [run] });
  again.send(result);
  await again.next('recorded');
  expect(deck.events().filter((event) => event.result)).toHaveLength(1);
});

test.each([
  ['remembers all that it started', 'e1', 'queued', 1],
  ['may have forgotten', 'e2', 'interrupted', 0],
])('a task sent but never acknowledged, to a peer that %s', async (_name, epoch, state, resent) => {
  const deck = await deckWithAgents();
  const ann = await RawClient.peer(deck, 'ann');
  const id = await deck.send('ann', 'work');
  await ann.next('task');
  await ann.close();
  const again = await RawClient.peer(deck, 'ann', { epoch });
  expect((await deck.json('task', id)).state).toBe(state);
  expect(again.all('task')).toHaveLength(resent);
});

test('a run that outlives a broken connection is taken up again, and its automatic retry is dropped', async () => {
  const deck = await deckWithAgents(undefined, '--retry', '3');
  const ann = await RawClient.peer(deck, 'ann');
  await deck.send('ann', 'work');
  const run = await ann.begin();
  await ann.close();
  await deck.reaches(run.id, 'queued');
  const again = await RawClient.peer(deck, 'ann', { holding: [run] });
  again.send({ type: 'started', ...run });
  await deck.reaches(run.id, 'running');
  again.send({ type: 'result', ...run, outcome: 'done', result: 'survived' });
  await deck.reaches(run.id, 'done');
  expect([...again.all('task'), ...again.all('cancel')]).toEqual([]);
});

test('a result that crosses a cancel is kept, and the task stays cancelled', async () => {
  const deck = await deckWithAgents();
  const ann = await RawClient.peer(deck, 'ann');
  await deck.send('ann', 'work');
  const run = await ann.begin();
  const cancelling = deck.run('cancel', run.id);
  await ann.next('cancel');
  ann.send({ type: 'result', ...run, outcome: 'done', result: 'too late' });
  await cancelling;
  expect(await deck.json('task', run.id)).toMatchObject({ state: 'cancelled', result: 'too late' });
});
