import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { newHeading } from '../../peer/runtimes/claude-code/hook-event.ts';
import { Host } from '../../peer/runtimes/claude-code/host.ts';
import { lockHolder } from '../../shared/lock.ts';
import { CLI, Running } from '../support/deck.ts';
import { KEY, Screen } from '../support/terminal.ts';
import { agentDeck } from './agent-deck.ts';
import { mockMessages } from './mock-messages.ts';
import { KEY as API_KEY, USAGE } from './mock-model.ts';

const never = () => new Promise(() => {});
const bash = (command) => ({ call: { name: 'Bash', input: { command } } });

async function prepare(script) {
  const mock = await mockMessages(script);
  const deck = agentDeck(mock.env);
  const settings = {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [API_KEY.slice(-20)], rejected: [] },
    projects: { [deck.cwd]: { hasTrustDialogAccepted: true } },
  };
  writeFileSync(join(deck.root, '.claude.json'), JSON.stringify(settings));
  await deck.hub();
  return { mock, deck };
}

async function terminal(deck, ...args) {
  const screen = new Screen(deck, args, { program: ['claude'], cols: 120, rows: 60 });
  onTestFinished(async () => {
    await screen.kill('SIGHUP');
    // The plugin's server writes to the home as it leaves.
    await vi.waitUntil(() => !lockHolder(deck.home.peerFile('pair', 'lock')), { timeout: 20_000 });
  });
  await screen.shows('❯');
  return screen;
}

async function open(script) {
  const { mock, deck } = await prepare(script);
  const { folder } = await deck.json('plugin', 'pair');
  return { mock, deck, folder, screen: await terminal(deck, '--plugin-dir', folder) };
}

async function submit(screen, line) {
  screen.paste(line);
  await screen.shows(line);
  screen.type(KEY.enter);
}

async function question(deck) {
  await expect.poll(() => deck.json('inbox')).toHaveLength(1);
  return (await deck.json('inbox'))[0];
}

test('an open Claude Code takes a task, asks in the inbox, obeys a no and a yes, and returns its result', async () => {
  const steps = [
    bash('make forbidden; touch forbidden'),
    bash(`${process.execPath} ${CLI} inbox; touch allowed`),
    { call: { name: 'mcp__plugin_peerdeck_team__set_summary', input: { summary: 'Making files' } } },
  ];
  const { deck, folder } = await open(({ results }) => steps[results.length] ?? { text: results.join('\n') });
  for (const path of [folder, join(folder, '.claude-plugin/plugin.json')]) {
    const { code, stdout } = await new Running(['claude', 'plugin', 'validate', '--strict', path], { env: deck.env })
      .exited;
    expect(code, stdout).toBe(0);
  }

  const id = await deck.send('pair', 'Make the files');
  const first = await question(deck);
  expect(first).toMatchObject({ kind: 'permission', what: 'make forbidden; touch forbidden' });
  await deck.run('deny', first.id);
  await deck.run('approve', (await question(deck)).id);

  const { state, result } = await deck.json('task', id, '--wait');
  expect(state).toBe('done');
  expect(result).toMatch(/denied by the operator[^]*acts as the agent "pair"[^]*summary is set/);
  expect(['forbidden', 'allowed'].map((name) => existsSync(join(deck.cwd, name)))).toEqual([false, true]);
  expect((await deck.json('budget')).tokens).toBe(4 * (USAGE.input + USAGE.output));
});

test("a task waits out the person's turn; an error, Esc, a cancel and a closed terminal each give a true state", async () => {
  const { deck, mock, screen } = await open(({ prompt }) => {
    const word = prompt.match(/please-\w+/g).at(-1);
    if (word === 'please-ask') return bash('make deploy');
    return word === 'please-hang' ? never() : word === 'please-fail' ? { status: 400 } : { text: 'Answered' };
  });
  const hanging = async () => {
    const before = mock.turns.length;
    const id = await deck.send('pair', 'please-hang');
    await expect.poll(() => mock.turns.length).toBeGreaterThan(before);
    return id;
  };
  await expect.poll(() => deck.statuses()).toEqual(['pair active']);
  await submit(screen, 'please-hang');
  await expect.poll(() => mock.turns).toHaveLength(1);
  const waiting = await deck.send('pair', 'please-answer');
  expect((await deck.json('task', waiting, '--wait', '--timeout', '1')).state).toBe('queued');
  screen.type(KEY.escape);
  expect(await deck.json('task', waiting, '--wait')).toMatchObject({ state: 'done', result: 'Answered' });

  expect(await deck.json('delegate', 'pair', 'please-fail')).toMatchObject({
    state: 'failed',
    error: expect.stringContaining('400'),
  });

  const escaped = await hanging();
  screen.type(KEY.escape);
  expect(await deck.json('task', escaped, '--wait')).toMatchObject({
    state: 'interrupted',
    error: expect.stringContaining('person'),
  });

  const asking = await deck.send('pair', 'please-ask');
  await question(deck);
  screen.type(KEY.escape);
  await deck.reaches(asking, 'interrupted');
  expect(await deck.json('inbox')).toEqual([]);

  const cancelled = await deck.send('pair', 'please-ask');
  await question(deck);
  await deck.run('cancel', cancelled);
  await expect.poll(() => deck.events('task.stopped')).toHaveLength(1);

  const closed = await hanging();
  await screen.kill('SIGHUP');
  expect(await deck.json('task', closed, '--wait')).toMatchObject({
    state: 'interrupted',
    error: expect.stringContaining('peer'),
  });
  await expect.poll(() => deck.statuses()).toEqual(['pair dormant']);
});

test('a Claude Code that was open before the plugin was installed joins on a reload', async () => {
  const { deck } = await prepare(() => ({ text: 'Joined' }));
  const screen = await terminal(deck);
  const installing = await deck.run('plugin', 'pair', '--install');
  expect(installing.code, installing.stderr).toBe(0);
  await submit(screen, '/reload-plugins');
  await expect.poll(async () => `${await deck.statuses()}\n${screen.text}`).toContain('pair active');
  expect(await deck.json('delegate', 'pair', 'Hello')).toMatchObject({ state: 'done', result: 'Joined' });
  expect((await deck.run('plugin', 'pair', '--install')).code).toBe(0);
});

test("a wake that lands in the person's turn is dropped, and that turn goes on", async () => {
  let release;
  const released = new Promise((resolve) => (release = resolve));
  const { deck, mock } = await prepare(({ results }) => (results.length ? { text: 'All yours' } : released));
  const { folder } = await deck.json('plugin', 'pair');
  // The race can't be forced from outside, so this Claude Code's own hook lends the test its socket.
  const command = 'echo "$CLAUDE_CODE_MESSAGING_SOCKET $CLAUDE_CODE_MESSAGING_TOKEN" > route';
  const settings = JSON.stringify({ hooks: { UserPromptSubmit: [{ hooks: [{ type: 'command', command }] }] } });
  const screen = await terminal(deck, '--plugin-dir', folder, '--settings', settings);
  await expect.poll(() => deck.statuses()).toEqual(['pair active']);
  await submit(screen, 'My own work');
  await expect.poll(() => mock.turns).toHaveLength(1);

  const [socket, token] = deck.read('route').trim().split(' ');
  const env = { CLAUDE_CODE_MESSAGING_SOCKET: socket, CLAUDE_CODE_MESSAGING_TOKEN: token };
  deck.write('route');
  expect(await new Host(screen.pty.pid, env).wake(`${newHeading('7hq2mxk4tb')}\nIntruding`)).toBe(undefined);
  release(bash('echo mine'));
  await screen.shows('All yours');
  await expect.poll(() => deck.read('route')).not.toBe('');
  expect(mock.turns.map(({ history }) => history).join()).not.toContain('Intruding');
});
