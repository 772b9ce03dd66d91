import { expect, test } from 'vitest';
import { agentDeck } from './agent-deck.ts';
import { mockMessages } from './mock-messages.ts';

test("the real Claude Code serves as the hub's model, with no tool but its answer, and its cost is counted", async () => {
  const mock = await mockMessages(({ prompt, results }) =>
    results.length > 0 ? { text: 'Done.' } : { call: { name: 'StructuredOutput', input: { echo: prompt } } },
  );
  const deck = agentDeck(mock.env, { models: { hub: 'claude' } });
  await deck.hub();
  expect(await deck.run('model', '--check')).toMatchObject({ code: 0, stdout: expect.stringContaining('It answered') });
  expect(mock.turns[0].system).toContain('`echo` field');
  expect(mock.turns[0].tools.filter((name) => !name.includes('Placeholder'))).toEqual(['StructuredOutput']);
  expect((await deck.json('budget')).agents).toMatchObject([{ alias: 'hub', usd: expect.toSatisfy((usd) => usd > 0) }]);
});
