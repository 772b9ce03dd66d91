import type { Answer, Hold } from '../../shared/events.ts';
import type { Finding } from '../../shared/screening/finding.ts';

const FINAL_STATES = ['done', 'failed', 'cancelled', 'denied', 'expired', 'skipped'] as const;
const FINAL: ReadonlySet<string> = new Set(FINAL_STATES);

export type TaskState =
  'held' | 'queued' | 'delivered' | 'running' | 'stalled' | 'interrupted' | (typeof FINAL_STATES)[number];

export interface Task {
  readonly id: string;
  readonly alias: string;
  readonly from: string;
  readonly text: string;
  /** What it holds in memory: its text, and a held answer. */
  bytes: number;
  readonly broadcast?: string;
  readonly atOnce?: number;
  readonly parent?: string;
  readonly thread?: string;
  readonly redacted?: string[];
  attempt: number;
  state: TaskState;
  /** When it took its present state. */
  since: string;
  /** Why it is stalled, interrupted or cancelled. */
  reason?: string;
  /** Whether its text has passed the screen or had a yes. */
  cleared: boolean;
  /** The epoch of the peer that this attempt was sent to. */
  sentTo?: string;
  acknowledged: boolean;
  /** It was retried after an interruption, so the attempt before may turn out to have survived. */
  mayRejoin: boolean;
  /** What waits for a yes: the task, or, where `outcome` is set, its answer. */
  hold?: Hold & { outcome?: 'done' | 'failed' };
  answer?: Answer;
  /** What the screen found in the answer. Until a yes clears it, the answer is for the operator's eyes alone. */
  flags?: Finding[];
}

/** Something other than its peer that keeps a task from going on. */
export interface Obstacle {
  why: string;
  /** Command lines that help. */
  remedies: string[];
  /** The inbox item that would clear it. */
  item?: string;
  /** It is part of ordinary work, so a command that waits for the task waits this out too. */
  isBrief?: boolean;
}

export function isFinal(task: Task): boolean {
  return FINAL.has(task.state);
}

/** Whether a peer has it, as far as the hub knows. */
export function isInFlight(task: Task): boolean {
  return task.sentTo !== undefined && task.state !== 'held' && task.state !== 'interrupted' && !isFinal(task);
}

/** All that a peer said in an answer, as it is screened and shown. */
export function spoken({ result, error }: Answer): string {
  return result && error ? `${result}\n${error}` : result || error || '';
}
