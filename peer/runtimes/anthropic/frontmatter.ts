import { parseDocument } from 'yaml';

const FRONTMATTER = /^\s*---[ \t]*\n([^]*?)\n?^---[ \t]*$\n?/m;
/** A key at the margin, with the indented lines under it. */
const FIELD = /^([\w-]+)[ \t]*:(.*(?:\n(?:[ \t].*|(?=\n)))*)/gm;

/** People write prose after the colon, with colons and `#` in it. Only a value that opens as YAML is read as YAML. */
function valueOf(written: string): string {
  if (!/^["'|>]/.test(written.trim())) return written;
  const document = parseDocument(`value: ${written}\n`);
  const value = document.errors.length === 0 ? document.get('value') : undefined;
  return typeof value === 'string' ? value : written;
}

/** A Markdown file's leading fields, each as one line under its lower-case key, and the text after them. */
export function splitFrontmatter(file: string): { fields: Map<string, string>; body: string } {
  const text = file.replace(/\r\n?/g, '\n').trimStart();
  const match = FRONTMATTER.exec(text);
  if (match?.index !== 0) return { fields: new Map(), body: text };
  const fields = [...(match[1] ?? '').matchAll(FIELD)].map(([, key = '', value = '']): [string, string] => [
    key.toLowerCase(),
    valueOf(value).replace(/\s+/g, ' ').trim(),
  ]);
  return { fields: new Map(fields), body: text.slice(match[0].length) };
}
