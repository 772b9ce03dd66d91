import type { Home } from '../shared/home.ts';
import { EXIT, type ExitCode } from '../shared/problem.ts';
import { stopRequested } from '../shared/stop-signal.ts';
import { ConsoleLog } from './console-log.ts';
import { servePeer } from './peer.ts';
import { runExec } from './runtimes/exec.ts';
import type { Runtime } from './runtimes/runtime.ts';

/** `peerdeck peer ALIAS`. */
export async function runPeer(home: Home, alias: string): Promise<ExitCode> {
  const runtime: Runtime = async (job) => {
    const chosen = job.definition.runtime;
    if (chosen.kind === 'open') return { outcome: 'failed', error: 'This agent joins through "peerdeck mcp".' };
    if (chosen.kind === 'exec') return runExec(job, chosen.command, home);
    if (chosen.kind === 'acp') return (await import('./runtimes/acp/run.ts')).runAcp(job, chosen, home);
    return (await import('./runtimes/anthropic/run.ts')).runAnthropic(job, home, chosen.model);
  };
  await servePeer({ home, alias, runtime, stop: stopRequested(), log: new ConsoleLog(home, alias) });
  return EXIT.ok;
}
