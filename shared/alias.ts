import { distance } from 'fastest-levenshtein';
import { usageProblem } from './problem.ts';

export const OPERATOR = 'operator';
export const HUB = 'hub';
/** Goes before the alias of an orphan or external peer, in the log. */
export const UNTRUSTED = 'untrusted:';

const RESERVED = new Set([OPERATOR, HUB, 'system', 'managed', 'all']);
const MAX_LENGTH = 48;
const SHAPE = /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]*$/u;
const INVISIBLE = /\p{Default_Ignorable_Code_Point}/u;

/** The form in which two spellings of one alias are equal: no letter case and no character width. */
export function aliasKey(alias: string): string {
  return alias.normalize('NFKC').trim().toUpperCase().toLowerCase();
}

/** The alias as it will be shown. It also names a folder, so nothing that a path or a shell reads gets through. */
export function parseAlias(typed: string): string {
  const alias = typed.normalize('NFKC').trim();
  if (alias.length > MAX_LENGTH) throw usageProblem(`An alias has at most ${MAX_LENGTH} characters.`);
  if (!SHAPE.test(alias) || INVISIBLE.test(alias)) {
    throw usageProblem(
      `${JSON.stringify(alias)} can't be an alias. Start with a letter or digit, then use letters, digits, ".", "_" or "-".`,
    );
  }
  if (RESERVED.has(aliasKey(alias))) throw usageProblem(`"${alias}" is reserved. Choose another alias.`);
  return alias;
}

/** " Did you mean …?" with the nearest of `names`, or nothing when none is near. */
export function suggestion(typed: string, names: Iterable<string>): string {
  const key = aliasKey(typed.slice(0, MAX_LENGTH));
  let best: { name: string; cost: number } | undefined;
  for (const name of names) {
    const other = aliasKey(name);
    const cost = key.length > 1 && other.startsWith(key) ? 1 : distance(key, other);
    if (cost <= Math.max(2, key.length / 2) && cost < other.length && cost < (best?.cost ?? Infinity)) {
      best = { name, cost };
    }
  }
  return best ? ` Did you mean "${best.name}"?` : '';
}

export function alreadyRunning(alias: string, pid: number | undefined): string {
  return `"${alias}" is already running${pid ? `, as process ${pid}` : ''}. One alias has one process: stop that one first.`;
}
