import * as z from 'zod';
import { EXIT } from '../../shared/problem.ts';
import { type Command, flag, localCommand } from '../commands/command.ts';
import { agentInput } from '../commands/definition-input.ts';

const common = { group: 'Connect', shellOnly: true };

export const mcpCommands: Command[] = [
  localCommand({
    ...common,
    name: 'plugin',
    summary: 'Join your own Claude Code to the team',
    input: agentInput
      .pick({
        alias: true,
        role: true,
        cwd: true,
        tools: true,
        disallowedTools: true,
        lead: true,
        noLead: true,
        retry: true,
      })
      .extend({
        install: flag("Install it for the agent's folder, so that a Claude Code that is open there can load it"),
      }),
    args: ['alias'],
    examples: ['plugin pair --install', 'plugin reviewer --tools Read,Glob,Grep'],
    run: async (input, terminal) => (await import('./plugin.ts')).setUpPlugin(input, terminal),
  }),

  localCommand({
    ...common,
    name: 'mcp',
    summary: 'Serve the team to an MCP client, on stdio',
    input: z.object({
      alias: z.string().optional(),
      plugin: flag('The client is Claude Code with the plugin, which sets this'),
    }),
    args: ['alias'],
    forAgents: true,
    examples: ['mcp editor'],
    run: async (input, terminal) => (await import('./serve.ts')).serveMcp(input, terminal),
  }),

  localCommand({
    ...common,
    name: 'hook',
    summary: "Pass on an event of Claude Code's; the plugin runs this",
    input: z.object({ pid: z.coerce.number().int().positive() }),
    args: ['pid'],
    examples: ['hook 4242 < event.json'],
    forAgents: true,
    async run({ pid }, { home, programs, write }) {
      write(await programs.hook(home, pid));
      return EXIT.ok;
    },
  }),
];
