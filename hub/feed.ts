import { latestEvents } from '../audits/history.ts';
import type { Store } from '../audits/store.ts';
import type { AuditEvent } from '../shared/events.ts';
import { MIB } from '../shared/limits.ts';
import type { LoggedEvent } from '../shared/protocol.ts';
import { clip } from '../shared/text.ts';
import type { Connection } from './mesh/connection.ts';

const PAST_EVENTS = 400;
const BATCH_MS = 25;
const BATCH_EVENTS = 1000;
const FIELD_CHARS = 8000;

/** An event for a screen. Whole texts are a `task` command away. */
function abridge(event: AuditEvent | LoggedEvent): LoggedEvent {
  const short: LoggedEvent = { ...event, bytes: undefined };
  for (const [key, value] of Object.entries(short)) {
    if (typeof value !== 'string' || value.length <= FIELD_CHARS) continue;
    short[key] = clip(value, FIELD_CHARS);
    short.abridged = true;
  }
  return short;
}

/** Events and streaming output for dashboards. One that can't keep up misses some, and is told; it slows nobody. */
export class Feed {
  /** Each watcher, and how many events it has missed. */
  private readonly watchers = new Map<Connection, number>();
  private pending: AuditEvent[] = [];
  private timer?: NodeJS.Timeout;

  constructor(private readonly store: Store) {
    store.onSynced.add((events) => {
      if (this.watchers.size === 0) return;
      for (const event of events) this.pending.push(event);
      this.timer ??= setTimeout(() => this.flush(), BATCH_MS).unref();
    });
  }

  add(connection: Connection, only?: string[]): void {
    if (only) return this.addNarrow(connection, new Set(only));
    this.store.sync();
    this.flush();
    if (connection.ended || this.watchers.has(connection)) return;
    const events = latestEvents(this.store.home, PAST_EVENTS).map(abridge);
    connection.send({ type: 'events', events, skipped: 0, past: true });
    this.watchers.set(connection, 0);
    connection.onEnd.add(() => this.watchers.delete(connection));
  }

  output(id: string, alias: string, text: string): void {
    for (const watcher of this.watchers.keys()) {
      if (watcher.backlog < MIB) watcher.send({ type: 'output', id, alias, text });
    }
  }

  /** For a program that acts on a few kinds of event, and so may miss none of them. */
  private addNarrow(connection: Connection, types: Set<string>): void {
    const relay = (batch: readonly AuditEvent[]): void => {
      const events = batch.filter((event) => types.has(event.type)).map(abridge);
      if (events.length > 0) connection.send({ type: 'events', events, skipped: 0, past: false });
    };
    this.store.onSynced.add(relay);
    connection.onEnd.add(() => this.store.onSynced.delete(relay));
  }

  private flush(): void {
    const { pending } = this;
    clearTimeout(this.timer);
    this.timer = undefined;
    this.pending = [];
    if (pending.length === 0) return;
    const events = pending.slice(-BATCH_EVENTS).map(abridge);
    for (const [watcher, missed] of this.watchers) {
      const keepsUp = watcher.backlog < 16 * MIB;
      if (keepsUp)
        watcher.send({ type: 'events', events, skipped: missed + pending.length - events.length, past: false });
      this.watchers.set(watcher, keepsUp ? 0 : missed + pending.length);
    }
  }
}
