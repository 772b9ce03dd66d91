import type { Definition } from '../../shared/definition.ts';
import type { Need, ResultFrame, Ruling, Terms, Tokens, UsageFrame } from '../../shared/protocol.ts';

/** One attempt at one task, as a runtime sees it. */
export interface Job {
  readonly id: string;
  /** Names the conversation: the task's own id, or for a reply that of the first task. */
  readonly thread: string;
  /** This task was cut off before. A runtime that kept its steps goes on from the last. */
  readonly resumes: boolean;
  readonly from: string;
  readonly text: string;
  readonly definition: Definition;
  readonly terms: Terms;
  /** Aborts on a cancel, or when the peer stops. The runtime returns only once the work has really ended. */
  readonly signal: AbortSignal;
  readonly stopped?: 'cancelled' | 'interrupted';
  /** An open program has really got the task. For every other runtime, the peer says so on arrival. */
  delivered(): void;
  /** The work has really begun. */
  started(): void;
  /** The runtime keeps its steps on disk, so if the peer is killed, its next process takes this job up again. */
  resumable(): void;
  /** For whoever is watching. It is not kept. */
  output(text: string): void;
  /** Asks the hub, and waits as long as it takes, also for the hub to come back. A job that is stopped gets a no. */
  request(need: Need): Promise<Ruling>;
  /** Calls back now if the team is paused, and at each later pause or resumption. */
  onPause(listener: (paused: boolean) => void): void;
  /** What the call under way has used so far. It is reported only if the peer dies before `used`. */
  using(model: string, tokens: Tokens): void;
  used(model: string, tokens: Tokens, extra?: Pick<UsageFrame, 'usd' | 'webSearches'>): void;
}

export type Ending = Pick<ResultFrame, 'result' | 'bytes' | 'error' | 'byPerson'> & {
  outcome: 'done' | 'failed' | 'interrupted';
};

export type Runtime = (job: Job) => Promise<Ending>;
