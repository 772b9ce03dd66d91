import { setImmediate as nextTurn } from 'node:timers/promises';
import { isMatch, type Row, type Size } from '../rows.ts';
import type { Entry } from './scrollback.ts';
import type { Search } from './search.ts';

export interface Position {
  index: number;
  row: number;
}

/** A search lets keys and events in this often. */
const SLICE_MS = 8;
const ROWS_ABOVE_MATCH = 2;

function isBefore(a: Position, b: Position): boolean {
  return a.index < b.index || (a.index === b.index && a.row < b.row);
}

/** The part of a list of entries that is in view. Only that part is laid out, so the list may be of any length. */
export class Viewport {
  search?: Search;
  protected entries: Entry[] = [];
  protected size: Size = { width: 80, height: 10 };
  /** The top row while the operator reads. Without it, the view follows the end. */
  protected anchor?: Position;
  protected found?: Position;
  protected keeps?: (entry: Entry) => boolean;
  private laidOut = new Map<Entry, Row[]>();
  private seeking?: object;

  /** A log opens at its end and follows it. Any other text opens at its start. */
  constructor(readonly isLog: boolean = false) {
    if (!isLog) this.toStart();
  }

  get isScrolled(): boolean {
    return this.anchor !== undefined;
  }

  get hasAbove(): boolean {
    return isBefore({ index: 0, row: 0 }, this.top);
  }

  get hasBelow(): boolean {
    return isBefore(this.top, this.lastPage());
  }

  /** About how far down the view is, in percent. */
  get progress(): number {
    if (!this.hasBelow) return 100;
    const { index, row } = this.shift(this.top, this.size.height);
    return Math.min(99, Math.floor((100 * (index + row / (this.rowsAt(index).length || 1))) / this.entries.length));
  }

  private get top(): Position {
    return this.anchor ?? this.lastPage();
  }

  /** Shows other entries from the same position. */
  replace(entries: Entry[]): void {
    this.entries = entries;
    this.laidOut.clear();
  }

  /** Says that an entry's rows have changed. */
  touch(entry: Entry): void {
    this.laidOut.delete(entry);
  }

  follow(): void {
    this.anchor = this.isLog ? undefined : this.lastPage();
  }

  toStart(): void {
    this.anchor = { index: 0, row: 0 };
    this.found = undefined;
  }

  scroll(rows: number): void {
    this.found = undefined;
    this.seeking = undefined;
    this.scrollTo(this.shift(this.top, rows));
  }

  page(direction: 1 | -1): void {
    this.scroll(direction * Math.max(1, this.size.height - 1));
  }

  /** Brings the first highlighted row into view. */
  toMark(size: Size): void {
    this.resize(size);
    const index = this.entries.findIndex((entry) => entry.isMarked);
    const mark = { index, row: this.rowsAt(index).findIndex((row) => row.some(isMatch)) };
    if (index >= 0 && !isBefore(mark, this.shift(this.top, size.height))) this.reveal(mark);
  }

  startSearch(search: Search | undefined): void {
    this.search = search;
    this.found = undefined;
    this.seeking = undefined;
  }

  /** Goes to the next match down (1) or up (-1). False means that there is none. */
  async seek(direction: 1 | -1): Promise<boolean> {
    const { search } = this;
    const turn = {};
    this.seeking = turn;
    const from =
      this.found ?? (direction > 0 ? { ...this.top, row: this.top.row - 1 } : this.shift(this.top, this.size.height));
    let pause = performance.now() + SLICE_MS;
    for (let { index } = from; search && index >= 0 && index <= this.entries.length; index += direction) {
      const entry = this.entries[index];
      const rows = entry && this.isKept(entry) && (entry.mentions?.(search) ?? true) ? entry.rows(this.size) : [];
      const hits = rows.flatMap((row, y) => (search.startsIn(row, rows[y + 1]) ? [{ index, row: y }] : []));
      const hit = direction > 0 ? hits.find((at) => isBefore(from, at)) : hits.findLast((at) => isBefore(at, from));
      if (hit) {
        this.found = hit;
        this.reveal(hit);
        return true;
      }
      if (performance.now() < pause) continue;
      await nextTurn();
      if (this.seeking !== turn) return true;
      pause = performance.now() + SLICE_MS;
    }
    return false;
  }

  view(size: Size): Row[] {
    this.resize(size);
    const { top, search } = this;
    const rows: Row[] = [];
    const inView = new Map<Entry, Row[]>();
    for (let { index } = top; rows.length < size.height; index++) {
      const entry = this.entries[index];
      if (!entry) break;
      const all = this.rowsAt(index);
      inView.set(entry, all);
      const start = index === top.index ? Math.min(top.row, all.length - 1) : 0;
      rows.push(...all.slice(start, start + size.height));
    }
    this.laidOut = inView;
    if (rows.length < size.height && this.anchor && (this.isLog || this.hasAbove)) {
      this.follow();
      return this.view(size);
    }
    return rows.slice(0, size.height).map((row) => search?.highlight(row) ?? row);
  }

  protected scrollTo(top: Position): void {
    if (isBefore(top, this.lastPage())) this.anchor = top;
    else this.follow();
  }

  private reveal(position: Position): void {
    const top = this.shift(position, -ROWS_ABOVE_MATCH);
    const end = this.lastPage();
    this.anchor = isBefore(top, end) ? top : end;
  }

  private resize(size: Size): void {
    if (size.width !== this.size.width || size.height !== this.size.height) this.laidOut.clear();
    this.size = size;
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

  private isKept(entry: Entry): boolean {
    return this.keeps?.(entry) ?? true;
  }

  private rowsAt(index: number): Row[] {
    const entry = this.entries[index];
    if (!entry || !this.isKept(entry)) return [];
    const rows = this.laidOut.get(entry) ?? entry.rows(this.size);
    this.laidOut.set(entry, rows);
    return rows;
  }
}
