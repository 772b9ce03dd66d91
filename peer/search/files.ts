import { spawnSync } from 'node:child_process';
import { lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MIB } from '../../shared/limits.ts';
import { oneLine } from '../../shared/text.ts';
import { type Hit, score } from './keywords.ts';

export const MOST_FILES = 20_000;

/** Hidden files, dependencies, and names that suggest a secret: a result is logged and shown. */
const UNSEARCHED =
  /(^|\/)(\.|node_modules(\/|$)|id_(rsa|dsa|ecdsa|ed25519)|credentials|secrets?[./])|\.(env|pem|key|p12|pfx|token)$/i;

/** Runs `read`, and passes over what this user may not read, or what has just gone. */
function ifReadable<T>(read: () => T[]): T[] {
  try {
    return read();
  } catch {
    return [];
  }
}

function* walk(folder: string): Generator<string> {
  for (const entry of ifReadable(() => readdirSync(folder, { withFileTypes: true }))) {
    const path = join(folder, entry.name);
    if (!entry.isDirectory()) yield path;
    else if (!UNSEARCHED.test(path)) yield* walk(path);
  }
}

function candidates(): Iterable<string> {
  const git = spawnSync('git', ['ls-files', '-z', '--cached', '--others', '--exclude-standard'], {
    encoding: 'utf8',
    maxBuffer: 256 * MIB,
  });
  return git.status === 0 && git.stdout ? git.stdout.split('\0').filter(Boolean) : walk('.');
}

function hitsIn(path: string, keywords: readonly string[]): Hit[] {
  const stats = lstatSync(path);
  if (!stats.isFile()) return [];
  const byName = score(path, keywords);
  const named: Hit[] = byName > 0 ? [{ line: `${path} (the file's name)`, score: byName + 0.5 }] : [];
  const text = stats.size <= MIB ? readFileSync(path, 'utf8') : '';
  if (text.includes('\0') || score(text, keywords) === 0) return named;
  const lines = text.split('\n').flatMap((line, index) => {
    const found = score(line, keywords);
    return found > 0 ? { line: `${path}:${index + 1}: ${oneLine(line, 160)}`, score: found } : [];
  });
  return [...named, ...lines];
}

/** Hits in the files under the current folder, a file at a time. Returns whether it got through them all. */
export function searchFiles(keywords: readonly string[], onHits: (hits: Hit[]) => void): boolean {
  let searched = 0;
  for (const path of candidates()) {
    if (UNSEARCHED.test(path)) continue;
    if (++searched > MOST_FILES) return false;
    onHits(ifReadable(() => hitsIn(path, keywords)));
  }
  return true;
}
