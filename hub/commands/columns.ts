import stringWidth from 'string-width';
import { disarm, oneLine, type Span, spanText, type Text } from '../../shared/text.ts';

const CELL_CHARS = 200;
const GAP = 2;
/** Narrower columns hold ids, states and numbers, which are no use when cut. */
const NARROWEST_CUT = 12;

function cut(text: string, width: number): string {
  if (stringWidth(text) <= width) return text;
  const kept = Array.from(text).slice(0, width);
  while (stringWidth(kept.join('')) >= width) kept.pop();
  return `${kept.join('')}…`;
}

/** Takes from the widest column until the table fits, or nothing more can be spared. */
function narrowed(natural: number[], room: number): number[] {
  const widths = [...natural];
  for (let over = widths.reduce((sum, width) => sum + width + GAP, -GAP) - room; over > 0; over--) {
    const widest = Math.max(...widths);
    if (widest <= NARROWEST_CUT) break;
    widths[widths.lastIndexOf(widest)] = widest - 1;
  }
  return widths;
}

/** Rows under a heading, aligned as a terminal draws them, and cut to its `width` if there is one. */
export function columns(heading: string[], rows: Span[][], width: number = Infinity): Text {
  const table = [heading.map((title): Span => ['dim', title]), ...rows];
  const texts = table.map((row) => row.map((span) => disarm(oneLine(spanText(span), CELL_CHARS))));
  const natural = heading.map((_, column) =>
    texts.reduce((most, row) => Math.max(most, stringWidth(row[column] ?? '')), 0),
  );
  const widths = narrowed(natural, width);
  return table.flatMap((row, y) => {
    const last = texts[y]?.findLastIndex(Boolean) ?? 0;
    return row.slice(0, last + 1).flatMap((span, x): Text => {
      const room = widths[x] ?? 0;
      const text = cut(texts[y]?.[x] ?? '', room);
      return [
        typeof span === 'string' ? text : [span[0], text],
        x === last ? '\n' : ' '.repeat(room - stringWidth(text) + GAP),
      ];
    });
  });
}
