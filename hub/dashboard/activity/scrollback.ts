import type { Text } from '../../../shared/text.ts';
import { isMatch, linesOf, plain, type Row, type Size, wrap, wrapLine } from '../rows.ts';
import type { Search } from './search.ts';
import { Viewport } from './viewport.ts';

/** Something in the scrollback. It is laid out only when it comes into view. */
export interface Entry {
  /** About how many characters it keeps in memory. It does not change. */
  readonly weight: number;
  /** Whether it has a highlighted part. */
  readonly isMarked?: boolean;
  rows(size: Size): Row[];
  /** Spares a search the layout of an entry that can't match. */
  mentions?(search: Search): boolean;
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
    isMarked: lines.some((line) => line.some(isMatch)),
    mentions: (search) => lines.some((line) => search.isIn(plain(line))),
    rows: ({ width }) => lines.flatMap((line) => wrapLine(line, width)),
  }));
}

/** Text that is made only when it is looked at. */
export function lazyEntry(text: () => Text): Entry {
  return { weight: 0, rows: ({ width }) => wrap(text(), width), mentions: (search) => search.isIn(plain(text())) };
}

/** A bounded list of entries, and the part of it that is in view. */
export class Scrollback extends Viewport {
  private weight = 0;
  /** Replaced entries that stay until the operator stops reading, so that the view does not jump. */
  private readonly stale = new Set<Entry>();

  constructor() {
    super(true);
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

  /** Shows only some entries, or all of them again. */
  filter(keeps?: (entry: Entry) => boolean): void {
    this.keeps = keeps;
    this.replace(this.entries);
    this.follow();
  }

  override follow(): void {
    super.follow();
    for (const entry of this.stale) this.remove(entry);
  }

  private removeAt(index: number): void {
    for (const entry of this.entries.splice(index, 1)) {
      this.weight -= entry.weight;
      this.stale.delete(entry);
    }
    for (const position of [this.anchor, this.found]) {
      if (position && index < position.index) position.index--;
      else if (index === position?.index) position.row = 0;
    }
  }
}
