import * as z from 'zod';
import type { Rule } from './match.ts';
import { type Pattern, PatternCompiler, PatternError } from './pattern.ts';
import type { PhraseIndex, Term } from './phrase-index.ts';
import { SHAPE } from './tokens.ts';

const name = z.string().regex(/^[a-z][a-z0-9-]*$/, 'use lower-case letters, digits and dashes');
const lines = z.union([z.string(), z.array(z.string())], 'expected text or a list of texts; try quotes around it');

export const ruleFileSchema = z.strictObject({
  words: z.record(name, lines).nullish(),
  rules: z
    .array(z.strictObject({ id: name, reason: z.string().min(1), match: lines, unless: lines.nullish() }))
    .nullish(),
  off: z.array(z.string()).nullish(),
});
export type RuleFile = z.infer<typeof ruleFileSchema>;
type Lines = z.infer<typeof lines>;
type Path = (string | number)[];

export interface RuleSet {
  rules: Rule[];
  index: PhraseIndex;
  /** Phrases that take a negation back. With one anywhere in a text, no negation excuses anything. */
  retraction: Term;
}

/** A mistake that the schema alone cannot see, with its place in the file. */
export class RuleError extends Error {
  constructor(
    message: string,
    readonly path: Path,
  ) {
    super(message);
  }
}

/** Word lists of the same name add up, so a user's words reach the built-in rules. */
export function compileRules(builtIn: RuleFile[], user: RuleFile): RuleSet {
  const files = [...builtIn, user];
  const compiler = new PatternCompiler(mergeWords(files));
  for (const list of Object.keys(user.words ?? {})) {
    if (Object.hasOwn(SHAPE, list)) throw new RuleError(`<${list}> is reserved. Choose another name.`, ['words', list]);
    placed(['words', list], () => compiler.list(list));
  }

  const rules = new Map<string, Rule>();
  for (const file of files) {
    for (const [position, { id, reason, match, unless }] of (file.rules ?? []).entries()) {
      const at = (key: string): Path => ['rules', position, key];
      if (rules.has(id)) throw new RuleError(`the id "${id}" is taken. Choose another.`, at('id'));
      const patterns = compileLines(compiler, match, at('match'));
      if (patterns.length === 0) throw new RuleError('give at least one pattern.', at('match'));
      rules.set(id, { id, reason, match: patterns, unless: compileLines(compiler, unless ?? [], at('unless')) });
    }
  }

  const off = user.off ?? [];
  const unknown = off.findIndex((id) => !rules.has(id));
  if (unknown >= 0) {
    const known = [...rules.keys()].join(', ');
    throw new RuleError(`there is no rule "${off[unknown]}". The rules are: ${known}.`, ['off', unknown]);
  }
  const active = [...rules.values()].filter(({ id }) => !off.includes(id));
  return { rules: active, index: compiler.index, retraction: compiler.compile('<retraction>').first };
}

function mergeWords(files: RuleFile[]): Map<string, string> {
  const words = new Map<string, string>();
  for (const [list, phrases] of files.flatMap((file) => Object.entries(file.words ?? {}))) {
    words.set(list, [words.get(list) ?? [], phrases].flat().join('\n'));
  }
  return words;
}

function compileLines(compiler: PatternCompiler, source: Lines, path: Path): Pattern[] {
  if (typeof source !== 'string') return source.flatMap((item, at) => compileLines(compiler, item, [...path, at]));
  const patterns = source.split('\n').map((line) => line.trim());
  return placed(path, () => patterns.filter((line) => line !== '').map((line) => compiler.compile(line)));
}

function placed<T>(path: Path, compile: () => T): T {
  try {
    return compile();
  } catch (error) {
    throw error instanceof PatternError ? new RuleError(error.message, path) : error;
  }
}
