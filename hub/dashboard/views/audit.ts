import { localDay, logFile, loggedDays } from '../../../audits/days.ts';
import { describeEvent } from '../../../audits/describe.ts';
import { blocks, linesOf, readBytes, sizeOf } from '../../../audits/lines.ts';
import { readEvent } from '../../../audits/query.ts';
import { clip, type Text } from '../../../shared/text.ts';
import { type Entry, lazyEntry } from '../activity/scrollback.ts';
import { Viewport } from '../activity/viewport.ts';
import type { Dashboard } from '../dashboard.ts';
import type { Binding } from '../input/bindings.ts';
import { title } from '../panes/pane.ts';
import { type Row, remark, type Size } from '../rows.ts';
import { emptyView } from './list.ts';
import { readingState } from './reading.ts';
import type { View } from './view.ts';

const SLICE_BYTES = 16 * 1024;
const FIELD_CHARS = 2000;

/** The lines that start within one slice of the file. */
function linesIn(file: string, slice: number): string[] {
  const [start, end] = [slice * SLICE_BYTES, (slice + 1) * SLICE_BYTES];
  const skipped = slice > 0 ? readBytes(file, start - 1, end - 1).indexOf('\n') : 0;
  if (skipped < 0) return [];
  const lines: string[] = [];
  let position = start + skipped;
  for (const block of blocks(file, position)) {
    const last = block.indexOf('\n', end - 1 - position);
    lines.push(...linesOf(last < 0 ? block : block.subarray(0, last + 1)));
    position += block.length;
    if (last >= 0) break;
  }
  return lines;
}

function describeLine(line: string): Text {
  const event = readEvent(line);
  if (!event) return remark('This line is no event. "/audit verify" checks the log.', 'bad');
  for (const [key, value] of Object.entries(event))
    if (typeof value === 'string') event[key] = clip(value, FIELD_CHARS);
  return describeEvent(event);
}

/** One day of the log. Only the slices in view are read, so a day may be of any size. */
export class AuditView implements View {
  readonly name = 'Audit';
  readonly isDocument = true;
  readonly reader: Viewport = new Viewport(true);
  readonly bindings: Binding[] = [
    {
      keys: ['left', 'h'],
      label: ['←', 'day before'],
      when: () => this.neighbour(-1) !== undefined,
      run: () => this.turn(-1),
    },
    {
      keys: ['right', 'l'],
      label: ['→', 'day after'],
      when: () => this.neighbour(1) !== undefined,
      run: () => this.turn(1),
    },
  ];
  private days: string[] = [];
  /** Without it, the latest day is shown. */
  private chosen?: string;
  private loaded?: { file: string; bytes: number };

  constructor(private readonly dashboard: Dashboard) {}

  private get day(): string | undefined {
    return this.chosen ?? this.days.at(-1);
  }

  rows({ width, height }: Size): Row[] {
    const { home } = this.dashboard.terminal;
    // Midnight must not turn the page of an operator who is reading.
    if (!this.reader.isScrolled) this.days = loggedDays(home);
    const { day, days } = this;
    if (!day)
      return emptyView(this.name, 'The log is empty. Every task, answer and decision will be recorded here.', width);
    this.load(logFile(home, day));
    const rows = this.reader.view({ width, height: height - 1 });
    const place = `${day === localDay(new Date()) ? ' (today)' : ''} · day ${days.indexOf(day) + 1} of ${days.length}`;
    return [title(this.name, [day, ['dim', place], ...readingState(this.reader)], width), ...rows];
  }

  private load(file: string): void {
    const bytes = sizeOf(file);
    if (file === this.loaded?.file && bytes === this.loaded.bytes) return;
    this.loaded = { file, bytes };
    const slice = (_: unknown, index: number): Entry => lazyEntry(() => linesIn(file, index).flatMap(describeLine));
    this.reader.replace(Array.from({ length: Math.ceil(bytes / SLICE_BYTES) }, slice));
  }

  private neighbour(step: 1 | -1): string | undefined {
    return this.days[this.days.indexOf(this.day ?? '') + step];
  }

  private turn(step: 1 | -1): void {
    const day = this.neighbour(step);
    this.chosen = day === this.days.at(-1) ? undefined : day;
    this.reader.startSearch(this.reader.search);
    this.reader.follow();
  }
}
