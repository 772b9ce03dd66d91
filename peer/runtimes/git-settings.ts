import { basename, join } from 'node:path';
import { entriesOf, statOf } from '../../shared/policy/paths.ts';

/** Commits need the rest of `.git`. These are the parts that make git run programs, or look for those elsewhere. */
const SETTINGS = ['config', 'config.worktree', 'hooks', 'commondir'];
const NESTED = new Set(['modules', 'worktrees']);

/** Where a `.git` folder has, or could have, settings: its own, its submodules' and its worktrees'. */
export function gitSettingsIn(folder: string): string[] {
  const isRepository = basename(folder) === '.git' || statOf(join(folder, 'HEAD')) !== undefined;
  const below = entriesOf(folder).filter((entry) => entry.isDirectory() && (!isRepository || NESTED.has(entry.name)));
  const own = isRepository ? SETTINGS.map((name) => join(folder, name)) : [];
  return [...own, ...below.flatMap((entry) => gitSettingsIn(join(folder, entry.name)))];
}
