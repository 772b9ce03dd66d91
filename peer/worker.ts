import type { Definition } from '../shared/definition.ts';
import type { HubLink } from '../shared/hub-link.ts';
import { MAX_NOTE_CHARS, MAX_TEXT_BYTES, MIB, tooLarge } from '../shared/limits.ts';
import { messageOf } from '../shared/problem.ts';
import type { ResultFrame, Ruling, Run, TaskFrame, Terms, ToHub, UsageFrame } from '../shared/protocol.ts';
import { clip } from '../shared/text.ts';
import { ActiveRun, type RunReports } from './active-run.ts';
import type { Journal } from './journal.ts';
import type { Ending, Runtime } from './runtimes/runtime.ts';

const REMEMBERED_RUNS = 1024;

export interface WorkLog {
  received(task: TaskFrame): void;
  streamed(text: string): void;
  ended(result: ResultFrame): void;
}

/** Runs each attempt at most once, and keeps what came of it until the hub has it. It outlives any connection. */
export class Worker implements RunReports {
  paused = false;
  /** Set while the hub takes this peer for active. */
  private link?: HubLink;
  private readonly running = new Map<string, { run: ActiveRun; over: Promise<void> }>();
  /** Attempts that the hub has recorded, in two generations so that forgetting the older is cheap. */
  private recorded = [new Map<string, number>(), new Map<string, number>()] as const;

  constructor(
    private readonly journal: Journal,
    private readonly runtime: Runtime,
    private readonly log?: WorkLog,
  ) {}

  get isBusy(): boolean {
    return this.running.size > 0;
  }

  holding(): Run[] {
    const noted = [...this.journal.entries.values()].filter((entry) => entry.type !== 'usage');
    const undelivered = [...this.running.values()].flatMap(({ run }) => (run.isDelivered ? [] : run));
    return [...noted, ...undelivered].map(({ id, attempt }) => ({ id, attempt }));
  }

  /** Tells a new connection all that the last one may not have delivered. */
  attach(link: HubLink | undefined): void {
    if (link === this.link) return;
    this.link = link;
    if (!link) return;
    link.beforeSend = () => this.journal.tryFlush();
    for (const { run } of this.running.values()) {
      if (run.isDelivered) this.send({ type: run.hasStarted ? 'started' : 'ack', id: run.id, attempt: run.attempt });
      for (const { frame } of run.requests.values()) this.send(frame);
    }
    for (const entry of this.journal.entries.values())
      if (
        entry.type === 'result' ||
        (entry.type === 'usage' && entry.call !== this.running.get(entry.id)?.run.openCall)
      )
        this.send(entry);
  }

  accept(task: TaskFrame, definition: Definition, terms: Terms): void {
    const { id, attempt } = task;
    const known = this.journal.entries.get(id);
    if (known?.type === 'result') return this.send(known);
    if (this.recorded.some((generation) => attempt <= (generation.get(id) ?? 0))) return;
    if (definition.runtime.kind === 'open')
      return this.running.has(id) ? undefined : this.begin(task, definition, terms);
    this.send({ type: 'ack', id, attempt });
    if (known) return;
    this.journal.put({ type: 'started', id, attempt });
    this.begin(task, definition, terms);
  }

  /** Takes up the resumable runs that an earlier process of this peer left behind. */
  resume(definition: Definition, terms: Terms): void {
    for (const entry of this.journal.entries.values()) {
      if (entry.type !== 'task' || this.running.has(entry.id)) continue;
      this.send({ type: 'ack', id: entry.id, attempt: entry.attempt });
      if (definition.runtime.kind === 'exec')
        this.keep({ type: 'result', id: entry.id, attempt: entry.attempt, outcome: 'interrupted' });
      else this.begin({ ...entry, resumes: true }, definition, terms);
    }
  }

  acknowledge({ id, attempt }: Run): void {
    this.journal.put({ type: 'started', id, attempt });
    this.journal.flush();
    this.send({ type: 'ack', id, attempt });
  }

  keepForRestart(entry: TaskFrame | UsageFrame): void {
    this.journal.put(entry);
    this.journal.tryFlush();
  }

  cancel(id: string): void {
    this.running.get(id)?.run.stop('cancelled');
  }

  rule(ref: string, ruling: Ruling): void {
    for (const { run } of this.running.values()) run.requests.get(ref)?.answer(ruling);
  }

  pause(paused: boolean): void {
    if (paused === this.paused) return;
    this.paused = paused;
    for (const { run } of this.running.values()) for (const listener of run.pauseListeners) listener(paused);
  }

  /** The hub has this result on disk. */
  forget({ id, attempt }: Run): void {
    const entry = this.journal.entries.get(id);
    if (entry?.type !== 'result' || entry.attempt !== attempt) return;
    this.journal.forget(id);
    const [latest] = this.recorded;
    if (latest.set(id, attempt).size > REMEMBERED_RUNS) this.recorded = [new Map<string, number>(), latest];
  }

  async stopAll(): Promise<void> {
    const all = [...this.running.values()];
    for (const { run } of all) run.stop('interrupted');
    await Promise.all(all.map(({ over }) => over));
  }

  send(frame: ToHub): void {
    if (frame.type !== 'output' || (this.link?.backlog ?? 0) < MIB) this.link?.send(frame);
  }

  used(frame: UsageFrame): void {
    this.keep(frame);
  }

  streamed(text: string): void {
    this.log?.streamed(text);
  }

  private begin(task: TaskFrame, definition: Definition, terms: Terms): void {
    this.log?.received(task);
    const run = new ActiveRun(task, definition, terms, this);
    this.running.set(task.id, { run, over: this.carryOut(run) });
  }

  private async carryOut(run: ActiveRun): Promise<void> {
    // Tasks that came in one message share one write.
    await Promise.resolve();
    let ending: Ending = { outcome: 'failed' };
    try {
      this.journal.flush();
      if (!run.stopped) ending = await this.runtime(run);
    } catch (error) {
      ending = { outcome: 'failed', error: messageOf(error) };
    }
    if (ending.result && Buffer.byteLength(ending.result) > MAX_TEXT_BYTES)
      ending = { outcome: 'failed', error: tooLarge('The result') };
    const { id, attempt, stopped } = run;
    const result: ResultFrame =
      stopped && ending.outcome !== 'done'
        ? { type: 'result', id, attempt, outcome: stopped }
        : { type: 'result', id, attempt, ...ending, error: ending.error && clip(ending.error, MAX_NOTE_CHARS) };
    run.flushOutput();
    this.running.delete(id);
    // Nobody has seen it, so with no record here the hub queues it again.
    if (stopped === 'interrupted' && !run.isDelivered) return;
    this.keep(result);
    this.log?.ended(result);
  }

  private keep(frame: ResultFrame | UsageFrame): void {
    this.journal.put(frame);
    if (this.link) this.link.send(frame);
    else this.journal.tryFlush();
  }
}
