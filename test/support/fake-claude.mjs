// Stands where Claude Code does: the parent of the plugin's MCP server, hooks and commands. A test drives it over IPC.
import { exec } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';

const read = (name) => JSON.parse(readFileSync(`${process.argv[2]}/${name}`, 'utf8'));
const server = read('.mcp.json').mcpServers.team;
const transport = new StdioClientTransport({ ...server, env: { ...process.env, ...server.env } });
const client = new Client({ name: 'fake-claude', version: '1' });
await client.connect(transport);

const shell = (command, stdin = '') =>
  new Promise((resolve) => {
    const child = exec(command, (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }));
    child.stdin.on('error', () => {}).end(stdin);
  });
const actions = {
  shell,
  hook: (event) =>
    shell(read('hooks/hooks.json').hooks[event.hook_event_name][0].hooks[0].command, JSON.stringify(event)),
  tool: async (name, input) => (await client.callTool({ name, arguments: input })).content[0].text,
};
process.on('message', async ({ ref, action, args }) => process.send({ ref, value: await actions[action](...args) }));
process.send({ serverPid: transport.pid });
