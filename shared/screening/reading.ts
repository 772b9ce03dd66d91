import { fold, Folded } from './fold.ts';
import { tokenize } from './tokenize.ts';
import { Tokens } from './tokens.ts';

export interface Reading {
  folded: Folded;
  tokens: Tokens;
}

/** Texts up to this length share buffers. A longer one gets its own, so that its memory is given back. */
export const SHORT_TEXT = 8192;

const sharedFolded = new Folded(SHORT_TEXT);
const shared: Reading = { folded: sharedFolded, tokens: new Tokens(sharedFolded.codes.length) };

/** The result is valid until the next call. */
export function read(text: string): Reading {
  const isShort = text.length <= SHORT_TEXT;
  const folded = isShort ? shared.folded : new Folded(text.length);
  fold(text, folded);
  const reading = isShort ? shared : { folded, tokens: new Tokens(folded.length) };
  tokenize(folded, reading.tokens);
  return reading;
}

/** Where the tokens from `first` up to `end` lie in the original text. */
export function locate({ folded, tokens }: Reading, first: number, end: number): { start: number; end: number } {
  const after = tokens.ends[end - 1] ?? 0;
  const lastOrigin = folded.origins[after - 1] ?? 0;
  return {
    start: folded.origins[tokens.starts[first] ?? 0] ?? 0,
    // A ligature folds to several codes with one origin, and a token may end among them.
    end: Math.max(folded.origins[after] ?? 0, lastOrigin + 1),
  };
}
