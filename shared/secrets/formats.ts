import kinds from './kinds.json';

interface Entry {
  kind: string;
  /** Text that announces the secret, and is kept. */
  label?: string;
  secret: string;
  /** The opening is too distinctive to be the tail of a word or part of a blob. */
  anywhere?: boolean;
}

export interface Format {
  kind: string;
  /** Sticky. Its one group is the label. */
  pattern: RegExp;
}

/**
 * A prefix counts only at the start of a word, where an escape such as `\n`, `%3D` or a colour
 * code also ends the word before. Refusing the middle of a long run spares base64url blobs, and
 * bounds how often one run can be scanned.
 */
const WORD_START = String.raw`(?:(?<![A-Za-z0-9])(?<![\w-]{24})|(?<=\\[nrt]|%[23][0-9A-F]|[\[;]\d{1,3}m))`;

/** V8 keeps a backtracking entry for each turn of `x{20,}`, but none for `x*`. */
function withoutCounters(source: string): string {
  return source.replace(/(\[[^[\]]+\])\{(\d+),\}/g, '$1{$2}$1*');
}

function anyOf(chosen: Entry[]): string {
  return chosen.map(({ label = '', secret }) => withoutCounters(label + secret)).join('|');
}

const entries: Entry[] = kinds;
const anywhere = entries.filter((entry) => entry.anywhere);
const atWordStart = entries.filter((entry) => !entry.anywhere);

export const ANY_SECRET = new RegExp(`${anyOf(anywhere)}|${WORD_START}(?:${anyOf(atWordStart)})`);

export const FORMATS: Format[] = entries.map(({ kind, label = '', secret }) => ({
  kind,
  pattern: new RegExp(withoutCounters(`(${label})${secret}`), 'y'),
}));
