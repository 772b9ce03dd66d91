import stringWidth from 'string-width';
import { disarm, oneLine, type Span, spanText, type Text } from '../../shared/text.ts';

const CELL_CHARS = 100;

/** Rows under a heading, aligned as a terminal draws them. */
export function columns(heading: string[], rows: Span[][]): Text {
  const cells = [heading.map((title): Span => ['dim', title]), ...rows].map((row) =>
    row.map((span) => {
      const text = disarm(oneLine(spanText(span), CELL_CHARS));
      return { span: typeof span === 'string' ? text : ([span[0], text] satisfies Span), width: stringWidth(text) };
    }),
  );
  const widths = heading.map((_, column) => cells.reduce((most, row) => Math.max(most, row[column]?.width ?? 0), 0));
  return cells.flatMap((row) => {
    const last = row.findLastIndex((cell) => cell.width > 0);
    return row
      .slice(0, last + 1)
      .flatMap(({ span, width }, column) => [
        span,
        column === last ? '\n' : ' '.repeat((widths[column] ?? 0) - width + 2),
      ]);
  });
}
