import { existsSync, readFileSync, statSync } from 'node:fs';

/** What the last build read and wrote. */
export const STAMP = 'dist/.stamp.json';

function readJson(path) {
  return existsSync(path) ? JSON.parse(readFileSync(path, 'utf8')) : undefined;
}

/** Unlike the modification time, this moves even when a file is replaced by an older one. */
export function changedAt(path) {
  return statSync(path, { throwIfNoEntry: false })?.ctimeMs;
}

export function isBuilt() {
  const stamp = readJson(STAMP);
  return Boolean(
    stamp?.outputs.every(existsSync) && Object.entries(stamp.inputs).every(([path, time]) => changedAt(path) === time),
  );
}

export function isInstalled() {
  // npm writes this record last, so an install that was cut short has none, or an old one.
  const installed = readJson('node_modules/.package-lock.json')?.packages ?? {};
  return Object.entries(readJson('package-lock.json').packages).every(
    ([path, { version, optional }]) => !path || optional || (installed[path]?.version === version && existsSync(path)),
  );
}
