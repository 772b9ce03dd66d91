import { type Folded, HIDDEN } from './fold.ts';
import { SHAPE, type Tokens } from './tokens.ts';

const code = (character: string): number => character.charCodeAt(0);
const SPACE = code(' ');
const NEWLINE = code('\n');
const DASH = code('-');
const DOT = code('.');
const SLASH = code('/');
const BACKSLASH = code('\\');
const CARET = code('^');
const PIPE = code('|');
const COMMA = code(',');
const AMPERSAND = code('&');
const SEMICOLON = code(';');
const FULL_STOP = code('。');
const UNDERSCORE = code('_');
const SEED = 0x2f6b1d35;

const MARK = 0;
const LETTER = 1;
/** Japanese has no spaces, so each of its characters is a word and a phrase can start anywhere. */
const SYLLABLE = 2;
const kinds = new Uint8Array(0x10000)
  .fill(LETTER, code('a'), code('z') + 1)
  .fill(LETTER, code('0'), code('9') + 1)
  .fill(LETTER, UNDERSCORE, UNDERSCORE + 1)
  .fill(LETTER, 0xdf, 0x2000)
  .fill(SYLLABLE, 0x3041, 0xd800);

const OPENS_PATH = marks('/\\~$%*.');
const ENDS_SENTENCE = marks('.!?');
const SAME_WHEN_REPEATED = marks(`;${String.fromCharCode(HIDDEN)}`);
const OWNS_MEMBER = marks(')]?.');

/** Splits folded text into tokens, and notes where its commands and sentences end. */
export function tokenize({ codes, length }: Folded, tokens: Tokens): void {
  tokens.clear();
  // The first token since the last blank: it carries the shape of a path that is only recognized further on.
  let chunk = 0;
  let at = 0;
  while (at < length) {
    const current = codes[at] ?? 0;
    if (current === SPACE) {
      chunk = tokens.length;
      at++;
      continue;
    }
    if (kinds[current] === LETTER) {
      at = addWord(codes, at, chunk === tokens.length, 0, tokens);
      continue;
    }
    const previous = at === 0 ? SPACE : (codes[at - 1] ?? 0);
    const next = codes[at + 1] ?? 0;
    if (kinds[current] === SYLLABLE) {
      tokens.add(current, at, at + 1, 1, 0);
      chunk = tokens.length;
    } else if (current === NEWLINE) {
      at = breakLine(codes, at, tokens) - 1;
      chunk = tokens.length;
    } else if (current === FULL_STOP || endsSentence(previous, current, next)) {
      tokens.endSentence();
      chunk = tokens.length;
    } else if (current === DASH && kinds[next] === LETTER && !tokens.commandIsEmpty) {
      at = addShortFlags(codes, at, tokens) - 1;
    } else if (current === DASH && next === DASH && kinds[codes[at + 2] ?? 0] === LETTER) {
      at = addWord(codes, at, false, SHAPE.flag, tokens) - 1;
    } else if (current === DOT && kinds[next] === LETTER && kinds[previous] !== LETTER && !OWNS_MEMBER[previous]) {
      at = addWord(codes, at, false, SHAPE.path, tokens) - 1;
    } else if (current === BACKSLASH && continuation(codes, at) > 0) {
      at += continuation(codes, at) - 1;
    } else if (current !== previous || !SAME_WHEN_REPEATED[current]) {
      const mark = current === BACKSLASH ? SLASH : current;
      tokens.add(mark, at, at + 1, 0, current === HIDDEN ? SHAPE.hidden : 0);
      const joins = mark === SLASH || (mark === DOT && kinds[next] === LETTER && !isDigit(next));
      if (chunk === tokens.length - 1 ? OPENS_PATH[mark] : joins) tokens.shapes[chunk] ||= SHAPE.path;
      if (mark === SEMICOLON || (mark === previous && (mark === AMPERSAND || mark === PIPE))) tokens.endCommand();
    }
    at++;
  }
}

/** A word that starts its chunk is no Windows path, so a `\` or `^` inside it is an escape that the shell drops. */
function addWord(codes: Uint16Array, start: number, dropsEscapes: boolean, shape: number, tokens: Tokens): number {
  let hash = mix(SEED, codes[start] ?? 0);
  let suffix = 0;
  let at = start + 1;
  for (; ; at++) {
    const current = codes[at] ?? 0;
    if (current === UNDERSCORE) suffix = at;
    if (kinds[current] === LETTER || current === DASH) hash = mix(hash, current);
    else if (current !== BACKSLASH && current !== CARET) break;
    else if (continuation(codes, at) === 2) at++;
    else if (!dropsEscapes || kinds[codes[at + 1] ?? 0] !== LETTER) break;
  }
  tokens.add(hash, start, at, 1, shape);
  if (suffix > 0) addSuffix(codes, suffix, at, tokens);
  return at;
}

/** The last part of a snake-case name is a token too, so that `_token` in a rule finds `SLACK_BOT_TOKEN`. */
function addSuffix(codes: Uint16Array, start: number, end: number, tokens: Tokens): void {
  let hash = SEED;
  for (let at = start; at < end; at++) hash = mix(hash, codes[at] ?? 0);
  tokens.add(hash, start, end, 0, 0);
}

/** `-rf` reads as `-r -f`, so that a rule need not list every order. Together they count as one word. */
function addShortFlags(codes: Uint16Array, dash: number, tokens: Tokens): number {
  let end = dash + 1;
  while (kinds[codes[end] ?? 0] === LETTER) end++;
  tokens.add(-(codes[dash + 1] ?? 0), dash, end, 1, SHAPE.flag);
  for (let at = dash + 2; at < end; at++) {
    if (codes[at] !== codes[at - 1]) tokens.add(-(codes[at] ?? 0), dash, end, 0, 0);
  }
  return end;
}

/** A line break ends a command unless a pipe spans it, and a sentence unless it only wraps prose. */
function breakLine(codes: Uint16Array, newline: number, tokens: Tokens): number {
  let at = newline + 1;
  while (codes[at] === SPACE) at++;
  const last = codes[(tokens.ends[tokens.length - 1] ?? 0) - 1] ?? 0;
  if (last === PIPE && codes[at] !== PIPE) return at;
  const wraps = (kinds[last] !== MARK || last === COMMA) && kinds[codes[at] ?? 0] !== MARK;
  if (wraps) tokens.endCommand();
  else tokens.endSentence();
  return at;
}

/** The length of the escaped line break at `at`, or 0. A carriage return has become a space by now. */
function continuation(codes: Uint16Array, at: number): number {
  if (codes[at + 1] === NEWLINE) return 2;
  return codes[at + 1] === SPACE && codes[at + 2] === NEWLINE ? 3 : 0;
}

function endsSentence(previous: number, current: number, next: number): boolean {
  if (!ENDS_SENTENCE[current] || previous === SPACE || OPENS_PATH[previous]) return false;
  return next === SPACE || next === NEWLINE || next === 0 || kinds[next] === SYLLABLE;
}

function isDigit(unit: number): boolean {
  return unit >= code('0') && unit <= code('9');
}

function mix(hash: number, unit: number): number {
  return Math.imul(hash ^ unit, 0x01000193);
}

function marks(characters: string): Uint8Array {
  const table = new Uint8Array(0x10000);
  for (const character of characters) table[code(character)] = 1;
  return table;
}
