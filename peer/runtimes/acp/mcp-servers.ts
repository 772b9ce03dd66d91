import type { McpServerStdio } from '@agentclientprotocol/sdk';
import type { Definition } from '../../../shared/definition.ts';
import { selfScript } from '../../../shared/self-command.ts';
import { mayUse } from '../../../shared/tool-limits.ts';

export const OWN_SERVER = 'peerdeck';

/** The servers of which an agent may use any tool: its own, and Peerdeck's. */
export function mcpServersFor(definition: Definition, taskEnv: NodeJS.ProcessEnv): McpServerStdio[] {
  // Some agents give a server only the variables that are named, and with none a `peerdeck` would be the operator.
  const env = Object.entries(taskEnv).flatMap(([name, value = '']) =>
    /^PEERDECK_(HOME|AGENT|AGENT_HOME|TASK)$/.test(name) ? { name, value } : [],
  );
  const servers = Object.entries(definition.mcpServers)
    .filter(([name]) => name !== OWN_SERVER)
    .map(([name, { command }]) => ({ name, command: '/bin/sh', args: ['-c', command], env }));
  return [...servers, { name: OWN_SERVER, command: process.execPath, args: [selfScript(), 'mcp'], env }].filter(
    ({ name }) => {
      const single = definition.tools?.filter((tool) => tool.startsWith(`mcp__${name}__`)) ?? [];
      return [`mcp__${name}`, ...single].some((tool) => mayUse(definition, tool));
    },
  );
}
