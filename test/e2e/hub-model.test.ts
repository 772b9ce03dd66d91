import { chmodSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Deck } from '../support/deck.ts';
import { mockAnthropic } from '../support/mock-anthropic.ts';

const echoing = ({ messages }) => ({
  text: [JSON.stringify({ echo: messages[0].content })],
  usage: { input_tokens: 1_000_000, output_tokens: 0 },
});

test('with no model, a command that needs one says so, and the rest works', async () => {
  const deck = new Deck();
  await deck.hub();
  await deck.exec('worker', 'cat');
  expect(await deck.json('model')).toMatchObject({ available: false });
  expect(await deck.run('model', '--check')).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/needs a model.*ANTHROPIC_API_KEY/),
  });
  expect((await deck.run('delegate', 'worker', 'hi')).stdout).toBe('hi');
});

test("the hub's own calls are counted, and stop at the cap and in a pause", async () => {
  const [deck, mock] = [new Deck(), await mockAnthropic(echoing)];
  await deck.hub({ env: mock.env });
  await deck.run('budget', '--day-usd', '5');
  await deck.run('pause');
  expect((await deck.run('model', '--check')).stderr).toContain('paused');
  await deck.run('resume');
  expect((await deck.run('model', '--check')).stdout).toContain('It answered');
  expect(await deck.json('budget')).toMatchObject({
    usd: 8,
    paused: true,
    agents: [{ alias: 'hub', usd: 8 }],
    tasks: [],
  });
  expect((await deck.run('model', '--check')).stderr).toContain('is reached');
  expect(mock.requests).toMatchObject([
    { output_config: { format: { type: 'json_schema', schema: { additionalProperties: false } } } },
  ]);
});

test.each([
  [{ text: ['Sure!'] }, 'not JSON'],
  [{ text: ['{"echo":1}'] }, 'not in the form asked for'],
  [{ text: ['{"ec'], stop: 'max_tokens' }, 'cut off'],
  [{ stop: 'refusal' }, 'refused'],
  [{ text: ['{}'], stop: 'schema_enforcement_failed' }, 'schema_enforcement_failed'],
])('an answer that is no answer is named, and still counted: %j', async (reply, cause) => {
  const [deck, mock] = [new Deck(), await mockAnthropic(() => reply)];
  await deck.hub({ env: mock.env });
  expect(await deck.run('model', '--check')).toMatchObject({ code: 1, stderr: expect.stringContaining(cause) });
  expect(deck.events('model.used')).toHaveLength(1);
});

test.each([
  ['{"subtype":"success","is_error":true,"result":"Not logged in."}', 'Not logged in'],
  ['{"subtype":"success","is_error":false,"result":"I would rather not."}', 'no answer in the form asked for'],
  ['Segmentation fault', 'Segmentation fault'],
])(
  "the user's claude program is used only by choice, and its odd ways of failing are caught: %s",
  async (output, cause) => {
    for (const [config, said] of [
      [undefined, 'needs a model'],
      [{ models: { hub: 'claude' } }, cause],
    ]) {
      const deck = new Deck(config);
      deck.write('claude', `#!/bin/sh\necho '${output}'\n`);
      chmodSync(`${deck.cwd}/claude`, 0o755);
      await deck.hub({ env: { PATH: `${deck.cwd}:${deck.env.PATH}` } });
      expect(await deck.run('model', '--check')).toMatchObject({ code: 1, stderr: expect.stringContaining(said) });
    }
  },
);
