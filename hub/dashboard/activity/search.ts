import { literal } from '../../../audits/query.ts';
import { spanText } from '../../../shared/text.ts';
import { plain, type Row } from '../rows.ts';

/** Text to look for, in any letter case. */
export class Search {
  constructor(
    readonly text: string,
    private readonly pattern: RegExp = literal(text),
  ) {}

  /** Finds it only where it is no part of a longer name. */
  static forName(name: string): Search {
    return new Search(name, new RegExp(`(?<![\\w-])${literal(name).source}(?![\\w-])`, 'i'));
  }

  isIn(text: string): boolean {
    return this.pattern.test(text);
  }

  /** Whether a match starts in `row`, even one that wraps into the row below. */
  startsIn(row: Row, below: Row = []): boolean {
    const here = plain(row);
    const rest = plain(below).replace(/^[\s│]+/, '');
    const start = rest.slice(0, this.text.length - 1);
    return this.isIn(here + start) || this.isIn(`${here.trimEnd()} ${start}`);
  }

  highlight(row: Row): Row {
    const matches = [...plain(row).matchAll(new RegExp(this.pattern, 'gi'))];
    if (matches.length === 0) return row;
    const marked = new Set(
      matches.flatMap(({ index, 0: found }) => Array.from({ length: found.length }, (_, n) => index + n)),
    );
    let offset = 0;
    return row.flatMap((span) => {
      const text = spanText(span);
      const pieces: Row = [];
      for (let from = 0, to = 1; to <= text.length; to++) {
        const isMarked = marked.has(offset + from);
        if (to < text.length && marked.has(offset + to) === isMarked) continue;
        const piece = text.slice(from, to);
        pieces.push(isMarked ? ['match', piece] : typeof span === 'string' ? piece : [span[0], piece]);
        from = to;
      }
      offset += text.length;
      return pieces;
    });
  }
}
