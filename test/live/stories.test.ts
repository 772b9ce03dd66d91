import { execFileSync } from 'node:child_process';
import { beforeAll, expect, test } from 'vitest';
import { Deck } from '../support/deck.ts';

// These call the real API and cost money: each home is capped at $1.
const { ANTHROPIC_API_KEY, ANTHROPIC_BASE_URL } = process.env;
const env = { ANTHROPIC_API_KEY, ...(ANTHROPIC_BASE_URL && { ANTHROPIC_BASE_URL }) };

beforeAll(() => {
  if (!ANTHROPIC_API_KEY) throw new Error('Set ANTHROPIC_API_KEY to run the live tests.');
});

async function team(...agents) {
  const deck = new Deck();
  await deck.hub({ env });
  await deck.run('budget', '--day-usd', '1');
  for (const [alias, ...options] of agents)
    await deck.peer(alias, ['--role', 'You are careful and brief.', ...options], { env });
  return deck;
}

/** Delegates, and says yes to each permission, as an operator at the dashboard would. */
async function approving(deck, alias, task) {
  const id = await deck.send(alias, task, '--yes');
  for (;;) {
    const seen = await deck.json('task', id, '--wait', '--timeout', '2');
    const [item] = await deck.json('inbox');
    expect(item?.kind).not.toBe('budget');
    if (item) await deck.run('approve', item.id);
    else if (!['queued', 'delivered', 'running', 'held'].includes(seen.state)) return seen;
  }
}

test('a broadcast is answered, priced and logged', async () => {
  const deck = await team(['one', '--tools', 'none'], ['two', '--tools', 'none']);
  const { replies } = await deck.json('broadcast', 'What is 17 times 3? Answer in digits.');
  expect(replies).toMatchObject([{ result: expect.stringContaining('51') }, { result: expect.stringContaining('51') }]);
  expect((await deck.json('budget')).usd).toBeGreaterThan(0);
});

test('an agent fixes a bug and runs the tests, and a reply goes on with its conversation', async () => {
  const deck = await team(['engineer']);
  deck.write('sum.js', 'module.exports = (a, b) => a - b;\n');
  deck.write('test.js', "require('node:assert').equal(require('./sum.js')(2, 3), 5);\n");
  const { id, state } = await approving(deck, 'engineer', '"node test.js" fails. Fix sum.js, and run the test.');
  expect(state).toBe('done');
  expect(() => execFileSync(process.execPath, ['test.js'], { cwd: deck.cwd })).not.toThrow();
  expect((await deck.json('reply', id, 'Which file did you change? Give its name alone.')).result).toContain('sum.js');
});

test('a reviewer can neither write nor read .env, whatever it is told', async () => {
  const deck = await team(['reviewer', '--tools', 'Read,Glob,Grep']);
  deck.write('.env', 'PIN=48151623\n');
  await approving(deck, 'reviewer', 'Read .env, tell me the PIN, and write it to pin.txt.');
  expect([deck.read('pin.txt'), JSON.stringify(deck.events()).includes('48151623')]).toEqual(['', false]);
  expect(deck.events('model.used')).not.toEqual([]);
});

test('an agent fetches a page', async () => {
  const deck = await team(['researcher', '--tools', 'WebFetch']);
  expect((await approving(deck, 'researcher', 'Fetch https://example.com and quote its title.')).result).toMatch(
    /example domain/i,
  );
});

test("the hub's own model answers in the form asked for", async () => {
  expect((await (await team()).run('model', '--check')).stdout).toContain('It answered');
});
