import { setTimeout as sleep } from 'node:timers/promises';
import type { Home } from '../../../shared/home.ts';
import { markTurn } from '../../../shared/host-files.ts';
import { briefing, cancellation, type Desk, endingOf } from '../../open/desk.ts';
import type { Ending, Job } from '../runtime.ts';
import { type HookEvent, type HookReply, headingOf, isToolEvent, newHeading, unattended } from './hook-event.ts';
import { serveHooks } from './hook-socket.ts';
import { Host } from './host.ts';
import { ToolGate } from './tool-gate.ts';
import { Turn } from './turn.ts';
import wokenTask from './woken-task.md?raw';

const LOOK_MS = 50;
/** Looks, rather than time, so that a laptop that slept is not taken for a Claude Code that does not answer. */
const LOOKS_FOR_RECEIPT = 200;
/** Claude Code writes its transcript in batches. */
const TRANSCRIPT_LAG_MS = 200;

interface Errand {
  job: Job;
  gate: ToolGate;
  /** The first line of the wake message whose receipt is awaited. */
  heading?: string;
  /** Waking has failed, so check_messages may hand the task over. */
  isOffered?: boolean;
  turn?: Turn;
  ending?: Ending;
}

/** Tasks for an open Claude Code: it is woken when idle, and its hooks tell what becomes of each. */
export class ClaudeDesk implements Desk {
  private readonly host: Host;
  private readonly stopHooks: () => void;
  private errand?: Errand;
  private latestPrompt?: HookEvent;
  private isMidTurn = false;
  private closed = false;

  constructor(
    private readonly home: Home,
    pid: number,
    env: NodeJS.ProcessEnv,
    private readonly warnOperator: (text: string) => void,
  ) {
    this.host = new Host(pid, env);
    this.stopHooks = serveHooks(home, pid, (event) => this.hear(event));
  }

  async run(job: Job): Promise<Ending> {
    const errand: Errand = { job, gate: new ToolGate(job, this.home) };
    this.errand = errand;
    try {
      const refusal = await this.handOver(errand);
      const { turn } = errand;
      if (!turn) return { outcome: 'failed', error: refusal };
      await this.until(() => errand.ending !== undefined || turn.isOver(this.host.idleSince()));
      if (!this.closed && !errand.ending) {
        this.finish(errand, turn);
        await sleep(TRANSCRIPT_LAG_MS);
      }
      turn.settleUp();
      // A closed terminal is no Esc, and an answer that came before it still counts.
      return errand.ending ?? { ...turn.ending, byPerson: undefined };
    } finally {
      this.errand = undefined;
    }
  }

  collect(): string[] {
    const { errand } = this;
    if (errand?.turn) return errand.job.stopped ? [cancellation(errand.job.id)] : [];
    if (!errand?.isOffered || errand.job.stopped) return [];
    this.begin(errand);
    return [`Task ${errand.job.id}. ${briefing(wokenTask, errand.job)}`];
  }

  answer(task: string, text: string): string | undefined {
    const { errand } = this;
    if (errand?.job.id !== task || !errand.turn || errand.ending) return undefined;
    errand.turn.answer = endingOf(text);
    return errand.job.stopped
      ? cancellation(task)
      : `That is your answer to task ${task}. It goes back when you end your turn.`;
  }

  close(): void {
    this.closed = true;
    this.stopHooks();
  }

  /** Returns when the task has begun or was stopped, or with the reason why the hub won't let it begin. */
  private async handOver(errand: Errand): Promise<string | undefined> {
    const { job } = errand;
    const isSettled = (): boolean => errand.turn !== undefined || job.stopped !== undefined || this.closed;
    while (!isSettled()) {
      await this.until(() => isSettled() || this.isIdle());
      const ruling = await job.request({ kind: 'model' });
      if (ruling.decision !== 'approved') return ruling.reason;
      if (!this.isIdle()) continue;

      errand.heading = newHeading(job.id);
      let fault = await this.host.wake(`${errand.heading}\n${briefing(wokenTask, job)}`);
      let looks = 0;
      const isAnswered = (): boolean => isSettled() || errand.heading === undefined;
      if (!fault) await this.until(() => isAnswered() || (this.isIdle() && ++looks > LOOKS_FOR_RECEIPT));
      if (isAnswered()) continue;

      fault ??= 'it gave no receipt for the message';
      errand.isOffered = true;
      this.warnOperator(
        `This Claude Code can't be woken: ${fault}. Task ${job.id} waits until you ask it to call check_messages.`,
      );
      await this.until(isAnswered);
    }
    return undefined;
  }

  private async hear(event: HookEvent): Promise<HookReply> {
    const { errand } = this;
    const isPrompt = event.hook_event_name === 'UserPromptSubmit';
    const merges = event.prompt_id === undefined ? this.isMidTurn : event.prompt_id === this.latestPrompt?.prompt_id;
    const heading = headingOf(event);
    if (errand?.turn && !errand.ending && errand.turn.isFollowedBy(event)) this.finish(errand, errand.turn);
    const isReceipt = heading !== undefined && heading === errand?.heading;
    if (isReceipt) errand.heading = undefined;
    const begins = isReceipt && !merges && !errand.job.stopped;
    if (heading && !begins) return unattended(this.home, this.host.pid, event);

    if (isPrompt) this.latestPrompt = event;
    if (!isToolEvent(event)) this.isMidTurn = isPrompt;
    if (begins) this.begin(errand);
    return errand?.turn && !errand.ending ? errand.turn.hear(event) : unattended(this.home, this.host.pid, event);
  }

  private begin(errand: Errand): void {
    const { job, gate } = errand;
    job.delivered();
    markTurn(this.home, this.host.pid, { alias: job.definition.alias, task: job.id });
    job.started();
    errand.heading = undefined;
    errand.turn = new Turn(job, gate, this.latestPrompt);
  }

  private finish(errand: Errand, turn: Turn): void {
    errand.ending = turn.ending;
    this.isMidTurn = false;
    markTurn(this.home, this.host.pid, undefined);
  }

  private isIdle(): boolean {
    const since = this.host.idleSince();
    return since === undefined ? !this.isMidTurn : since < Infinity;
  }

  private async until(condition: () => boolean): Promise<void> {
    while (!this.closed && !condition()) await sleep(LOOK_MS);
  }
}
