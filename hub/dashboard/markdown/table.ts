import { cellsOf, type Row, widthOf } from '../rows.ts';
import { inlineSpans } from './inline.ts';

const GAP = '  ';

function cellsIn(line: string): string[] {
  const bare = line.trim().replace(/^\||(?<!\\)\|$/g, '');
  return bare.split(/(?<!\\)\|/).map((cell) => cell.trim().replaceAll('\t', ' '));
}

/** The lines of the table that starts at `start`, if one does. */
export function tableAt(lines: readonly string[], start: number): string[] | undefined {
  const [head = '', rule = ''] = [lines[start], lines[start + 1]];
  if (!head.includes('|') || !rule.includes('|') || !cellsIn(rule).every((cell) => /^:?-+:?$/.test(cell)))
    return undefined;
  let end = start + 2;
  while (lines[end]?.includes('|')) end++;
  return lines.slice(start, end);
}

/** Aligned columns or, where those are too wide for `width`, a line for each cell under its heading. */
export function tableLines([head = '', rule = '', ...body]: readonly string[], width: number): Row[] {
  const headings = cellsIn(head).map((cell) => inlineSpans(cell, 'bold'));
  const records = body.map((line) => cellsIn(line).map((cell) => inlineSpans(cell)));
  const widths: number[] = [];
  for (const record of [headings, ...records])
    for (const [column, cell] of record.entries())
      widths[column] = Math.max(widths[column] ?? 0, widthOf(cellsOf(cell)));

  if (widths.reduce((sum, each) => sum + each + GAP.length, -GAP.length) > width) {
    const listed = (record: Row[]): Row[] =>
      record.map((cell, column) => [column === 0 ? '• ' : '  ', ...(headings[column] ?? []), ': ', ...cell]);
    const unused = headings.slice(records.reduce((most, record) => Math.max(most, record.length), 0));
    return [...records.flatMap(listed), ...unused];
  }
  const toRight = cellsIn(rule).map((cell) => /^-+:$/.test(cell));
  const aligned = (record: Row[]): Row =>
    record.flatMap((cell, column): Row => {
      const padding = ' '.repeat((widths[column] ?? 0) - widthOf(cellsOf(cell)));
      return [column > 0 ? GAP : '', ...(toRight[column] ? [padding, ...cell] : [...cell, padding])];
    });
  return [aligned(headings), [['dim', widths.map((each) => '─'.repeat(each)).join(GAP)]], ...records.map(aligned)];
}
