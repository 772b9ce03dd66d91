import { spawnSync } from 'node:child_process';
import { findProgram } from './agent-programs.ts';

const SYSTEM_FOLDERS = ['/usr/bin', '/bin', '/usr/local/bin', '/run/current-system/sw/bin'];

const NEEDS: Partial<Record<NodeJS.Platform, { programs: string[]; install: string }>> = {
  linux: { programs: ['bwrap', 'socat', 'rg'], install: 'apt install bubblewrap socat ripgrep' },
  darwin: { programs: ['sandbox-exec', 'rg'], install: 'brew install ripgrep' },
};

/** Why commands can't be sandboxed on this machine, with the fix, or undefined if they can. */
export function sandboxProblem(): string | undefined {
  const needs = NEEDS[process.platform];
  if (!needs) return `There is no sandbox for ${process.platform}.`;
  const missing = needs.programs.filter((program) => !findProgram(program));
  if (missing.length > 0) return `The sandbox needs ${missing.join(', ')}. To install: ${needs.install}`;
  if (process.platform !== 'linux') return undefined;
  // Containers and some distributions have the program but forbid the namespaces.
  const args = ['--unshare-user', '--unshare-net', '--unshare-pid', '--ro-bind', '/', '/', '--proc', '/proc', 'true'];
  // Not by PATH, where an agent could have left a program of that name in a folder that it may write to.
  const trial = spawnSync(findProgram('bwrap', SYSTEM_FOLDERS) ?? '/usr/bin/bwrap', args, { encoding: 'utf8' });
  if (trial.status === 0) return undefined;
  return `bubblewrap can't make a sandbox here (${trial.error?.message ?? trial.stderr.trim()}). Allow unprivileged user namespaces for it.`;
}
