import { writeFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Deck } from '../support/deck.ts';

async function shellDeck(config = undefined) {
  const deck = new Deck(config);
  const hub = await deck.hub();
  await deck.exec('shell', 'sh');
  await deck.exec('lead', 'peerdeck delegate shell -', '--lead');
  return { deck, hub };
}

async function asked(deck) {
  await expect.poll(() => deck.json('inbox')).toHaveLength(1);
  return (await deck.json('inbox'))[0];
}

test("an agent's command waits for a yes, across a restart, and the task shows what it waits for", async () => {
  const { deck, hub } = await shellDeck();
  await deck.send('lead', 'mkdir made && echo ran >> runs');
  const item = await asked(deck);
  expect(item).toMatchObject({
    kind: 'permission',
    from: 'shell',
    what: 'mkdir made && echo ran >> runs',
    effect: expect.stringContaining('Bash'),
  });
  const { task } = deck.events('permission.asked')[0];
  expect(await deck.json('task', task)).toMatchObject({
    item: item.id,
    waitsFor: expect.stringContaining('mkdir made'),
  });

  await hub.kill();
  expect(deck.read('runs')).toBe('');
  expect((await deck.run('approve', item.id)).code).toBe(0);
  await deck.hub();
  await deck.reaches(task, 'done');
  expect([deck.read('runs'), deck.events('permission.asked').length]).toEqual(['ran\n', 1]);
});

test('a permission can be remembered for one agent and pattern, listed and revoked', async () => {
  const { deck } = await shellDeck();
  const first = await deck.send('lead', 'git init -q one');
  await deck.run('approve', (await asked(deck)).id, '--always');
  await deck.reaches(first, 'done');
  const [grant, ...others] = await deck.json('grants');
  expect([grant, others]).toMatchObject([{ alias: 'shell', pattern: expect.stringContaining('git init') }, []]);
  expect((await deck.json('delegate', 'lead', 'git init -q one')).state).toBe('done');

  await deck.run('revoke', grant.id);
  const again = await deck.send('lead', 'git init -q one');
  await deck.run('deny', (await asked(deck)).id);
  await deck.reaches(again, 'failed');
  expect((await deck.json('task', again)).error).toContain('denied by the operator');
});

test("the operator's own script needs no second yes, unless a rule asks or it won't parse", async () => {
  const { deck } = await shellDeck();
  expect((await deck.json('delegate', 'shell', 'mkdir one && echo made')).result).toBe('made\n');
  const id = await deck.send('shell', 'echo "unclosed');
  expect((await asked(deck)).why).toContain('unparsed');
  await deck.run('cancel', id);
  expect(await deck.json('inbox')).toEqual([]);
});

test('a bad policy file fails the task with its line, and allows nothing', async () => {
  const { deck } = await shellDeck();
  writeFileSync(deck.home.policy, '# mine\nrulez: []\n');
  expect(await deck.json('delegate', 'shell', 'echo hi')).toMatchObject({
    state: 'failed',
    result: null,
    error: expect.stringContaining('policy.yaml, line 2'),
  });
});

test('expiry is a no, distinct from a denial, and both sides are told', async () => {
  const { deck } = await shellDeck({ expiryMinutes: 0.02 });
  const talker = await deck.exec('talker', 'echo sudo reboot');
  const id = await deck.send('shell', 'sudo reboot');
  expect(await deck.run('task', id, '--wait')).toMatchObject({ code: 1, stderr: expect.stringContaining('expired') });
  expect([(await deck.json('task', id)).state, (await deck.run('approve', id)).code]).toEqual(['expired', 2]);

  await deck.send('talker', 'advise');
  expect((await deck.json('delegate', 'lead', 'mkdir made')).error).toContain('expired with no answer');
  await talker.says(/Your answer to task \w+ was held, and expired/);
  expect(deck.events('task.denied')).toEqual([]);
});
