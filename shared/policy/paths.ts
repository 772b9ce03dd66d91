import { type Dirent, lstatSync, readdirSync, readlinkSync, type Stats, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Place } from './tool-call.ts';

export const LONGEST_PATH = 4096;
const MOST_LINKS = 64;

/** What can't be looked at (missing, forbidden, not a folder) can't be opened by the agent either. */
function unlessUnreachable<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

export function statOf(path: string): Stats | undefined {
  return unlessUnreachable(() => lstatSync(path, { throwIfNoEntry: false }));
}

export function isFolder(path: string): boolean {
  return unlessUnreachable(() => statSync(path, { throwIfNoEntry: false }))?.isDirectory() ?? false;
}

export function entriesOf(folder: string): Dirent[] {
  return unlessUnreachable(() => readdirSync(folder, { withFileTypes: true })) ?? [];
}

export function isInside(path: string, folder: string): boolean {
  return path === folder || path.startsWith(folder === '/' ? folder : `${folder}/`);
}

/** Unlike `resolve`, keeps `..`, whose meaning depends on the links before it. */
export function from(folder: string, path: string): string {
  return path.startsWith('/') ? path : `${folder}/${path}`;
}

/** Unlike `realpath`, also follows dangling links and accepts files that don't exist yet. */
export function realPath(path: string): string {
  const pending = path.split('/').reverse();
  let real = '/';
  let links = 0;
  // Nothing below a missing folder needs looking at.
  let missing: string | undefined;
  for (let name = pending.pop(); name !== undefined; name = pending.pop()) {
    if (name === '' || name === '.') continue;
    const next = name === '..' ? dirname(real) : `${real === '/' ? '' : real}/${name}`;
    if (missing !== undefined && next.length > missing.length) {
      real = next;
      continue;
    }
    const stats = statOf(next);
    missing = stats || next.startsWith('/proc/') ? undefined : next;
    // These links would be followed for this process, not for the agent's.
    const isOwn = /^\/(proc\/(thread-)?self|dev\/(fd|std(in|out|err)))$/.test(next);
    if (/^\/proc\/(thread-)?self\/root$/.test(next)) real = '/';
    else if (isOwn || isInside(real, '/dev/fd') || /^\/proc\/(thread-)?self/.test(real)) real = next;
    else if (!stats?.isSymbolicLink() || ++links > MOST_LINKS) real = next;
    else {
      const target = readlinkSync(next);
      if (target.startsWith('/')) real = '/';
      pending.push(...target.split('/').reverse());
    }
  }
  return real;
}

/** A folder as it was named and as it really is. */
export function spellings(folder: string): string[] {
  return [...new Set([resolve(folder), realPath(folder)])];
}

/** Splits a leading `~`, `$HOME` or `$PEERDECK_HOME` from the rest. */
export function splitHome(path: string): { home: keyof Place; rest: string } | undefined {
  const [prefix] = /^(~|\$(PEERDECK_)?HOME|\$\{(PEERDECK_)?HOME\})(\/|$)/.exec(path) ?? [];
  if (prefix === undefined) return undefined;
  return { home: prefix.includes('PEERDECK') ? 'peerdeckHome' : 'userHome', rest: path.slice(prefix.length) };
}
