import { existsSync, statSync } from 'node:fs';
import type { Definition } from '../shared/definition.ts';
import { resolvePath } from '../shared/home.ts';
import type { Registry } from './registry.ts';

export function isFolder(path: string): boolean {
  return existsSync(path) && statSync(path).isDirectory();
}

/** Where the registry and the disk disagree about an agent, each with its fix. */
export function mismatches(registry: Registry, { alias, cwd, runtime }: Definition): string[] {
  const found: string[] = [];
  if (!isFolder(cwd)) found.push(`its folder ${cwd} is missing (add ${alias} --update --cwd DIR)`);
  if (!registry.hasTokenFile(alias)) found.push(`its token file is missing or wrong (add ${alias} --update)`);
  // Only a path can be checked from here: a bare name depends on the PATH of the peer's own terminal.
  const program = runtime.kind === 'exec' ? /^\s*([\w.~-]*\/[\w./-]+)(\s|$)/.exec(runtime.command)?.[1] : undefined;
  if (program && !existsSync(resolvePath(program, cwd))) {
    found.push(`its program ${program} is missing (add ${alias} --update --exec CMD)`);
  }
  return found;
}
