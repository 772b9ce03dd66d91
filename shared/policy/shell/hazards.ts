import { resolve } from 'node:path';
import { holdsHome } from '../judge-path.ts';
import type { Site } from '../path-glob.ts';
import { from, LONGEST_PATH, realPath, statOf } from '../paths.ts';
import { UNKNOWN } from './expand.ts';
import { hasOption, type Invocation } from './invocation.ts';

export function forcesPush({ name, rest }: Invocation): boolean {
  const forcing = /^(--force(-w.*)?$|--mirror$|-[nquvd46]*f|\+.)/;
  return name === 'git:push' && rest.some(({ text }) => forcing.test(text));
}

export function deletesRoot(call: Invocation, folder: string, site: Site): boolean {
  const { name, operands, rest } = call;
  const findsAll = name === 'find' && !hasOption(call, /^-(i?name|i?path|regex|[acm](time|min)|size|empty|newer)$/);
  const deletes = findsAll ? rest.some(({ text }) => /^(-delete|rm)$/.test(text)) : /^(rm|rmdir|rimraf)$/.test(name);
  if (!deletes) return false;
  return operands.some(({ text, glob }) => {
    if (text === '' || text.includes(UNKNOWN) || text.length > LONGEST_PATH) return false;
    const emptied = glob !== undefined && /(^|\/)\*+\/?$/.test(glob);
    const path = from(folder, emptied ? glob.replace(/\*+\/?$/, '') : text);
    // Removing a link leaves its target, unless a slash follows it.
    return holdsHome(statOf(path)?.isSymbolicLink() ? resolve(path) : realPath(path), site);
  });
}
