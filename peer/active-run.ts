import type { Definition } from '../shared/definition.ts';
import { newId } from '../shared/id.ts';
import { MAX_FRAGMENT_CHARS } from '../shared/limits.ts';
import type { TaskFrame, Tokens, ToHub, UsageFrame } from '../shared/protocol.ts';
import type { Job } from './runtimes/runtime.ts';

const OUTPUT_MS = 40;

export interface RunReports {
  send(frame: ToHub): void;
  used(frame: UsageFrame): void;
  streamed(text: string): void;
}

/** The job that a runtime is given, and the peer's hold on it. */
export class ActiveRun implements Job {
  readonly id: string;
  readonly attempt: number;
  readonly from: string;
  readonly text: string;
  hasStarted = false;
  /** Why it was told to stop, if it was. */
  stopped?: 'cancelled' | 'interrupted';
  private readonly controller = new AbortController();
  private fragment = '';
  private timer?: NodeJS.Timeout;

  constructor(
    task: TaskFrame,
    readonly definition: Definition,
    private readonly reports: RunReports,
  ) {
    ({ id: this.id, attempt: this.attempt, from: this.from, text: this.text } = task);
  }

  get signal(): AbortSignal {
    return this.controller.signal;
  }

  started(): void {
    if (!this.hasStarted) this.reports.send({ type: 'started', id: this.id, attempt: this.attempt });
    this.hasStarted = true;
  }

  /** Gathers fragments, and of a flood keeps only the latest, so that output can never crowd out results. */
  output(text: string): void {
    this.fragment = (this.fragment + text).slice(-MAX_FRAGMENT_CHARS);
    this.timer ??= setTimeout(() => this.flushOutput(), OUTPUT_MS);
  }

  used(model: string, tokens: Tokens): void {
    this.reports.used({ type: 'usage', id: this.id, call: newId(), model, tokens });
  }

  stop(why: 'cancelled' | 'interrupted'): void {
    this.stopped ??= why;
    this.controller.abort();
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
