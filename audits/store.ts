import { deserialize, serialize } from 'node:v8';
import type { AuditEvent, Draft } from '../shared/events.ts';
import type { Home } from '../shared/home.ts';
import { HUB, OPERATOR } from '../shared/alias.ts';
import { MIB } from '../shared/limits.ts';
import { messageOf, Problem } from '../shared/problem.ts';
import { VERSION } from '../shared/version.ts';
import { LOG_FORMAT, parseEvent } from './chain.ts';
import { localDay } from './days.ts';
import { replay } from './replay.ts';
import { readSnapshot, writeSnapshot } from './snapshot.ts';
import { LogChanged, LogWriter } from './writer.ts';

const SNAPSHOT_EVERY_BYTES = 8 * MIB;
const SPARE_BYTES = 64 * 1024;

export interface Fold<State> {
  /** Change it with the shape of the state, so that older snapshots are passed over. */
  name: string;
  empty(): State;
  apply(state: State, event: AuditEvent): void;
}

interface BoundFold {
  name: string;
  apply(event: AuditEvent): void;
  save(): Uint8Array;
  load(saved?: Uint8Array): void;
}

/**
 * The log as the hub's only store. `emit` changes the state at once; the events of one turn then share one write and
 * one sync, and only after that may anything leave the hub (`afterSync`). If the write fails, the state is rebuilt
 * from the log, and so forgets the whole turn.
 */
export class Store {
  /** Hears each batch once it is on disk. */
  readonly onSynced = new Set<(events: readonly AuditEvent[]) => void>();
  /** Hears that a turn was forgotten. */
  readonly onFault = new Set<(fault: Problem) => void>();
  /** Set while the log can't be written. */
  fault?: Problem;
  private readonly folds: BoundFold[] = [];
  private writer?: LogWriter;
  private batch: AuditEvent[] = [];
  private waiting: ((synced: boolean) => void)[] = [];
  private scheduled = false;
  private bytesSinceSnapshot = 0;
  private snapshotBytes = 0;
  private roomNeeded = 0;
  private clock = { ms: 0, time: '', day: '' };

  constructor(
    readonly home: Home,
    readonly now: () => number = Date.now,
  ) {}

  /** Adds a fold. Read `state` afresh at each use: it is replaced when the log is read again. */
  fold<State>(fold: Fold<State>): { readonly state: State } {
    const held = { state: fold.empty() };
    const thaw: (saved: Uint8Array) => State = deserialize;
    this.folds.push({
      name: fold.name,
      apply: (event) => fold.apply(held.state, event),
      save: () => serialize(held.state),
      load: (saved) => (held.state = saved ? thaw(saved) : fold.empty()),
    });
    return held;
  }

  /** Reads the log, after every fold has been added. Returns notices for the operator. */
  open(): string[] {
    const aside = this.load();
    if (!aside) return [];
    const reason = `The log's last line was torn by a crash. It was set aside in ${aside}.`;
    this.emit({ type: 'log.torn', sender: HUB, recipient: OPERATOR, reason });
    return [reason];
  }

  get today(): string {
    return this.tick().day;
  }

  emit(draft: Draft): void {
    if (this.fault) return;
    const { type, sender, recipient } = draft;
    const event: AuditEvent = Object.assign({ time: this.tick().time, type, sender, recipient }, draft);
    for (const fold of this.folds) fold.apply(event);
    this.batch.push(event);
    this.schedule();
  }

  /** Calls back at the end of this turn, saying whether all that was emitted until then is on disk. */
  afterSync(callback: (synced: boolean) => void): void {
    this.waiting.push(callback);
    this.schedule();
  }

  /** Ends a fault, if there is room by now for what failed. */
  recover(): void {
    if (!this.fault) return;
    try {
      this.writer?.probe(this.roomNeeded, this.today);
    } catch (error) {
      if (error instanceof LogChanged) this.load();
      return;
    }
    this.fault = undefined;
    this.emit({ type: 'log.resumed', sender: HUB, recipient: OPERATOR, reason: 'The log can be written again.' });
  }

  /** Throws while the log can't be written. Call it before taking on work. */
  assertWritable(): void {
    this.recover();
    if (this.fault) throw this.fault;
  }

  /** Syncs now, for a change outside the log that must not get ahead of its events. */
  commit(): void {
    this.sync();
    if (this.fault) throw this.fault;
  }

  sync(): void {
    const { batch, waiting } = this;
    this.batch = [];
    this.waiting = [];
    this.scheduled = false;
    const fault = batch.length > 0 ? this.write(batch) : undefined;
    for (const callback of waiting) callback(!fault);
    if (fault) for (const listener of this.onFault) listener(fault);
    else if (batch.length > 0) for (const listener of this.onSynced) listener(batch);
  }

  close(): void {
    this.sync();
    if (this.bytesSinceSnapshot > MIB / 4) this.snapshot();
    this.writer?.close();
    this.writer = undefined;
  }

  private write(batch: AuditEvent[]): Problem | undefined {
    const lines = batch.map((event) => JSON.stringify(event));
    try {
      this.bytesSinceSnapshot += this.writer?.append(lines, this.today) ?? 0;
    } catch (error) {
      this.roomNeeded = lines.reduce((sum, line) => sum + Buffer.byteLength(line), SPARE_BYTES);
      this.fault = new Problem(
        `The audit log can't be written (${messageOf(error)}), so the hub takes no new work. ` +
          `It carries on by itself once it can write in ${this.home.audits}.`,
      );
      this.load();
      return this.fault;
    }
    // Never more often than its own size in new events, so that a long queue isn't written again and again.
    if (this.bytesSinceSnapshot > Math.max(SNAPSHOT_EVERY_BYTES, this.snapshotBytes)) this.snapshot();
    return undefined;
  }

  /** Returns the file that a torn last line was moved to, if there was one. */
  private load(): string | undefined {
    const snapshot = readSnapshot(this.home, this.signature);
    this.folds.forEach((fold, index) => fold.load(snapshot?.states[index]));
    this.bytesSinceSnapshot = 0;
    const fold = (line: string): void => {
      const event = parseEvent(line);
      if (event.type === 'hub.started' && event.format > LOG_FORMAT) {
        throw new Problem(
          `The log in ${this.home.audits} was written by Peerdeck ${event.version}. Upgrade to open it.`,
        );
      }
      for (const each of this.folds) each.apply(event);
      this.bytesSinceSnapshot += line.length;
    };
    const { end, extents, torn } = replay(this.home, fold, snapshot?.position);
    this.writer?.close();
    this.writer = new LogWriter(this.home, { end, extents });
    return torn ? (this.writer.mendLastLine(this.today, new Date(this.now())) ?? this.load()) : undefined;
  }

  private snapshot(): void {
    if (!this.writer) return;
    const states = this.folds.map((fold) => fold.save());
    this.bytesSinceSnapshot = 0;
    this.snapshotBytes = states.reduce((sum, state) => sum + state.length, 0);
    try {
      writeSnapshot(this.home, { writer: this.signature, position: this.writer.position, states });
    } catch {
      // With no room for a snapshot, the next start reads more of the log and loses nothing.
    }
  }

  private get signature(): string {
    return [VERSION, ...this.folds.map((fold) => fold.name)].join(' ');
  }

  private tick(): { time: string; day: string } {
    const ms = this.now();
    if (ms !== this.clock.ms) this.clock = { ms, time: new Date(ms).toISOString(), day: localDay(new Date(ms)) };
    return this.clock;
  }

  private schedule(): void {
    if (this.scheduled) return;
    this.scheduled = true;
    setImmediate(() => this.sync());
  }
}
