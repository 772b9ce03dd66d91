import { readdirSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { makeFolder, readText, unlessMissing } from './files.ts';
import { codeOf } from './problem.ts';

// A lock is a folder of numbered links, and the highest names the holder. It is free the moment that process is
// gone, and never while it is only suspended; locks that go stale by age get both wrong. A link is made whole or not
// at all, and a short one needs no free block on a full disk.

export interface Holder {
  pid: number;
  purpose: string;
}

/** Tells a process from a later one with the same pid. Undefined when it has ended. */
export function birthOf(pid: number): string | undefined {
  if (process.platform !== 'linux') {
    // Every command loads this file, and few need that module.
    const ps = process
      .getBuiltinModule('node:child_process')
      .spawnSync('ps', ['-o', 'lstart=', '-p', `${pid}`], { encoding: 'utf8', env: { TZ: 'UTC' } });
    return ps.stdout.trim() || undefined;
  }
  try {
    const fields = readText(`/proc/${pid}/stat`)?.split(') ').at(-1)?.split(' ');
    return fields?.[0] === 'Z' ? undefined : fields?.[19];
  } catch (error) {
    if (codeOf(error) === 'ESRCH') return undefined;
    throw error;
  }
}

function generations(folder: string): number[] {
  return (unlessMissing(() => readdirSync(folder)) ?? []).map(Number).filter(Number.isInteger);
}

function holderOf(folder: string, generation: number): Holder | undefined {
  const [pid, purpose, birth] = unlessMissing(() => readlinkSync(join(folder, `${generation}`)))?.split('|') ?? [];
  return purpose && birth && birthOf(Number(pid)) === birth ? { pid: Number(pid), purpose } : undefined;
}

export function lockHolder(folder: string): Holder | undefined {
  return holderOf(folder, Math.max(0, ...generations(folder)));
}

/** Takes the lock until `release` or the end of this process, or says who has it. */
export function takeLock(folder: string, purpose: string): { release(): void } | { holder: Holder } {
  makeFolder(folder);
  const path = (generation: number): string => join(folder, `${generation}`);
  for (;;) {
    const last = Math.max(0, ...generations(folder));
    const holder = holderOf(folder, last);
    if (holder) return { holder };
    const mine = last + 1;
    try {
      symlinkSync(`${process.pid}|${purpose}|${birthOf(process.pid)}`, path(mine));
    } catch (error) {
      if (codeOf(error) === 'EEXIST') continue;
      throw error;
    }
    // The highest link is never removed, so a process that was slow to make its own always sees that it lost.
    const present = generations(folder);
    if (Math.max(...present) > mine) continue;
    for (const old of present) if (old < mine) rmSync(path(old), { force: true });
    return { release: () => void unlessMissing(() => symlinkSync('free', path(mine + 1))) };
  }
}
