import { execFileSync } from 'node:child_process';
import { chmodSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { CLI, Deck, until } from '../support/deck.ts';
import { KEY, Screen } from '../support/terminal.ts';

async function withEcho() {
  const deck = new Deck();
  await deck.hub();
  await deck.exec('echo', 'rev');
  return deck;
}

test('@alias delegates, completes, and is explained as it is typed', async () => {
  const screen = await Screen.open(await withEcho());
  screen.type('/broa');
  await screen.shows('/broadcast QUESTION  Ask every active peer');
  screen.type(KEY.ctrlC, '＠ec', KEY.tab);
  await screen.shows(/Short for \/delegate\n❯ @echo/);
  screen.run('stressed');
  await screen.shows('│ desserts');
});

test('history outlasts the dashboard, and keeps no secret', async () => {
  const deck = await withEcho();
  const first = await Screen.open(deck);
  first.run('@echo remembered');
  first.run(`@echo ghp_${'Zq3vT8mW1xR5nK9bY2cH7dL4fJ6gP0sAu8Ee'}`);
  await expect.poll(() => deck.events('task.done')).toHaveLength(2);
  await first.kill('SIGTERM');
  const second = await Screen.open(deck);
  second.type(KEY.up);
  await second.shows('❯ @echo remembered');
  expect(readFileSync(deck.home.history, 'utf8')).not.toContain('Zq3v');
});

test('a text of several lines is edited row by row, and sent whole', async () => {
  const deck = await withEcho();
  const screen = await Screen.open(deck);
  screen.type('@echo one', '\x1b\r', 'a longer row two', KEY.up, '!');
  await screen.shows('❯ @echo one!⏎\n  a longer row two');
  screen.type(KEY.enter);
  await expect.poll(() => deck.events('task.queued')).toMatchObject([{ text: 'one!\na longer row two' }]);
});

test('a long wait shows its progress on a terminal, and leaves only the result', async () => {
  const deck = await withEcho();
  await deck.exec('slow', `${until('go')}; echo finished`);
  const screen = new Screen(deck, ['delegate', 'slow', 'work']);
  await screen.shows(/^0:\d\d slow running$/m);
  deck.write('go');
  await screen.exited;
  await expect.poll(() => screen.text.trim()).toBe('finished');
});

test('Tab in bash completes commands, options, aliases and ids', async () => {
  const deck = await withEcho();
  const held = await deck.send('echo', 'sudo reboot');
  deck.write('peerdeck', `#!/bin/sh\nexec node ${CLI} "$@"\n`);
  chmodSync(`${deck.cwd}/peerdeck`, 0o755);
  const script = 'eval "$(peerdeck completion bash)"; COMP_LINE=$1 COMP_POINT=${#1}; _peerdeck; echo "${COMPREPLY[*]}"';
  const env = { ...deck.env, PATH: `${deck.cwd}:${deck.env.PATH}` };
  const tab = (line) =>
    execFileSync('bash', ['-c', script, 'bash', `peerdeck ${line}`], { env, encoding: 'utf8' }).trim();
  const lines = ['dele', 'delegate --no', 'delegate E', 'approve ', 'audit v', 'add x --agent ge', 'delegate echo '];
  expect(lines.map(tab)).toEqual(['delegate', '--no-wait', 'echo', held, 'verify', 'gemini', '']);
});

test('audit ends quietly when its reader has had enough', async () => {
  const deck = await withEcho();
  const following = deck.start(['audit', '--follow']);
  await following.says('hub.started');
  following.child.stdout.destroy();
  await deck.run('delegate', 'echo', 'more');
  expect(await following.exited).toMatchObject({ code: 0, stderr: '' });
});

test('on a terminal, tables line up across wide characters and fit, and so does help', async () => {
  const deck = new Deck();
  await deck.run('add', '設計者', '--role', '設計を見直す。'.repeat(20));
  await deck.run('add', 'ann', '--exec', `echo ${'long '.repeat(30)}`);
  const screen = new Screen(deck, ['list-agents']);
  await screen.shows(/^ALIAS {3}STATUS.*\n設計者 {2}dormant.*…\nann {5}dormant.*…/);
  expect((await deck.run('help')).stdout.split('\n').filter((line) => line.length > 80)).toEqual([]);
});
