import { McpServer, type RegisteredTool } from '@modelcontextprotocol/server';
import { serveStdio } from '@modelcontextprotocol/server/stdio';
import { peekDefinition } from '../../registry/registry.ts';
import { actingAgent } from '../../shared/acting-agent.ts';
import { parseAlias } from '../../shared/alias.ts';
import { turnOf } from '../../shared/host-files.ts';
import { newId } from '../../shared/id.ts';
import { EXIT, type ExitCode } from '../../shared/problem.ts';
import { stopRequested } from '../../shared/stop-signal.ts';
import { VERSION } from '../../shared/version.ts';
import type { Terminal } from '../commands/command.ts';
import { Acting } from './acting.ts';
import instructions from './instructions.md?raw';
import { addLeadTools } from './lead-tools.ts';
import { addPeerTools } from './peer-tools.ts';
import { ReceiptTransport } from './receipt-transport.ts';

/** `peerdeck mcp`. */
export async function serveMcp(
  input: { alias?: string; plugin?: boolean },
  { home, programs }: Terminal,
): Promise<ExitCode> {
  const named = input.alias === undefined ? undefined : parseAlias(input.alias);
  // The plugin's server may be restarted during a task, and is then still that agent's peer.
  const isRestart = input.plugin && named && turnOf(home, process.ppid)?.alias === named;
  const inTask = isRestart ? undefined : actingAgent(home);
  const agent = inTask ?? { alias: named ?? `guest-${newId()}`, task: '' };

  let leadTools: RegisteredTool[] = [];
  const showLeadTools = (): void => {
    const enabled = peekDefinition(home, agent.alias)?.lead ?? false;
    for (const tool of leadTools) if (tool.enabled !== enabled) tool.update({ enabled });
  };
  let clientGone = (): void => {};
  const stop = Promise.race([stopRequested(), new Promise<void>((resolve) => (clientGone = resolve))]);
  const transport = new ReceiptTransport(clientGone);
  const program = input.plugin ? 'claude-code' : 'mcp';
  const seat = inTask
    ? undefined
    : await programs.seat(home, { alias: agent.alias, isGuest: !named, program, stop, onWelcome: showLeadTools });
  const acting = new Acting(home, agent, seat);

  serveStdio(
    () => {
      const server = new McpServer({ name: 'peerdeck', version: VERSION }, { instructions: instructions.trim() });
      addPeerTools(server, acting, transport);
      leadTools = addLeadTools(server, acting);
      showLeadTools();
      return server;
    },
    { transport },
  );
  await (seat?.left ?? stop);
  await acting.settled();
  return EXIT.ok;
}
