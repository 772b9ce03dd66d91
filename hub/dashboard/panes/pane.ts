import type { Text } from '../../../shared/text.ts';
import { fit, type Row } from '../rows.ts';

/** The rule that a pane starts with. */
export function title(name: string, detail: Text, width: number): Row {
  return fit([['dim', '─ '], ['bold', name], ' ', ...detail, detail.length > 0 ? ' ' : ''], width, '─');
}
