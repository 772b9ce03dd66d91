import stringWidth from 'string-width';
import { disarm, QUOTE_BAR, type Span, type Style, spanText, type Text } from '../../shared/text.ts';

/** Disarmed text with no line break in it. */
export type Row = Span[];

export interface Size {
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

/** One grapheme, as a terminal draws it. */
export interface Cell {
  text: string;
  width: number;
  style?: Style;
}

const TAB_STOP = 4;
/** Finding graphemes takes more than linear time, so longer lines are cut into pieces first. */
const LINE_CHARS = 4000;
const HANGING = '    ';
const ASCII = /^[\t -~]*$/;

export const GRAPHEMES: Intl.Segmenter = new Intl.Segmenter();

function styleOf(span: Span): Style | undefined {
  return typeof span === 'string' ? undefined : span[0];
}

export function styled(style: Style | undefined, text: string): Span {
  return style ? [style, text] : text;
}

export function isMatch(span: Span): boolean {
  return styleOf(span) === 'match';
}

export function plain(text: Text): string {
  return text.map(spanText).join('');
}

export function cellsOf(row: Row): Cell[] {
  const cells: Cell[] = [];
  let column = 0;
  for (const span of row) {
    const style = styleOf(span);
    const whole = spanText(span);
    const graphemes = ASCII.test(whole) ? whole : Array.from(GRAPHEMES.segment(whole), ({ segment }) => segment);
    for (const grapheme of graphemes) {
      const text = grapheme === '\t' ? ' '.repeat(TAB_STOP - (column % TAB_STOP)) : grapheme;
      const width = ASCII.test(text) ? text.length : stringWidth(text);
      // Ink gives a grapheme of no width a cell of its own, which would push the rest of the row out of its pane.
      cells.push(width > 0 ? { text, width, style } : { text: '·', width: 1, style });
      column += width || 1;
    }
  }
  return cells;
}

export function rowOf(cells: readonly Cell[]): Row {
  const runs: Omit<Cell, 'width'>[] = [];
  for (const { text, style } of cells) {
    const last = runs.at(-1);
    if (last && last.style === style) last.text += text;
    else runs.push({ text, style });
  }
  return runs.map(({ style, text }) => styled(style, text));
}

export function widthOf(cells: readonly Cell[]): number {
  return cells.reduce((sum, cell) => sum + cell.width, 0);
}

/** The index after the last cell that fits in `room`, counting from `start`. */
export function reach(cells: readonly Cell[], start: number, room: number): number {
  let end = start;
  for (let used = 0; end < cells.length; end++) {
    used += cells[end]?.width ?? 0;
    if (used > room) break;
  }
  return end;
}

/** What the later rows of a line start with. It is never nothing, so wrapped text can't pass for a heading. */
function continuation(line: Row, width: number): string {
  const start = plain(line).slice(0, width);
  if (start.startsWith(QUOTE_BAR)) return QUOTE_BAR;
  const firstColumn = /^ {2}\S[ -~]*? {2,}(?=\S)/.exec(start)?.[0].length ?? Infinity;
  return firstColumn <= width / 2 ? ' '.repeat(firstColumn) : HANGING;
}

/** The one way from any text to rows: it is disarmed here. */
export function linesOf(text: Text): Row[] {
  let line: Row = [];
  let length = 0;
  const lines: Row[] = [line];
  const begin = (...start: Row): void => {
    line = start;
    length = 0;
    lines.push(line);
  };
  for (const span of text) {
    for (const [index, whole] of disarm(spanText(span)).split('\n').entries()) {
      if (index > 0) begin();
      for (let rest = whole; rest; ) {
        if (length >= LINE_CHARS) begin(continuation(line, QUOTE_BAR.length));
        const room = LINE_CHARS - length;
        const piece = rest.slice(0, (rest.codePointAt(room - 1) ?? 0) > 0xffff ? room + 1 : room);
        line.push(styled(styleOf(span), piece));
        length += piece.length;
        rest = rest.slice(piece.length);
      }
    }
  }
  return line.length > 0 ? lines : lines.slice(0, -1);
}

export function wrapLine(line: Row, width: number, indent: string = continuation(line, width)): Row[] {
  const cells = cellsOf(line);
  const rows: Row[] = [];
  let start = 0;
  do {
    const room = rows.length > 0 ? width - indent.length : width;
    let end = Math.max(start + 1, reach(cells, start, room));
    if (end < cells.length) {
      const space = cells.slice(start, end).findLastIndex((cell) => cell.text === ' ');
      if (space > room / 2) end = start + space + 1;
    }
    rows.push([...(rows.length > 0 ? [indent] : []), ...rowOf(cells.slice(start, end))]);
    start = end;
    // The padding of a table is no use on a wrapped row. Quoted text keeps every space.
    if (!indent.startsWith(QUOTE_BAR)) while (cells[start]?.text === ' ') start++;
  } while (start < cells.length);
  return rows;
}

export function wrap(text: Text, width: number): Row[] {
  return linesOf(text).flatMap((line) => wrapLine(line, width));
}

/** The first line of `text` in exactly `width` columns: cut with an ellipsis, or filled out. */
export function fit(text: Text, width: number, filler: string = ' '): Row {
  let cells = cellsOf(linesOf(text)[0] ?? []);
  if (widthOf(cells) > width) cells = [...cells.slice(0, reach(cells, 0, width - 1)), { text: '…', width: 1 }];
  const gap = filler.repeat(Math.max(0, width - widthOf(cells)));
  return [...rowOf(cells), filler === ' ' ? gap : ['dim', gap]];
}

/** A message that may hold anybody's words. Every line is indented, so none can pass for a heading. */
export function remark(message: string, style?: Style): Text {
  return ['  ', styled(style, `${message.trimEnd().replaceAll('\n', `\n${HANGING}`)}\n`)];
}
