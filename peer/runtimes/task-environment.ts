import { chmodSync, existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { replaceFile } from '../../shared/files.ts';
import type { Home } from '../../shared/home.ts';
import { Problem } from '../../shared/problem.ts';
import { selfScript } from '../../shared/self-command.ts';
import { shellWord } from '../../shared/text.ts';
import type { Job } from './runtime.ts';

let base: NodeJS.ProcessEnv | undefined;

/** The peer's own environment, with this very `peerdeck` on the path however it was installed. */
function baseEnvironment(home: Home, alias: string): NodeJS.ProcessEnv {
  const bin = home.peerFile(alias, 'bin');
  const shim = join(bin, 'peerdeck');
  replaceFile(shim, `#!/bin/sh\nexec ${shellWord(process.execPath)} ${shellWord(selfScript())} "$@"\n`);
  chmodSync(shim, 0o700);
  const PATH = `${bin}${delimiter}${process.env.PATH ?? '/usr/bin:/bin'}`;
  return { ...process.env, PATH, PEERDECK_HOME: home.root, PEERDECK_AGENT_HOME: home.root, PEERDECK_AGENT: alias };
}

/** Where and with what a task's commands run. A `peerdeck` among them acts as the agent. */
export function taskEnvironment(
  { id, definition: { alias, cwd } }: Job,
  home: Home,
): { cwd: string; env: NodeJS.ProcessEnv } {
  if (!existsSync(cwd))
    throw new Problem(`Its folder ${cwd} is missing. Set another: peerdeck add ${alias} --update --cwd DIR`);
  base ??= baseEnvironment(home, alias);
  return { cwd, env: { ...base, PEERDECK_TASK: id } };
}
