import { actingAgent } from '../../shared/acting-agent.ts';
import { type ExitCode, Problem, usageProblem } from '../../shared/problem.ts';
import { type LocalCommand, operatorOnly, type Terminal } from './command.ts';
import { isOffered } from './help.ts';

/** Runs a command that needs no hub in the front end's own process. */
export function runLocal(command: LocalCommand, input: Record<string, unknown>, terminal: Terminal): Promise<ExitCode> {
  const agent = actingAgent(terminal.home);
  if (agent && !command.forAgents) throw new Problem(operatorOnly(command.name, agent.alias));
  if (!isOffered(command, terminal.surface))
    throw usageProblem(`Run this in a shell of its own: peerdeck ${command.name}`);
  return command.run(input, terminal);
}
