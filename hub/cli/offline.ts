import { OPERATOR } from '../../shared/alias.ts';
import type { Home } from '../../shared/home.ts';
import { actingAgent } from '../../shared/acting-agent.ts';
import { Problem } from '../../shared/problem.ts';
import type { Invocation, Reply, Surface } from '../../shared/protocol.ts';
import { runCommand } from '../commands/run.ts';
import { Hub } from '../hub.ts';

/** Runs one command through the hub's own code, with no server. The caller holds the home's lock. */
export async function runOffline(home: Home, invocation: Invocation, surface: Surface): Promise<Reply> {
  const hub = new Hub(home, () => {
    throw new Problem('Only a running hub screens messages.');
  });
  const agent = actingAgent(home);
  const caller = agent ? { name: agent.alias, task: agent.task } : { name: OPERATOR };
  const reply = await runCommand(
    hub,
    { ...invocation, surface, width: process.stdout.columns, cwd: process.cwd() },
    { caller, progress: () => {}, onEnd: new Set(), offline: true },
  );
  hub.store.close();
  if (hub.store.fault) throw hub.store.fault;
  return { ...reply, notes: [...hub.notices, ...(reply.notes ?? [])] };
}
