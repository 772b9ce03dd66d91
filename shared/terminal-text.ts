import { paint, QUOTE_BAR, type Text } from './text.ts';

// oxlint-disable-next-line no-control-regex
const CELL = /\x1b\[[\d;]+m|[^]/gu;

/** Never less than a terminal takes, so a row may break early but never overflows. */
function widthAtMost(cell: string, column: number): number {
  if (cell.startsWith('\x1b')) return 0;
  if (cell === '\t') return 8 - (column % 8);
  return cell < '\u1100' || cell === '│' ? 1 : 2;
}

function breakQuoted(line: string, columns: number): string {
  let column = 0;
  return line.replace(CELL, (cell) => {
    column += widthAtMost(cell, column);
    if (column <= columns) return cell;
    column = QUOTE_BAR.length + widthAtMost(cell, QUOTE_BAR.length);
    return `\n${QUOTE_BAR}${cell}`;
  });
}

export function wantsColor(stream: NodeJS.WriteStream): boolean {
  return stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== 'dumb';
}

/** Writes text safely. Quoted lines are broken here: left to the terminal, the rest of one would pass for our own. */
export function show(stream: NodeJS.WriteStream, text: Text): void {
  const painted = paint(text, wantsColor(stream));
  if (!stream.isTTY) return void stream.write(painted);
  const columns = Math.max(20, stream.columns || 80);
  stream.write(painted.replace(/^ {2}│ .*/gm, (line) => breakQuoted(line, columns)));
}
