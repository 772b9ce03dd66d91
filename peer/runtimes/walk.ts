import type { Dirent } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { entriesOf } from '../../shared/policy/paths.ts';

const ENTRIES_PER_TURN = 2000;

/**
 * Visits what is below `root`, nearest first and following no link. `visit` says whether to enter a folder.
 * Gives false if it gave up at `most` entries.
 */
export async function walk(
  root: string,
  most: number,
  visit: (path: string, entry: Dirent) => boolean,
): Promise<boolean> {
  const folders = [root];
  let seen = 0;
  for (const folder of folders) {
    for (const entry of entriesOf(folder)) {
      if (++seen > most) return false;
      // The peer must go on answering the hub.
      if (seen % ENTRIES_PER_TURN === 0) await nextTurn();
      const path = join(folder, entry.name);
      if (visit(path, entry) && entry.isDirectory()) folders.push(path);
    }
  }
  return true;
}
