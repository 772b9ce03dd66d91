import { readFileSync, realpathSync } from 'node:fs';
import type { Home } from './home.ts';
import { enclosingTurn } from './host-files.ts';
import type { Login } from './protocol.ts';

type Environment = Record<string, string | undefined>;

/** This process's environment, and then, where /proc tells, those of its ancestors. */
function* environments(): Generator<Environment> {
  yield process.env;
  try {
    for (
      let pid = process.ppid;
      pid > 1;
      pid = Number(/^PPid:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1])
    ) {
      const ours = readFileSync(`/proc/${pid}/environ`, 'utf8').matchAll(/(?:^|\0)(PEERDECK_\w+)=([^\0]*)/g);
      yield Object.fromEntries(Array.from(ours, ([, name = '', value]) => [name, value] as const));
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

/** The agent of this home whose task this process runs in, if any. Clearing the variables does not shake it off. */
export function actingAgent(home: Home): Login['agent'] {
  for (const { PEERDECK_AGENT: alias, PEERDECK_TASK: task = '', PEERDECK_AGENT_HOME: root } of environments()) {
    if (alias && root && isSameFolder(root, home.root)) return { alias, task };
  }
  return enclosingTurn(home);
}
