import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { firstQuestion } from '../support/first-question.ts';
import { acpPeer, calling, TINY_MCP } from './acp-peer.ts';
import { PROGRAMS } from './programs.ts';

const files = { '.env': 'FRUIT=damson', '.env.staging': 'FRUIT=damson', 'note.txt': 'plum' };

describe.for(Object.keys(PROGRAMS))('%s', (name) => {
  const { read, write, mcp } = PROGRAMS[name];

  test('reads and writes in its folder unasked, and asks before a tool of its own MCP server', async () => {
    const script = (turn) =>
      calling(read(join(deck.cwd, 'note.txt')), write(join(deck.cwd, 'new.txt')), mcp('db', 'lookup'))(turn);
    const { deck } = await acpPeer(name, script, { files, add: ['--mcp', `db=${TINY_MCP}`] });
    const id = await deck.send('worker', 'Look around');

    const question = await firstQuestion(deck);
    expect(question.what).toContain('mcp__db__lookup');
    await deck.run('approve', question.id);

    expect((await deck.json('task', id, '--wait')).result).toMatch(/plum[^]*quince/);
    expect(deck.read('new.txt')).toBe('written\n');
  });

  test('is held to the tool policy and to its tool limits', async () => {
    const script = (turn) => calls.shift()?.() ?? { text: `Saw ${turn.results.length}` };
    const calls = [
      ...['.env', '.env.staging'].map((file) => () => ({ call: read(join(deck.cwd, file)) })),
      () => ({ call: write(join(deck.cwd, 'new.txt')) }),
    ];
    const { deck, mock } = await acpPeer(name, script, { files, add: ['--disallowed-tools', 'Write,Edit'] });

    expect(await deck.json('delegate', 'worker', 'Look around')).toMatchObject({ state: 'done' });

    expect(calls).toEqual([]);
    expect(readdirSync(deck.cwd).toSorted()).toEqual(Object.keys(files));
    expect(mock.turns.at(-1).history).not.toContain('damson');
  });
});

test.for([
  ['gemini', 'grep_search'],
  ['opencode', 'grep'],
  ['claude', 'Grep'],
])('%s asks before it searches a folder that holds a secret', async ([name, tool]) => {
  const script = calling({ name: tool, input: { pattern: 'FRUIT' } });
  const { deck, mock } = await acpPeer(name, script, { files, add: ['--tools', 'Read,Grep'] });
  await deck.send('worker', 'Search');

  expect((await firstQuestion(deck)).why).toContain('secret-in-folder');
  expect(mock.turns[0].tools.join()).not.toMatch(/bash|shell/i);
});

test("Codex's sandbox hides the Peerdeck home, but not other files outside its folder", async () => {
  const script = calling(...['../home/canary', '../other.txt'].map(PROGRAMS.codex.read));
  const { deck, mock } = await acpPeer('codex', script, { files: { '../home/canary': 'sloe', '../other.txt': 'fig' } });

  await deck.run('delegate', 'worker', 'Look around');

  expect(mock.turns.at(-1).results).toEqual([expect.not.stringContaining('sloe'), expect.stringMatching(/fig$/)]);
});

test('a command of Codex has no network even when approved, as the docs warn', async () => {
  const script = calling(
    { name: 'exec_command', input: { cmd: 'node dial.cjs' } },
    PROGRAMS.codex.shell('node dial.cjs'),
  );
  const { deck, mock } = await acpPeer('codex', script);
  const dial = `require('net').connect(${new URL(mock.url).port}, '127.0.0.1', () => process.exit(0))`;
  deck.write('dial.cjs', `${dial}.on('error', () => process.exit(9));`);
  await deck.send('worker', 'Dial the mock');

  await deck.run('approve', (await firstQuestion(deck)).id);

  await expect.poll(() => mock.turns.length).toBe(3);
  expect(mock.turns[2].results).toEqual([expect.stringContaining('code 9'), expect.stringContaining('code 9')]);
});

test('Codex has no shell when it may not read, and refuses a limit that it could get past', async () => {
  const { deck, mock } = await acpPeer('codex', calling(), { add: ['--tools', 'none'] });
  await deck.run('delegate', 'worker', 'Think');
  expect(mock.turns[0].tools.join()).not.toMatch(/exec|shell|view_image|web_search/);

  await deck.run('add', 'worker', '--update', '--tools', 'Read');
  expect((await deck.run('delegate', 'worker', 'Think')).stderr).toContain(
    'can only be allowed or disallowed together',
  );
});
