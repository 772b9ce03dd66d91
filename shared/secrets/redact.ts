import { mayHoldSecret } from './cue.ts';
import { ANY_SECRET, FORMATS } from './formats.ts';

/** Replaces each recognizable key or token with `[redacted: KIND]`, and lists the kinds in order. */
export function redact(text: string): { text: string; kinds: string[] } {
  const kinds: string[] = [];
  if (!mayHoldSecret(text)) return { text, kinds };
  let done = '';
  // The rest is searched alone, so that what follows a marker reads the same on a second pass.
  let rest = text;
  for (let at = rest.search(ANY_SECRET); at >= 0; at = rest.search(ANY_SECRET)) {
    const { kind, start, end } = secretAt(rest, at);
    done += `${rest.slice(0, start)}[redacted: ${kind}]`;
    kinds.push(kind);
    rest = rest.slice(end);
  }
  return { text: done + rest, kinds };
}

function secretAt(text: string, at: number): { kind: string; start: number; end: number } {
  for (const { kind, pattern } of FORMATS) {
    pattern.lastIndex = at;
    const match = pattern.exec(text);
    if (match) return { kind, start: at + (match[1] ?? '').length, end: pattern.lastIndex };
  }
  throw new Error('A secret was found that fits no format. Check shared/secrets/kinds.json.');
}
