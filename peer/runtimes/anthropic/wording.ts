import { fill } from '../../../shared/template.ts';

/** Fills a template that ends in a closing tag, with a text that can't close that tag. */
export function enclose(template: string, text: string, values: Record<string, string> = {}): string {
  const tag = template.slice(template.lastIndexOf('</') + 2, -1);
  return fill(template, { ...values, text: text.trim().replace(new RegExp(`<(?=\\s*/\\s*${tag})`, 'gi'), '&lt;') });
}

/** Keeps both ends, where commands put what matters and fences open and close. */
export function clipMiddle(text: string, length: number): string {
  if (text.length <= length) return text;
  const half = Math.floor(length / 2);
  return wellFormed(`${text.slice(0, half)}\n[... middle left out ...]\n${text.slice(text.length - half)}`);
}

/** The API rejects a request that holds half of a surrogate pair. */
export function wellFormed(text: string): string {
  return text.replace(/\p{Surrogate}/gu, '\ufffd');
}
