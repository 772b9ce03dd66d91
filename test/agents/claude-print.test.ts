import { expect, test } from 'vitest';
import { Running } from '../support/deck.ts';
import { agentDeck } from './agent-deck.ts';
import { mockMessages } from './mock-messages.ts';
import { USAGE } from './mock-model.ts';

test('the real Claude Code takes the mock for the API: a tool call, its result, an answer and usage', async () => {
  const mock = await mockMessages(({ results }) =>
    results.length ? { text: `It says ${results}` } : { call: { name: 'Bash', input: { command: 'cat note.txt' } } },
  );
  const deck = agentDeck(mock.env);
  deck.write('note.txt', 'plum');

  const claude = new Running(['claude', '-p', '--output-format', 'json'], {
    cwd: deck.cwd,
    env: deck.env,
    stdin: 'Read the note',
  });

  expect(JSON.parse((await claude.exited).stdout)).toMatchObject({
    result: 'It says plum',
    usage: { input_tokens: 2 * USAGE.input, output_tokens: 2 * USAGE.output },
  });
  expect(mock.turns[0].prompt).toContain('Read the note');
});
