import { resolve } from 'node:path';
import type { Site } from '../path-glob.ts';
import type { Part } from './part.ts';
import { KNOWN } from './programs.ts';

const LONGEST_PATTERN = 500;

/** The command as written. It names its folder when that is not the agent's, since relative paths depend on it. */
export function exactPattern({ source, folder }: Part, site: Site): string[] {
  const text = resolve(folder) === resolve(site.cwd) ? source : `cd ${JSON.stringify(folder)} && ${source}`;
  // A closing `*` would read as "any arguments", and a here-document's text is no part of the source.
  return text.length > LONGEST_PATTERN || /\p{C}| \*$|<</u.test(text) ? [] : [`Bash(${text})`];
}

/** `Bash(npm test *)`, for the listed commands whose arguments can't turn them into something else. */
export function generalPattern({ args }: Part): string[] | undefined {
  const words = args.map(({ text }) => text);
  const length = [1, 2, 3].find((count) => {
    const head = words.slice(0, count);
    if (head.length < count || !head.every((word, at) => (at > 0 ? /^\w[\w:.-]*$/ : /^[a-z]+$/).test(word)))
      return false;
    return KNOWN.general.has(head.join(':')) || KNOWN.general.has([...head.slice(0, -1), '_'].join(':'));
  });
  if (length === undefined) return undefined;
  const rest = words.slice(length);
  // Each further word for make is another target or a variable.
  if (words[0] === 'make' ? rest.some((word) => !/^-j\d*$/.test(word)) : rest.some(escapes)) return undefined;
  return [`Bash(${words.slice(0, length).join(' ')} *)`];
}

function escapes(word: string): boolean {
  const [flag = ''] = word.split('=', 1);
  const name = flag.replace(/^--?/, '');
  return (
    name !== flag && name.length > 2 && [...KNOWN.escapes].some((known) => known.replace(/^--?/, '').startsWith(name))
  );
}
