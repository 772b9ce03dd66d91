import { aliasKey, UNTRUSTED } from '../shared/alias.ts';
import type { Home } from '../shared/home.ts';
import { type LoggedEvent, loggedEventSchema } from '../shared/frames/from-hub.ts';
import { logFile, loggedDays } from './days.ts';
import { blocks, linesOf, linesWith } from './lines.ts';

export interface Filter {
  peer?: string;
  task?: string;
  grep?: string;
}

export interface Match {
  line: string;
  event: LoggedEvent;
}

/** Reads a line that nothing has vouched for. */
export function readEvent(line: string): LoggedEvent | undefined {
  try {
    return loggedEventSchema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

function mentions(value: unknown, pattern: RegExp): boolean {
  if (typeof value === 'string') return pattern.test(value);
  if (typeof value !== 'object' || value === null) return false;
  return Object.entries(value).some(([key, inner]) => key !== 'hash' && mentions(inner, pattern));
}

export function literal(text: string): RegExp {
  return new RegExp(text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'i');
}

/** Reads the log from a place that moves on, so that each `read` gives only what is new. */
export class LogQuery {
  /** How many lines were not events. */
  unreadable = 0;
  /** The senders and recipients that a filter by peer has met. */
  readonly names = new Set<string>();
  private readonly offsets = new Map<string, number>();
  private readonly roughTests: ((line: string) => boolean)[] = [];
  private readonly tests: ((event: LoggedEvent) => boolean)[] = [];

  constructor(
    private readonly home: Home,
    private readonly coversDay: (day: string) => boolean,
    private readonly filter: Filter,
  ) {
    const { peer, task, grep } = filter;
    if (peer !== undefined) {
      const key = aliasKey(peer);
      const spellings = new Set<string>();
      const isPeer = (name = ''): boolean => {
        if (!this.names.has(name) && aliasKey(name.replace(UNTRUSTED, '')) === key) spellings.add(name);
        this.names.add(name);
        return spellings.has(name);
      };
      this.roughTests.push((line) => {
        const [, sender, recipient] = /"sender":"([^"]*)","recipient":"([^"]*)"/.exec(line) ?? [];
        return isPeer(sender) || isPeer(recipient);
      });
    }
    if (task !== undefined) {
      this.tests.push((event) => event.task === task || event.broadcast === task || event.item === task);
    }
    if (grep !== undefined) {
      const [escaped, plain] = [literal(JSON.stringify(grep).slice(1, -1)), literal(grep)];
      this.roughTests.push((line) => escaped.test(line));
      this.tests.push((event) => mentions(event, plain));
    }
  }

  /** Matches in batches, in constant memory. */
  *read(): Generator<Match[]> {
    for (const day of loggedDays(this.home).filter(this.coversDay)) {
      for (const block of blocks(logFile(this.home, day), this.offsets.get(day))) {
        this.offsets.set(day, (this.offsets.get(day) ?? 0) + block.length);
        const matches: Match[] = [];
        for (const line of this.filter.task ? linesWith(block, this.filter.task) : linesOf(block)) {
          if (!this.roughTests.every((test) => test(line))) continue;
          const event = readEvent(line);
          if (!event) this.unreadable++;
          else if (this.tests.every((test) => test(event))) matches.push({ line, event });
        }
        if (matches.length > 0) yield matches;
      }
    }
  }
}
