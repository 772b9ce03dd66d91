import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, onTestFinished } from 'vitest';
import { CLI } from './deck.ts';

/** A real MCP client with `peerdeck mcp` behind it. It ends with the test. */
export async function mcpClient(deck, args = [], { cwd = deck.cwd, env = {} } = {}) {
  const client = new Client({ name: 'test', version: '1' });
  const transport = new StdioClientTransport({
    command: process.execPath,
    args: [CLI, 'mcp', ...args],
    env: { ...deck.env, ...env },
    cwd,
  });
  onTestFinished(() => client.close());
  await client.connect(transport);

  /** The result's text, after "ERROR " if it is one. */
  const call = async (name, input = {}) => {
    const { content, isError } = await client.callTool({ name, arguments: input });
    return (isError ? 'ERROR ' : '') + content.map(({ text }) => text).join('');
  };
  return {
    call,
    pid: transport.pid,
    close: () => client.close(),
    tools: async () => (await client.listTools()).tools,
    send: (to_id, message) => call('send_message', { to_id, message }),
    check: () => call('check_messages'),
    async hears(pattern) {
      let text = '';
      await expect.poll(async () => (text = await call('check_messages'))).toMatch(pattern);
      return text;
    },
  };
}

/** Registers an open agent, and connects its client. */
export async function openAgent(deck, alias, options = [], place = {}) {
  await deck.json('add', alias, '--open', 'mcp', ...options);
  return mcpClient(deck, [alias], place);
}
