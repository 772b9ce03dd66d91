import { fork } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, vi } from 'vitest';
import { isAlive } from './deck.ts';

/** Claude Code's side of the plugin: its messaging socket, status file, transcript and hooks. */
export async function fakeClaude(deck, folder, { hasSocket = true, hasStatus = true } = {}) {
  const path = join(deck.root, 'wake.sock');
  const wakes = [];
  const socket = createServer(async (connection) => {
    const [auth, user] = (await text(connection))
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    if (auth.token === 'fake-token') wakes.push(user.message.content);
  }).listen(path);
  const route = hasSocket ? { CLAUDE_CODE_MESSAGING_SOCKET: path, CLAUDE_CODE_MESSAGING_TOKEN: 'fake-token' } : {};
  const child = fork(join(import.meta.dirname, 'fake-claude.mjs'), [folder], {
    cwd: deck.cwd,
    env: { ...deck.env, ...route },
    execArgv: [],
  });
  const [{ serverPid }] = await once(child, 'message');
  onTestFinished(async () => {
    child.kill('SIGKILL');
    socket.close();
    // The server writes to the home as it leaves.
    await vi.waitUntil(() => !isAlive(serverPid), { timeout: 20_000 });
  });

  const pending = [];
  child.on('message', ({ ref, value }) => pending[ref](value));
  const ask = (action, ...args) =>
    new Promise((resolve) => child.send({ ref: pending.push(resolve) - 1, action, args }));
  const transcript = join(deck.root, 'transcript.jsonl');
  mkdirSync(join(deck.root, '.claude/sessions'), { recursive: true });
  let turn = 0;
  let taken = 0;

  const claude = {
    child,
    serverPid,
    wakes,
    shell: (command) => ask('shell', command),
    tool: (name, input = {}) => ask('tool', name, input),
    record: (entry) => appendFileSync(transcript, `${JSON.stringify(entry)}\n`),
    status(status) {
      const file = join(deck.root, `.claude/sessions/${child.pid}.json`);
      if (hasStatus) writeFileSync(file, JSON.stringify({ status, statusUpdatedAt: Date.now() }));
    },
    async hook(hook_event_name, fields = {}) {
      const common = { hook_event_name, prompt_id: `p${turn}`, transcript_path: transcript, cwd: deck.cwd };
      const { code, stdout, stderr } = await ask('hook', { ...common, ...fields });
      expect(code, stderr).toBe(0);
      return JSON.parse(stdout || '{}');
    },
    use: async (tool_name, tool_input) =>
      (await claude.hook('PreToolUse', { tool_name, tool_input })).hookSpecificOutput?.permissionDecision,
    begin(prompt) {
      turn++;
      claude.status('busy');
      return claude.hook('UserPromptSubmit', { prompt });
    },
    async end(last_assistant_message) {
      await claude.hook('Stop', { last_assistant_message });
      claude.status('idle');
    },
    async woken() {
      await expect.poll(() => wakes.length).toBeGreaterThan(taken);
      return wakes[taken++];
    },
  };
  claude.status('idle');
  return claude;
}
