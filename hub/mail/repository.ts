import { realpathSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { readText } from '../../shared/files.ts';

function gitFolderOf(folder: string): string | undefined {
  const dotGit = join(folder, '.git');
  const entry = statSync(dotGit, { throwIfNoEntry: false });
  if (!entry) return folder === dirname(folder) ? undefined : gitFolderOf(dirname(folder));
  if (!entry.isFile()) return dotGit;
  const own = resolve(folder, readText(dotGit)?.replace('gitdir:', '').trim() ?? '');
  return resolve(own, readText(join(own, 'commondir'))?.trim() ?? '');
}

/**
 * What two folders have in common if they are in the same scope. All worktrees of a repository are one, and outside
 * any repository `repo` means the folder. The hub reads files for this, because running git would obey that folder's
 * configuration.
 */
export function placeOf(folder: string, scope: 'directory' | 'repo'): string {
  try {
    const real = realpathSync(folder);
    return scope === 'repo' ? realpathSync(gitFolderOf(real) ?? real) : real;
  } catch {
    // A folder that is gone or closed to us equals only itself.
    return folder;
  }
}
