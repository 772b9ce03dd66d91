import { oneLine, quote, type Text } from '../../shared/text.ts';
import type { InboxItem } from './inbox.ts';

export function itemCard({ id, kind, from, what, why, effect, marks, patterns = [] }: InboxItem): Text {
  return [
    ['warn', id],
    ['bold', ` ${kind} from ${from}\n`],
    ...quote(what, marks),
    `  Why: ${oneLine(why, 2000)}\n  If approved: ${oneLine(effect, 2000)}\n`,
    patterns.length > 0 ? `  With --always, also from now on: ${oneLine(patterns.join(', '), Infinity)}\n` : '',
  ];
}
