import { oneLine, QUOTE_BAR, type Text } from '../../../shared/text.ts';
import type { Item } from '../hub-watch.ts';
import { fit, type Row, type Size } from '../rows.ts';
import { title } from './pane.ts';

const ROWS_PER_ITEM = 2;

function itemRows({ id, kind, from, what, why }: Item, width: number): Row[] {
  return [
    fit([' ', ['warn', id], ['bold', ` ${kind}`], ` from ${from}: ${oneLine(why, width)}`], width),
    fit([QUOTE_BAR, oneLine(what, width)], width),
  ];
}

/** The oldest items. An empty inbox takes no room. */
export function inboxPane(items: readonly Item[], { width, height }: Size): Row[] {
  if (items.length === 0) return [];
  const shown = items.slice(0, Math.max(1, Math.floor((height - 1) / ROWS_PER_ITEM)));
  const hidden = items.length - shown.length;
  const detail: Text = [
    ['warn', hidden > 0 ? `${hidden} more · ` : ''],
    ['dim', 'Shift-Tab to read and decide'],
  ];
  return [title('Inbox', detail, width), ...shown.flatMap((item) => itemRows(item, width))];
}
