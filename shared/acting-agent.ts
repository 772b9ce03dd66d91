import { readdirSync, readFileSync, realpathSync } from 'node:fs';
import { aliasKey } from './alias.ts';
import { unlessMissing } from './files.ts';
import type { Home } from './home.ts';
import { enclosingTurn } from './host-files.ts';
import { lockHolder } from './lock.ts';
import type { Login } from './protocol.ts';

interface Process {
  pid: number;
  env: Record<string, string | undefined>;
  isPeer: boolean;
}

/** This process, and then, where /proc tells, its ancestors. */
function* lineage(): Generator<Process> {
  yield { pid: process.pid, env: process.env, isPeer: false };
  try {
    for (let pid = process.ppid; pid > 1; ) {
      const read = (name: string): string => readFileSync(`/proc/${pid}/${name}`, 'utf8');
      const ours = read('environ').matchAll(/(?:^|\0)(PEERDECK_\w+)=([^\0]*)/g);
      const env = Object.fromEntries(Array.from(ours, ([, name = '', value]) => [name, value] as const));
      yield { pid, env, isPeer: read('cmdline').includes('\0peer\0') };
      pid = Number(/^PPid:\s*(\d+)/m.exec(read('status'))?.[1]);
    }
  } catch {
    // There is no /proc, or the trail has reached another user's process.
  }
}

function isSameFolder(a: string, b: string): boolean {
  try {
    return a === b || realpathSync(a) === realpathSync(b);
  } catch {
    return false;
  }
}

function aliasRunBy(home: Home, pid: number): string | undefined {
  const aliases = unlessMissing(() => readdirSync(home.peers));
  return aliases?.find((alias) => lockHolder(home.peerFile(alias, 'lock'))?.pid === pid);
}

/**
 * The agent of this home whose task this process runs in, if any. A command can clear or forge its own variables but
 * not its ancestors', so the outermost word counts, and above all the peer process itself.
 */
export function actingAgent(home: Home): Login['agent'] {
  let agent: Login['agent'];
  for (const { pid, env, isPeer } of lineage()) {
    const { PEERDECK_AGENT: alias, PEERDECK_TASK: task = '', PEERDECK_AGENT_HOME: root } = env;
    if (alias && root && isSameFolder(root, home.root)) agent = { alias, task };
    const owner = isPeer ? aliasRunBy(home, pid) : undefined;
    if (owner)
      return { alias: agent && aliasKey(agent.alias) === owner ? agent.alias : owner, task: agent?.task ?? '' };
  }
  return agent ?? enclosingTurn(home);
}
