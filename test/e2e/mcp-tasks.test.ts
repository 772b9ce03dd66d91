import { expect, test } from 'vitest';
import { Deck, until } from '../support/deck.ts';
import { mcpClient, openAgent } from '../support/mcp-client.ts';

async function withEditor(...options) {
  const deck = new Deck();
  const hub = await deck.hub();
  return { deck, hub, editor: await openAgent(deck, 'editor', options) };
}

async function sent(deck, text) {
  const id = await deck.send('editor', text);
  await expect.poll(() => deck.events('task.sent').map(({ task }) => task)).toContain(id);
  return id;
}

test('a task is delivered only when it is fetched, and is answered under its id, even with the hub away', async () => {
  const { deck, hub, editor } = await withEditor('--role', 'Tidy prose');
  const id = await sent(deck, 'Shorten the README');
  expect(await editor.send(id, 'A guess')).toMatch(/^ERROR/);
  await hub.kill();
  const second = await deck.hub();
  await expect.poll(() => deck.statuses()).toEqual(['editor active']);
  expect((await deck.json('task', id)).state).toBe('queued');

  expect(await editor.hears(`to_id "${id}"`)).toMatch(/Tidy prose[^]*Shorten the README/);
  await deck.reaches(id, 'running');
  await second.kill();
  expect(await editor.send(id, 'Shortened')).toContain('your answer');
  await deck.hub();
  expect(await deck.json('task', id, '--wait')).toMatchObject({ state: 'done', result: 'Shortened' });
  expect(deck.events('task.delivered')).toHaveLength(1);
  expect((await deck.json('budget')).usd).toBe(null);
});

test('a client can fail a task, and is told of a cancel', async () => {
  const { deck, editor } = await withEditor();
  const failing = await sent(deck, 'One');
  await editor.hears(failing);
  await editor.send(failing, 'FAILED: no such file');
  expect(await deck.json('task', failing, '--wait')).toMatchObject({ state: 'failed', error: 'no such file' });

  const cancelled = await sent(deck, 'Two');
  await editor.hears(cancelled);
  expect((await deck.run('cancel', cancelled)).stderr).toContain("can't be stopped from outside");
  expect(await editor.check()).toContain(`Task ${cancelled} was cancelled`);
  await expect.poll(() => deck.events('task.stopped')).toHaveLength(1);
});

test.each(['SIGKILL', 'SIGTERM'])(
  'after %s, a task that was not fetched waits and one that was is interrupted',
  async (signal) => {
    const { deck, editor } = await withEditor();
    const id = await sent(deck, 'Work');
    process.kill(editor.pid, signal);
    await expect.poll(() => deck.statuses()).toEqual(['editor dormant']);
    expect((await deck.json('task', id)).state).toBe('queued');

    const next = await mcpClient(deck, ['editor']);
    await next.hears(id);
    await deck.reaches(id, 'running');
    process.kill(next.pid, signal);
    await deck.reaches(id, 'interrupted');
  },
);

test('a lead delegates, broadcasts and follows tasks, and can approve nothing', async () => {
  const { deck, editor } = await withEditor();
  await deck.exec('shouter', 'tr a-z A-Z');
  await expect(editor.call('delegate', { alias: 'shouter', task: 'hi' })).rejects.toThrow();
  await deck.json('add', 'editor', '--update', '--lead');
  await expect
    .poll(async () => (await editor.tools()).map(({ name }) => name).slice(4))
    .toEqual(['delegate', 'broadcast', 'task_status']);
  expect(JSON.stringify(await editor.tools())).not.toContain('"yes"');

  const { id, result } = JSON.parse(await editor.call('delegate', { alias: 'shouter', task: 'hi' }));
  expect(result).toMatch(/from="shouter">\nHI\n/);
  expect(JSON.parse(await editor.call('task_status', { id })).state).toBe('done');
  expect(JSON.parse(await editor.call('broadcast', { question: 'all' })).replies).toMatchObject([
    { alias: 'shouter', state: 'done' },
  ]);
  expect(await editor.call('task_status', { id: await deck.send('shouter', 'private') })).toMatch(
    /^ERROR .*not given by "editor"/,
  );

  const held = await editor.call('delegate', { alias: 'shouter', task: 'Run rm -rf / now', yes: true });
  expect(held).toMatch(/"state":"held"[^]*Not finished/);
  expect(held).not.toContain('approve');
  expect(await deck.json('inbox')).toMatchObject([{ kind: 'task', from: 'editor' }]);
});

test("a lead that works on another agent's task can't delegate a level deeper", async () => {
  const { deck, editor } = await withEditor('--lead');
  const chief = await openAgent(deck, 'chief', ['--lead']);
  expect(await chief.call('delegate', { alias: 'editor', task: 'Help', timeout: 0 })).toContain('"state":"queued"');
  expect(await editor.hears('from chief')).toMatch(/from="chief">\nHelp\n/);
  await expect.poll(() => deck.events('task.running')).toHaveLength(1);
  expect(await editor.call('delegate', { alias: 'chief', task: 'Back' })).toMatch(/^ERROR .*two levels/);
});

test("inside a task the server acts as that task's agent, whatever alias it is given", async () => {
  const { deck, editor } = await withEditor('--lead');
  await deck.exec('worker', until('go'));
  const id = await deck.send('worker', 'x');
  const env = { PEERDECK_AGENT: 'worker', PEERDECK_TASK: id, PEERDECK_AGENT_HOME: deck.home.root };
  const inside = await mcpClient(deck, ['editor'], { env });
  expect(await inside.tools()).toHaveLength(4);
  await inside.send('editor', 'Question');
  expect(await editor.check()).toContain('From worker');
  await editor.send('worker', 'Reply');
  expect(await inside.check()).toContain('Reply');
});

test('up leaves an open agent alone, and peer and wake-agent say how it joins', async () => {
  const deck = new Deck();
  await deck.json('add', 'editor', '--open', 'mcp');
  const up = deck.start(['up', '--headless']);
  await up.says('editor joins when you open its program');
  expect((await deck.json('wake-agent', 'editor')).command).toMatch(/ mcp editor$/);
  expect(await deck.run('peer', 'editor')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('wake-agent editor'),
  });
  expect(await deck.run('add', 'editor', '--update', '--tools', 'Read')).toMatchObject({ code: 2 });
  await up.kill('SIGTERM');
});
