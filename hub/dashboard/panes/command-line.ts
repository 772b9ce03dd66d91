import { disarm } from '../../../shared/text.ts';
import type { Line } from '../input/line.ts';
import { type Cell, cellsOf, fit, type Point, type Row, type Size, reach, rowOf, widthOf } from '../rows.ts';

const SIGN = '❯ ';
/** Of a long paste, only this much on either side of the cursor is laid out. */
const WINDOW_CHARS = 1000;

function typedCells(text: string): Cell[] {
  return cellsOf([disarm(text).replaceAll('\n', '⏎').replaceAll('\t', '⇥')]);
}

/** The rows of the line around its cursor, and where the terminal's own cursor belongs, for an IME to write at. */
export function commandLine({ text, cursor }: Line, { width, height }: Size): { rows: Row[]; cursor: Point } {
  if (!text) {
    const rows = [
      fit(
        [
          ['name', SIGN],
          ['dim', 'Type a command, or /help'],
        ],
        width,
      ),
    ];
    return { rows, cursor: { x: SIGN.length, y: 0 } };
  }
  // The window moves in whole steps, so that rows don't reflow with each key.
  const from = Math.max(0, Math.floor(cursor / WINDOW_CHARS) - 1) * WINDOW_CHARS;
  const before = typedCells(text.slice(from, cursor));
  const cells = [...before, ...typedCells(`${text.slice(cursor, cursor + WINDOW_CHARS)} `)];
  const rows: Row[] = [];
  let point: Point = { x: 0, y: 0 };
  for (let start = 0; start < cells.length; ) {
    const full = Math.max(start + 1, reach(cells, start, width - SIGN.length));
    const lineBreak = cells.slice(start, full).findIndex((cell) => cell.text === '⏎');
    const end = lineBreak < 0 ? full : start + lineBreak + 1;
    if (start <= before.length) point = { x: SIGN.length + widthOf(before.slice(start)), y: rows.length };
    rows.push(rowOf(cells.slice(start, end)));
    start = end;
  }
  const top = Math.max(0, point.y - height + 1);
  const sign = (index: number): string => (index > 0 ? '  ' : top > 0 ? '… ' : SIGN);
  return {
    rows: rows.slice(top, top + height).map((row, index): Row => [['name', sign(index)], ...row]),
    cursor: { x: point.x, y: point.y - top },
  };
}
