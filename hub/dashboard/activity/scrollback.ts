import type { Text } from '../../../shared/text.ts';
import { linesOf, plain, type Row, type Size, wrapLine } from '../rows.ts';

/** Something in the scrollback. It is laid out only when it comes into view. */
export interface Entry {
  /** About how many characters it keeps in memory. It does not change. */
  readonly weight: number;
  /** At least one row. */
  rows(size: Size): Row[];
}

interface Position {
  index: number;
  row: number;
}

const MAX_ENTRIES = 2000;
const MAX_WEIGHT = 8_000_000;
const ENTRY_LINES = 50;
const ENTRY_CHARS = 4000;

/** Text in small entries, so that showing part of a long one costs little. */
export function textEntries(text: Text): Entry[] {
  const blocks: { lines: Row[]; weight: number }[] = [];
  for (const line of linesOf(text)) {
    const last = blocks.at(-1);
    const weight = plain(line).length;
    if (last && last.lines.length < ENTRY_LINES && last.weight < ENTRY_CHARS) {
      last.lines.push(line);
      last.weight += weight;
    } else blocks.push({ lines: [line], weight });
  }
  return blocks.map(({ lines, weight }) => ({
    weight,
    rows: ({ width }) => lines.flatMap((line) => wrapLine(line, width)),
  }));
}

/** A bounded list of entries, and the part of it that is in view. */
export class Scrollback {
  private readonly entries: Entry[] = [];
  private weight = 0;
  private size: Size = { width: 80, height: 10 };
  private laidOut = new Map<Entry, Row[]>();
  /** The top row while the operator reads. Without it, the view follows the end. */
  private anchor?: Position;
  /** Replaced entries that stay until the operator stops reading, so that the view does not jump. */
  private readonly stale = new Set<Entry>();

  get isScrolled(): boolean {
    return this.anchor !== undefined;
  }

  add(...entries: Entry[]): void {
    for (const entry of entries) {
      this.entries.push(entry);
      this.weight += entry.weight;
    }
    while (this.entries.length > MAX_ENTRIES || this.weight > MAX_WEIGHT) this.removeAt(0);
  }

  say(text: Text): void {
    this.add(...textEntries(text));
  }

  /** Adds text to be read from its start: if it is taller than the view, the view stays on its first row. */
  present(text: Text): void {
    const entries = textEntries(text);
    this.add(...entries);
    const top = { index: Math.max(0, this.entries.length - entries.length), row: 0 };
    if (!this.anchor) this.scrollTo(top);
  }

  remove(entry: Entry): void {
    const index = this.entries.lastIndexOf(entry);
    if (index < 0) return;
    if (this.anchor) this.stale.add(entry);
    else this.removeAt(index);
  }

  /** Says that an entry's rows have changed. */
  touch(entry: Entry): void {
    this.laidOut.delete(entry);
  }

  follow(): void {
    this.anchor = undefined;
    for (const entry of this.stale) this.remove(entry);
  }

  page(direction: 1 | -1): void {
    this.scrollTo(this.shift(this.anchor ?? this.lastPage(), direction * Math.max(1, this.size.height - 1)));
  }

  view(size: Size): Row[] {
    if (size.width !== this.size.width || size.height !== this.size.height) this.laidOut.clear();
    this.size = size;
    const top = this.anchor ?? this.lastPage();
    const rows: Row[] = [];
    const inView = new Map<Entry, Row[]>();
    for (let { index } = top; rows.length < size.height; index++) {
      const entry = this.entries[index];
      if (!entry) break;
      const all = this.rowsAt(index);
      inView.set(entry, all);
      rows.push(...all.slice(index === top.index ? Math.min(top.row, all.length - 1) : 0));
    }
    this.laidOut = inView;
    if (this.anchor && rows.length < size.height) {
      this.follow();
      return this.view(size);
    }
    return rows.slice(0, size.height);
  }

  private scrollTo(top: Position): void {
    const end = this.lastPage();
    if (top.index < end.index || (top.index === end.index && top.row < end.row)) this.anchor = top;
    else this.follow();
  }

  private lastPage(): Position {
    return this.shift({ index: this.entries.length, row: 0 }, -this.size.height);
  }

  private shift(from: Position, by: number): Position {
    let { index } = from;
    let row = from.row + by;
    while (row < 0 && index > 0) row += this.rowsAt(--index).length;
    while (index < this.entries.length && row >= this.rowsAt(index).length) row -= this.rowsAt(index++).length;
    return { index, row: Math.max(0, row) };
  }

  private rowsAt(index: number): Row[] {
    const entry = this.entries[index];
    if (!entry) return [];
    const rows = this.laidOut.get(entry) ?? entry.rows(this.size);
    this.laidOut.set(entry, rows);
    return rows;
  }

  private removeAt(index: number): void {
    for (const entry of this.entries.splice(index, 1)) {
      this.weight -= entry.weight;
      this.stale.delete(entry);
    }
    if (!this.anchor) return;
    if (index < this.anchor.index) this.anchor.index--;
    else if (index === this.anchor.index) this.anchor.row = 0;
  }
}
