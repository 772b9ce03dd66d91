import { expect, test } from 'vitest';
import { CLI, Deck, isAlive } from '../support/deck.ts';
import { fakeClaude } from '../support/fake-claude.ts';

async function open(options = [], traits = {}) {
  const deck = new Deck();
  await deck.hub();
  const { folder } = await deck.json('plugin', 'pair', ...options);
  const claude = await fakeClaude(deck, folder, traits);
  const start = async (text = 'Work') => {
    const id = await deck.send('pair', text);
    await claude.begin(await claude.woken());
    return id;
  };
  return { deck, claude, start };
}

async function question(deck) {
  await expect.poll(() => deck.json('inbox')).toHaveLength(1);
  return (await deck.json('inbox'))[0];
}

test("a task waits out the person's turn, is delivered on the receipt, and ends with the last message", async () => {
  const { deck, claude } = await open();
  await claude.begin('My own work');
  const id = await deck.send('pair', 'Count the files');
  expect(await claude.use('Bash', { command: 'cat .env' })).toBe(undefined);
  expect(await claude.tool('check_messages')).toBe('No new messages.');
  expect(claude.wakes).toEqual([]);
  await claude.end('For the person');

  const prompt = await claude.woken();
  expect(prompt).toMatch(new RegExp(`^\\[Peerdeck task ${id}[^]*Count the files$`));
  expect((await deck.json('task', id)).state).toBe('queued');
  await claude.begin(prompt);
  await deck.reaches(id, 'running');
  const message = { id: 'm1', model: 'claude-opus-5-6', content: [], usage: { input_tokens: 100, output_tokens: 7 } };
  claude.record({ type: 'assistant', message });
  claude.record({ type: 'assistant', message });
  await claude.end('Three');
  expect(await deck.json('task', id, '--wait')).toMatchObject({ state: 'done', result: 'Three' });
  expect((await deck.json('budget')).tokens).toBe(107);
});

test("a wake that crosses the person's prompt or a cancel is taken back", async () => {
  const { deck, claude } = await open();
  const id = await deck.send('pair', 'Work');
  const crossed = await claude.woken();
  await claude.begin('My own work');
  expect(await claude.hook('UserPromptSubmit', { prompt: crossed })).toMatchObject({ decision: 'block' });
  await claude.end('For the person');

  const again = await claude.woken();
  expect(again).not.toBe(crossed);
  await deck.run('cancel', id);
  expect(await claude.begin(again)).toMatchObject({ decision: 'block' });
  expect(deck.events('task.delivered')).toEqual([]);
});

test('during a task, tool calls pass the policy and the limits, and peerdeck is the agent', async () => {
  const { deck, claude, start } = await open(['--disallowed-tools', 'Write']);
  const id = await start();
  expect(await claude.use('Read', { file_path: 'README.md' })).toBe('allow');
  expect(await claude.use('Read', { file_path: '.env' })).toBe('deny');
  expect(await claude.use('Write', { file_path: 'a.txt' })).toBe('deny');
  expect(await claude.use('Bash', { command: 'ls', run_in_background: true })).toBe('deny');
  const elsewhere = { tool_name: 'Bash', tool_input: { command: 'cat operator.token' }, cwd: deck.home.root };
  expect((await claude.hook('PreToolUse', elsewhere)).hookSpecificOutput.permissionDecision).toBe('deny');

  const asking = claude.use('Bash', { command: 'make deploy' });
  const item = await question(deck);
  expect(item).toMatchObject({ kind: 'permission', what: 'make deploy' });
  const peerdeck = `env -i PEERDECK_HOME=${deck.home.root} ${process.execPath} ${CLI}`;
  expect((await claude.shell(`${peerdeck} approve ${item.id}`)).stderr).toContain('acts as the agent "pair"');
  await deck.run('approve', item.id);
  expect(await asking).toBe('allow');

  const forging = claude.use('Bash', { command: 'echo {} | peerdeck hook 1' });
  await deck.run('deny', (await question(deck)).id);
  expect(await forging).toBe('deny');

  const own = claude.hook('PermissionRequest', { tool_name: 'Bash', tool_input: { command: 'ls' } });
  await deck.run('deny', (await question(deck)).id);
  expect((await own).hookSpecificOutput.decision.behavior).toBe('deny');

  await claude.tool('send_message', { to_id: id, message: 'Early answer' });
  expect(await claude.use('Read', { file_path: '.env' })).toBe('deny');
  await claude.end('Sent');
  expect((await deck.json('task', id, '--wait')).result).toBe('Early answer');
  expect((await claude.shell(`${peerdeck} inbox`)).code).toBe(0);
  expect((await deck.json('budget')).usd).toBe(null);
});

test.each([true, false])('Esc and an error give true states (status file: %s)', async (hasStatus) => {
  const { deck, claude, start } = await open(['--retry', '1'], { hasStatus });
  const stopped = await start();
  if (hasStatus) claude.status('idle');
  else claude.record({ type: 'user', message: { content: [{ text: '[Request interrupted by user]' }] } });
  expect(await deck.json('task', stopped, '--wait')).toMatchObject({
    state: 'interrupted',
    attempt: 1,
    error: expect.stringContaining('person'),
  });

  const failing = await start();
  claude.status('idle');
  await claude.hook('StopFailure', { last_assistant_message: 'API Error: 529' });
  expect(await deck.json('task', failing, '--wait')).toMatchObject({
    state: 'failed',
    error: expect.stringContaining('529'),
  });
});

test("the person's next turn after Esc is never taken for the task's", async () => {
  const { deck, claude, start } = await open();
  const id = await start();
  await claude.begin('Do this instead');
  expect(await claude.use('Read', { file_path: '.env' })).toBe(undefined);
  await claude.end('Private');
  expect(await deck.json('task', id, '--wait')).toMatchObject({ state: 'interrupted', result: null });
});

test('a cancelled task may use no more tools, and has stopped only when its turn has', async () => {
  const { deck, claude, start } = await open();
  const id = await start();
  const asking = claude.hook('PreToolUse', { tool_name: 'Bash', tool_input: { command: 'make deploy' } });
  await question(deck);
  const cancelling = deck.run('cancel', id);
  expect(await asking).toMatchObject({ continue: false, hookSpecificOutput: { permissionDecision: 'deny' } });
  expect(await claude.use('Read', { file_path: 'README.md' })).toBe('deny');
  expect(deck.events('task.stopped')).toEqual([]);
  claude.status('idle');
  await cancelling;
  await expect.poll(() => deck.events('task.stopped')).toHaveLength(1);
});

test('a closed terminal interrupts the task, and ends the server', async () => {
  const { deck, claude, start } = await open();
  const id = await start();
  claude.child.kill('SIGKILL');
  await deck.reaches(id, 'interrupted');
  await expect.poll(() => isAlive(claude.serverPid)).toBe(false);
});

test("a task that loses its MCP server may use no tools, and the person's next turn may", async () => {
  const { deck, claude, start } = await open();
  const id = await start();
  await deck.reaches(id, 'running');
  process.kill(claude.serverPid, 'SIGKILL');
  await deck.reaches(id, 'interrupted');
  expect(await claude.use('Read', { file_path: 'README.md' })).toBe('deny');
  await claude.begin('My own work');
  expect(await claude.use('Read', { file_path: 'README.md' })).toBe(undefined);
});

test('with no way to wake it, the operator is told, and check_messages hands the task over', async () => {
  const { deck, claude } = await open([], { hasSocket: false });
  const id = await deck.send('pair', 'Count the files');
  expect((await question(deck)).what).toMatch(/can't be woken.*check_messages/);
  await claude.begin('Check your messages');
  expect(await claude.tool('check_messages')).toContain('Count the files');
  expect(await claude.use('Read', { file_path: '.env' })).toBe('deny');
  await claude.end('Three');
  expect(await deck.json('task', id, '--wait')).toMatchObject({ state: 'done', result: 'Three' });
});
