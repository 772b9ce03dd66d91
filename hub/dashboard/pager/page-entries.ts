import { quote } from '../../../shared/text.ts';
import { type Entry, lazyEntry, textEntries } from '../activity/scrollback.ts';
import { markdownRows } from '../markdown/markdown.ts';
import { fit, plain, type Row } from '../rows.ts';
import type { Section } from './pages.ts';

const PIECE_CHARS = 4000;
const COLUMN_WIDTH = 50;
/** Columns are laid out whole, so longer answers go one after another. */
const COLUMN_CHARS = 30_000;

interface Piece {
  text: string;
  /** The line that opened the code block which the piece starts in. */
  fence?: string;
}

/** Cuts at a blank line where it can, so that Markdown's blocks stay whole. */
function piecesOf(answer: string): Piece[] {
  const pieces: Piece[] = [];
  let fence: string | undefined;
  for (let start = 0; start < answer.length; ) {
    const room = answer.slice(start, start + PIECE_CHARS).replace(/[\ud800-\udbff]$/, '') || answer.slice(start);
    const isLast = start + room.length === answer.length;
    const text = isLast
      ? room
      : room.slice(0, room.lastIndexOf('\n\n') + 1 || room.lastIndexOf('\n') + 1 || room.length);
    pieces.push({ text, fence });
    for (const [line] of text.matchAll(/^ {0,3}(?:```|~~~).{0,40}/gm)) fence = fence ? undefined : line;
    start += text.length;
  }
  return pieces;
}

function rendered({ text, fence }: Piece): Entry {
  const source = fence ? `${fence}\n${text}` : text;
  return {
    weight: 0,
    mentions: (search) => search.isIn(text) || search.isIn(text.replace(/[*_`]/g, '')),
    rows: ({ width }) => markdownRows(source, width),
  };
}

function sectionEntries({ text, answer = '' }: Section, raw: boolean): Entry[] {
  const body = piecesOf(answer).map((piece) => (raw ? lazyEntry(() => quote(piece.text)) : rendered(piece)));
  return [...textEntries(text), ...body];
}

function sideBySide(sections: Entry[][], columns: number): Entry {
  return {
    weight: 0,
    rows(size) {
      const width = Math.floor(size.width / columns) - 1;
      const all = sections.map((entries) => entries.flatMap((entry) => entry.rows({ ...size, width })));
      const height = Math.max(...all.map((rows) => rows.length));
      return Array.from({ length: height }, (_, y): Row => all.flatMap((rows) => [...fit(rows[y] ?? [], width), ' ']));
    },
  };
}

export function columnsFor(sections: Section[], width: number): number {
  const areShort = sections.every(({ text, answer = '' }) => plain(text).length + answer.length <= COLUMN_CHARS);
  return areShort ? Math.max(1, Math.min(sections.length, Math.floor(width / COLUMN_WIDTH))) : 1;
}

export function pageEntries(sections: Section[], columns: number, raw: boolean): Entry[] {
  const all = sections.map((section) => sectionEntries(section, raw));
  const bands = Array.from({ length: Math.ceil(all.length / columns) }, (_, n) =>
    all.slice(n * columns, (n + 1) * columns),
  );
  return bands.flatMap((band, index) => [
    ...(index > 0 ? textEntries([' ']) : []),
    ...(columns > 1 ? [sideBySide(band, columns)] : band.flat()),
  ]);
}
