import Anthropic from '@anthropic-ai/sdk';
import { expect, test } from 'vitest';
import { Deck } from '../support/deck.ts';
import { API_KEY, mockAnthropic } from '../support/mock-anthropic.ts';
import { watch } from '../support/watch.ts';

async function claude(script, { env = {}, args = [] } = {}) {
  const [deck, mock] = [new Deck(), await mockAnthropic(script)];
  const hub = await deck.hub();
  const peer = await deck.peer('claude', ['--role', 'You review code. $& stays.', ...args], {
    env: { ...mock.env, ...env },
  });
  return { deck, mock, hub, peer };
}

function gate() {
  let open;
  return Object.assign(new Promise((resolve) => (open = resolve)), { open });
}

test('an answer streams, with the role as the system prompt, and its usage is recorded', async () => {
  const rest = gate();
  const usage = { input_tokens: 120, output_tokens: 30, cache_read_input_tokens: 8, cache_creation_input_tokens: 2 };
  const { deck, mock } = await claude(() => ({ text: ['Looks ', rest, 'fine.'], usage }));
  const seen = await watch(deck);
  expect(mock.requests).toEqual([]);
  const answer = deck.run('delegate', 'claude', 'Review a.ts');
  await expect.poll(() => seen.output).toBe('Looks ');
  rest.open();
  expect(await answer).toMatchObject({ code: 0, stdout: 'Looks fine.' });
  expect(mock.requests).toMatchObject([
    {
      system: [
        {
          text: expect.stringMatching(/^You are claude,[^]*You review code\. \$& stays\.$/),
          cache_control: { type: 'ephemeral' },
        },
        { text: expect.stringContaining(deck.cwd) },
      ],
      messages: [{ role: 'user', content: 'Review a.ts' }],
    },
  ]);
  expect(deck.events('model.used')).toMatchObject([
    {
      sender: 'claude',
      model: mock.requests[0].model,
      tokens: { input: 120, output: 30, cacheRead: 8, cacheWrite: 2 },
    },
  ]);
});

const refusal = { type: 'refusal', category: 'cyber', explanation: 'It could enable harm.' };
const limited = {
  error: [429, 'rate_limit_error', 'Too many requests'],
  headers: { 'retry-after': '20', 'x-should-retry': 'false' },
};

test.each([
  ['a missing key', {}, { env: { ANTHROPIC_API_KEY: '' } }, /ANTHROPIC_API_KEY is not set/, null],
  ['a bad key', {}, { env: { ANTHROPIC_API_KEY: 'wrong' } }, /rejected the key/, null],
  ['a mangled key', {}, { env: { ANTHROPIC_API_KEY: 'one\ntwo' } }, /no key has/, null],
  ['an unknown model', {}, { args: ['--model', 'claude-nope'] }, /no model "claude-nope"/, null],
  ['a rate limit', limited, {}, /rate limit was reached .* in 20 s/, null],
  ['a refusal', { stop: 'refusal', details: refusal }, {}, /refused this task \(cyber\)\. It could enable harm/, null],
  ['a cut-off answer', { text: ['Half'], stop: 'max_tokens' }, {}, /cut off at the limit/, 'Half'],
  ['a full context', { text: ['Half'], stop: 'model_context_window_exceeded' }, {}, /context window/, 'Half'],
  ['an unknown stop', { text: ['Half'], stop: 'something_new' }, {}, /something_new/, 'Half'],
  ['an empty answer', { text: [' \n'] }, {}, /with no answer/, null],
  ['an error in mid-stream', { text: ['Half'], breakOff: 'error' }, {}, /overloaded/, 'Half'],
  ['a stream that just ends', { text: ['Half'], breakOff: 'end' }, {}, /broke off/, 'Half'],
  ['a dropped connection', { breakOff: 'drop' }, {}, /broke off|can't be reached/, null],
])('%s fails the task with its own message', async (_name, reply, options, message, result) => {
  const { deck } = await claude(() => reply, options);
  expect(await deck.json('delegate', 'claude', 'work')).toMatchObject({
    state: 'failed',
    error: expect.stringMatching(message),
    result,
  });
});

test('a passing rate limit is retried', async () => {
  const replies = [{ ...limited, headers: { 'retry-after-ms': '1' } }, { text: ['Got there.'] }];
  const { deck } = await claude(() => replies.shift());
  expect((await deck.run('delegate', 'claude', 'work')).stdout).toBe('Got there.');
});

test('cancel ends the request, and what it had used is still recorded', async () => {
  const { deck, mock } = await claude(() => ({ text: ['Thinking', gate()] }));
  const seen = await watch(deck);
  const id = await deck.send('claude', 'work');
  await expect.poll(() => seen.output).toBe('Thinking');
  await deck.run('cancel', id);
  await expect.poll(() => [mock.aborted, deck.events('model.used').length]).toEqual([1, 1]);
});

test('usage from while the hub was down is recorded once it is back', async () => {
  const rest = gate();
  const { deck, mock, hub, peer } = await claude(() => ({ text: [rest, 'Done.'] }));
  const id = await deck.send('claude', 'work');
  await expect.poll(() => mock.requests).toHaveLength(1);
  await hub.kill();
  rest.open();
  await peer.says(`task ${id} done`);
  await deck.hub();
  await deck.reaches(id, 'done');
  expect(deck.events('model.used')).toHaveLength(1);
});

test('up makes a starter team of Claude agents when there is a key, and calls no model until asked', async () => {
  const [deck, mock] = [new Deck(), await mockAnthropic(({ system }) => ({ text: [system[0].text.slice(0, 16)] }))];
  const up = deck.start(['up'], { env: mock.env });
  await up.says('starter team of Claude agents');
  await expect.poll(() => deck.statuses()).toEqual(['engineer active', 'reviewer active', 'researcher active']);
  expect(mock.requests).toEqual([]);
  expect((await deck.json('broadcast', 'Who are you?')).replies[1].result).toBe('You are reviewer');
  await up.kill('SIGTERM');
});

const user = (content) => ({ role: 'user', content });
const answered = (block, next) => ({ messages: [user('a'), { role: 'assistant', content: [block] }, user(next)] });
const tool = { name: 'a', input_schema: { type: 'object' } };

test.each([
  answered({ type: 'tool_use', id: 'x', name: 'a', input: {} }, 'no result'),
  answered({ type: 'text', text: 'no call' }, [{ type: 'tool_result', tool_use_id: 'x', content: 'b' }]),
  answered({ type: 'thinking', thinking: '', signature: 'of another conversation' }, 'b'),
  { tools: [{ ...tool, name: 'a.b' }] },
  { tools: [tool, tool] },
  { tools: [{ ...tool, input_schema: { type: 'object', anyOf: [] } }] },
  { tools: [{ ...tool, input_schema: { type: 'object', properties: { a: { type: 'text' } } } }] },
  { system: Array(5).fill({ type: 'text', text: 'a', cache_control: { type: 'ephemeral' } }) },
  { temperature: 0 },
  { thinking: { type: 'disabled' } },
  { thinking: { type: 'enabled', budget_tokens: 2000 } },
  { tool_choice: { type: 'any' } },
  {
    messages: [
      { role: 'user', content: 'a' },
      { role: 'assistant', content: 'b' },
    ],
  },
  { messages: [{ role: 'user', content: ' ' }] },
])('the mock rejects what the real API rejects: %j', async (wrong) => {
  const mock = await mockAnthropic(() => ({ text: ['ok'] }));
  const client = new Anthropic({ apiKey: API_KEY, authToken: null, baseURL: mock.env.ANTHROPIC_BASE_URL });
  const ask = (more) =>
    client.messages
      .stream({ model: 'claude-sonnet-5-6', max_tokens: 10, messages: [{ role: 'user', content: 'a' }], ...more })
      .finalText();
  expect(await ask({})).toBe('ok');
  await expect(ask(wrong)).rejects.toMatchObject({ status: 400 });
});
