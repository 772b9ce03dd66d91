import * as z from 'zod';

const styleSchema = z.enum(['bold', 'dim', 'italic', 'code', 'good', 'warn', 'bad', 'name', 'match']);
export type Style = z.infer<typeof styleSchema>;

/** Styled text that carries no escape codes. Only `paint` makes those, after it has disarmed every span. */
export const textSchema = z.array(z.union([z.string(), z.tuple([styleSchema, z.string()])]));
export type Text = z.infer<typeof textSchema>;
export type Span = Text[number];

const CODES: Record<Style, [on: number | string, off: number]> = {
  bold: [1, 22],
  dim: [2, 22],
  italic: [3, 23],
  code: [35, 39],
  good: [32, 39],
  // Orange, because a theme's own yellow can't be read on white.
  warn: ['38;5;166', 39],
  bad: [31, 39],
  name: [36, 39],
  match: [7, 27],
};

// Controls but tab and newline, line separators, bidi controls, and the invisible tag characters.
const UNSAFE = /[^\P{Cc}\t\n]|[\u2028\u2029\p{Bidi_Control}\u{e0000}-\u{e007f}]/gu;

// What can carry a message unseen. A joiner or selector or two belong to emoji, and one selector to a kanji.
const INVISIBLE =
  /\p{Default_Ignorable_Code_Point}{3,}|[\u200b\u2060-\u2064\ufeff]|(?<!\p{Script=Han})[\u{e0100}-\u{e01ef}]/gu;

function picture(character: string): string {
  const code = character.codePointAt(0) ?? 0;
  return code < 0x20 ? String.fromCodePoint(0x2400 + code) : `<U+${code.toString(16).toUpperCase().padStart(4, '0')}>`;
}

/** Text that can do nothing to a terminal. Controls are shown, not dropped, so that they hide nothing. */
export function disarm(text: string): string {
  return text
    .replaceAll('\r\n', '\n')
    .replace(UNSAFE, picture)
    .replace(INVISIBLE, (run) => Array.from(run, picture).join(''));
}

/** JSON leaves some controls as they are. This gives the same value, in a form that is safe on a terminal. */
export function disarmJson(json: string): string {
  return json.replace(
    /[\u007f-\u009f\u2028\u2029\p{Bidi_Control}]/gu,
    (found) => `\\u${found.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

export function paint(text: Text, color: boolean): string {
  let painted = '';
  for (const span of text) {
    const safe = disarm(spanText(span));
    if (typeof span === 'string' || !color) painted += safe;
    else painted += safe.replace(/.+/g, (line) => `\x1b[${CODES[span[0]][0]}m${line}\x1b[${CODES[span[0]][1]}m`);
  }
  return painted;
}

export function spanText(span: Span): string {
  return typeof span === 'string' ? span : span[1];
}

export function clip(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, '')}…`;
}

export function oneLine(text: string, length: number): string {
  return clip(text.trim(), length).replace(/\r?\n/g, ' ⏎ ').replaceAll('\t', ' ');
}

export const QUOTE_BAR = '  │ ';

export interface Range {
  start: number;
  end: number;
}

/** Somebody's text, each line behind a bar so that none can pass for ours, with `marks` highlighted. */
export function quote(text: string, marks: readonly Range[] = []): Text {
  const body = text.replace(/\r?\n$/, '');
  const spans: Text = [QUOTE_BAR];
  const add = (piece: string, marked: boolean): void => {
    if (!marked) spans.push(piece.replaceAll('\n', `\n${QUOTE_BAR}`));
    else piece.split('\n').forEach((line, index) => spans.push(index > 0 ? `\n${QUOTE_BAR}` : '', ['match', line]));
  };
  let position = 0;
  for (const { start, end } of marks.toSorted((a, b) => a.start - b.start)) {
    if (end <= position) continue;
    add(body.slice(position, start), false);
    add(body.slice(Math.max(position, start), end), true);
    position = end;
  }
  add(body.slice(position), false);
  spans.push('\n');
  return spans;
}

export function count(n: number, noun: string): string {
  return `${n} ${noun}${n === 1 ? '' : 's'}`;
}

export function clockTime(time: Date): string {
  return time.toTimeString().slice(0, 8);
}

export function shellWord(word: string): string {
  return /^[\p{L}\p{N}_./:@%+-]+$/u.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
