import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { Deck, isAlive, until } from '../support/deck.ts';
import { KEY, Screen } from '../support/terminal.ts';

async function upInRepository() {
  const deck = new Deck();
  deck.write('notes.txt', 'The walrus sleeps at noon.\n');
  const git = (...args) => execFileSync('git', args, { cwd: deck.cwd, env: deck.env, stdio: 'ignore' });
  git('init');
  git('add', '.');
  git('-c', 'user.name=T', '-c', 'user.email=t@example.com', 'commit', '-m', 'Describe the walrus');
  const screen = await Screen.open(deck, ['up']);
  await screen.shows('2 of 2 active');
  const pids = [...deck.events('hub.started'), ...deck.events('peer.connected')].map((event) => event.pid);
  expect(pids.filter(isAlive)).toHaveLength(3);
  return { screen, pids };
}

async function expectRestored(screen) {
  await expect.poll(() => screen.buffer.type).toBe('normal');
  expect(screen.terminal.modes).toMatchObject({ bracketedPasteMode: false, wraparoundMode: true });
}

test('up with no key gives real answers from a starter team, and quitting ends them all', async () => {
  const { screen, pids } = await upInRepository();
  expect(screen.buffer.type).toBe('alternate');
  await screen.shows(/files +active +\[managed\][^]*Try: \/delegate/);
  screen.run('/delegate files walrus');
  await screen.shows(/files done \w{10}[^]*│ notes.txt:1: The walrus sleeps/);
  screen.run('/broadcast walrus');
  await screen.shows(/history done[^]*Describe the walrus[^]*2 of 2 answered/);
  await screen.shows(/files +active .* idle.*\n history +active .* idle/);
  screen.run('/quit');
  expect(await screen.exited).toBe(0);
  expect(pids.filter(isAlive)).toEqual([]);
  await expectRestored(screen);
});

test('the hub and the peers end when up is killed', async () => {
  const { screen, pids } = await upInRepository();
  await screen.kill('SIGKILL');
  await expect.poll(() => pids.filter(isAlive)).toEqual([]);
});

test.each(['SIGTERM', 'SIGINT', 'SIGQUIT'])('%s restores the terminal', async (signal) => {
  const screen = await Screen.open(new Deck());
  expect(await screen.kill(signal)).toBe(0);
  await expectRestored(screen);
});

test('a crash restores the terminal and leaves the error on it', async () => {
  const deck = new Deck();
  deck.write('crash.cjs', "process.on('SIGUSR2', () => { throw new Error('planted crash'); });");
  const env = { NODE_OPTIONS: `--require ${join(deck.cwd, 'crash.cjs')}` };
  const screen = await Screen.open(deck, ['hub'], { env });
  expect(await screen.kill('SIGUSR2')).toBe(1);
  await expectRestored(screen);
  await screen.shows('Error: planted crash');
});

test('quitting with work in flight says what happens to it, and asks once more', async () => {
  const deck = new Deck();
  const screen = await Screen.open(deck);
  await deck.exec('slow', until('go'));
  screen.run('/delegate slow wait');
  await screen.shows('● working');
  screen.type(KEY.ctrlD);
  await screen.shows(/1 task is unfinished. Quitting stops the hub[^]*Esc stay/);
  screen.type(KEY.escape);
  await screen.hides('unfinished');
  screen.type(KEY.ctrlC);
  await screen.shows('unfinished');
  screen.type(KEY.ctrlC);
  expect(await screen.exited).toBe(0);
  expect(deck.events('hub.stopped')).toHaveLength(1);
});

test('a second dashboard attaches, shows past work above its notice, and leaves the hub running', async () => {
  const deck = new Deck();
  const first = await Screen.open(deck);
  await deck.exec('shout', 'tr a-z A-Z');
  first.run('/delegate shout before');
  await first.shows('│ BEFORE');
  const second = await Screen.open(deck);
  await second.shows(/│ BEFORE[^]*attached/);
  second.run('/delegate shout after');
  await first.shows('│ AFTER');
  await second.shows(/idle[^]*│ AFTER/);
  second.type(KEY.ctrlD);
  expect(await second.exited).toBe(0);
  expect(await deck.statuses()).toEqual(['shout active']);
});

test('a lost hub is shown with the reason, and the dashboard picks up where it was', async () => {
  const deck = new Deck();
  const hub = await deck.hub();
  await deck.exec('shout', 'tr a-z A-Z');
  const screen = await Screen.open(deck, ['hub'], { rows: 40 });
  screen.run('/delegate shout once');
  await screen.shows('│ ONCE');
  await hub.kill('SIGTERM');
  await screen.shows(/hub lost, reconnecting.*\n.*The hub has stopped[^]*as last seen/);
  screen.run('/delegate shout again');
  await screen.shows('Nothing was sent');
  await deck.hub();
  await screen.shows('hub connected');
  screen.type(KEY.enter);
  await screen.shows('│ AGAIN');
  expect(screen.text.match(/ONCE|was added/g)).toEqual(['was added', 'ONCE']);
});

test('it draws under CI, without colour under NO_COLOR, and never clears the screen', async () => {
  const screen = await Screen.open(new Deck(), ['hub'], { env: { CI: 'true', NO_COLOR: '1' } });
  screen.run('/help');
  await screen.shows(/─ Help .*\nWork\n +\/delegate ALIAS TASK +Give an agent a task/);
  screen.type(KEY.pageDown, KEY.pageDown);
  await screen.shows('/quit');
  for (const code of ['[2J', '[3J', '[1m', '[2m', '[32m', '[36m']) expect(screen.raw).not.toContain(`\x1b${code}`);
});

test('it follows the size of the window', async () => {
  const deck = new Deck();
  const screen = await Screen.open(deck);
  screen.type('/task');
  for (const [cols, rows] of [
    [160, 50],
    [30, 8],
    [80, 24],
  ]) {
    screen.resize(cols, rows);
    if (cols === 30) await screen.shows('too small');
    else {
      await expect.poll(() => screen.lines.at(-4)).toMatch(new RegExp(`^(?=.{${cols}}$)─ .*─$`));
      await expect.poll(() => screen.cursor).toEqual({ line: '❯ /task', x: 7 });
      expect(screen.lines[0]).toMatch('Peerdeck');
    }
  }
});
