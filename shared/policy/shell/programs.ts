import { basename } from 'node:path';
import * as z from 'zod';
import { parseYaml } from '../../user-file.ts';
import text from './programs.yaml?raw';

const words = z
  .string()
  .default('')
  .transform((list) => new Set(list.split(' ').filter(Boolean)));
const wrapperSchema = z.strictObject({ values: words, skip: z.number().default(0), plain: z.boolean().optional() });
const programSchema = z.strictObject({
  operands: z.enum(['text', 'list', 'read', 'edit', 'copy']).optional(),
  safe: z
    .string()
    .transform((list) => words.parse(list))
    .optional(),
  text: words,
  reads: words,
  writes: words,
  mixed: words,
  script: words,
  deep: words,
  most: z.number().default(Infinity),
  undotted: z.boolean().optional(),
});
const fileSchema = z.strictObject({
  downloaders: words,
  shells: words,
  interpreters: words,
  general: words,
  escapes: words,
  wrappers: z.record(z.string(), wrapperSchema).transform((all) => new Map(Object.entries(all))),
  programs: z
    .record(z.string(), programSchema)
    .transform((all) => new Map(Object.entries(all).flatMap(([names, is]) => names.split(' ').map((n) => [n, is])))),
});

export type Program = z.infer<typeof programSchema>;
export const KNOWN = parseYaml(text, fileSchema, 'programs.yaml');
export const UNKNOWN_PROGRAM: Program = programSchema.parse({ text: '--message --exclude --ignore --ignore-pattern' });

/** Some file systems find `/bin/RM` too, and `python3.12` is `python`. */
export function programName(word: string): string {
  return basename(word)
    .toLowerCase()
    .replace(/^python[\d.]+$/, 'python');
}
