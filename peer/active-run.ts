import type { Definition } from '../shared/definition.ts';
import { newId } from '../shared/id.ts';
import { MAX_FRAGMENT_CHARS } from '../shared/limits.ts';
import type {
  Need,
  RequestFrame,
  Ruling,
  Run,
  TaskFrame,
  Terms,
  Tokens,
  ToHub,
  UsageFrame,
} from '../shared/protocol.ts';
import type { Job } from './runtimes/runtime.ts';

const OUTPUT_MS = 40;
const STOPPED: Ruling = { decision: 'denied', reason: 'The task was stopped.' };

export interface RunReports {
  readonly paused: boolean;
  send(frame: ToHub): void;
  used(frame: UsageFrame): void;
  streamed(text: string): void;
  keepForRestart(entry: TaskFrame | UsageFrame): void;
  acknowledge(run: Run): void;
}

/** The job that a runtime is given, and the peer's hold on it. */
export class ActiveRun implements Job {
  readonly id: string;
  readonly attempt: number;
  readonly thread: string;
  readonly resumes: boolean;
  readonly from: string;
  readonly text: string;
  hasStarted = false;
  /** The model call whose usage is not final yet. */
  openCall?: string;
  isDelivered: boolean;
  /** Why it was told to stop, if it was. */
  stopped?: 'cancelled' | 'interrupted';
  readonly requests = new Map<string, { frame: RequestFrame; answer(ruling: Ruling): void }>();
  readonly pauseListeners: ((paused: boolean) => void)[] = [];
  private readonly controller = new AbortController();
  private fragment = '';
  private timer?: NodeJS.Timeout;

  constructor(
    private readonly task: TaskFrame,
    readonly definition: Definition,
    readonly terms: Terms,
    private readonly reports: RunReports,
  ) {
    ({ id: this.id, attempt: this.attempt, from: this.from, text: this.text } = task);
    this.thread = task.thread ?? task.id;
    this.resumes = task.resumes ?? false;
    this.isDelivered = definition.runtime.kind !== 'open';
  }

  get signal(): AbortSignal {
    return this.controller.signal;
  }

  delivered(): void {
    if (!this.isDelivered) this.reports.acknowledge(this);
    this.isDelivered = true;
  }

  started(): void {
    if (!this.hasStarted) this.reports.send({ type: 'started', id: this.id, attempt: this.attempt });
    this.hasStarted = true;
  }

  resumable(): void {
    this.reports.keepForRestart(this.task);
  }

  /** Gathers fragments, and of a flood keeps only the latest, so that output can never crowd out results. */
  output(text: string): void {
    this.fragment = (this.fragment + text).slice(-MAX_FRAGMENT_CHARS);
    this.timer ??= setTimeout(() => this.flushOutput(), OUTPUT_MS);
  }

  request(need: Need): Promise<Ruling> {
    if (this.stopped) return Promise.resolve(STOPPED);
    const frame: RequestFrame = { type: 'request', id: this.id, attempt: this.attempt, ref: newId(), need };
    this.flushOutput();
    this.reports.send(frame);
    return new Promise<Ruling>((answer) => this.requests.set(frame.ref, { frame, answer })).finally(() =>
      this.requests.delete(frame.ref),
    );
  }

  onPause(listener: (paused: boolean) => void): void {
    this.pauseListeners.push(listener);
    if (this.reports.paused) listener(true);
  }

  using(model: string, tokens: Tokens): void {
    this.openCall ??= newId();
    this.reports.keepForRestart({ type: 'usage', id: this.id, call: this.openCall, model, tokens });
  }

  used(model: string, tokens: Tokens, extra?: Pick<UsageFrame, 'usd' | 'webSearches'>): void {
    this.reports.used({ type: 'usage', id: this.id, call: this.openCall ?? newId(), model, tokens, ...extra });
    this.openCall = undefined;
  }

  stop(why: 'cancelled' | 'interrupted'): void {
    this.stopped ??= why;
    this.controller.abort();
    for (const { answer } of this.requests.values()) answer(STOPPED);
  }

  flushOutput(): void {
    const { id, attempt, fragment: text } = this;
    clearTimeout(this.timer);
    this.timer = undefined;
    this.fragment = '';
    if (!text) return;
    this.reports.send({ type: 'output', id, attempt, text });
    this.reports.streamed(text);
  }
}
