import { isNode, LineCounter, parseDocument } from 'yaml';
import type * as z from 'zod';
import { readText } from './files.ts';
import { Problem } from './problem.ts';

/** Line ends of any system, and the spaces that web pages and Japanese keyboards put where YAML wants plain ones. */
function tidy(text: string): string {
  return text
    .replace(/\r\n?/g, '\n')
    .replace(/^[ \u00a0\u3000-]+|:[\u00a0\u3000]/gm, (run) => run.replace(/[\u00a0\u3000]/g, ' '));
}

/** Parses YAML (and so JSON) against a schema. An error names `source`, the line and the cause. An empty value is absent. */
export function parseYaml<T>(text: string, schema: z.ZodType<T>, source: string): T {
  const lineCounter = new LineCounter();
  const document = parseDocument(tidy(text), { lineCounter, prettyErrors: false });
  const problemAt = (offset: number, cause: string): Problem =>
    new Problem(`${source}, line ${lineCounter.linePos(offset).line}: ${cause}`);

  const [syntax] = document.errors;
  if (syntax) throw problemAt(syntax.pos[0], syntax.message);

  const parsed = schema.safeParse(document.toJS({ reviver: (_key, value) => value ?? undefined }) ?? {});
  if (parsed.success) return parsed.data;

  const [issue] = parsed.error.issues;
  const path = issue?.path ?? [];
  const culprit = issue?.code === 'unrecognized_keys' ? [...path, ...issue.keys.slice(0, 1)] : path;
  const node = [culprit, path.slice(0, -1)].map((at) => document.getIn(at, true)).find(isNode);
  throw problemAt(node?.range?.[0] ?? 0, `${path.length > 0 ? `${path.join('.')}: ` : ''}${issue?.message}`);
}

/** Reads a file that users write by hand. A missing file counts as an empty one. */
export function readUserFile<T>(path: string, schema: z.ZodType<T>): T {
  return parseYaml(readText(path) ?? '', schema, path);
}
