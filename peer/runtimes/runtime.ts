import type { Definition } from '../../shared/definition.ts';
import type { Need, ResultFrame, Ruling, Terms, Tokens } from '../../shared/protocol.ts';

/** One attempt at one task, as a runtime sees it. */
export interface Job {
  readonly id: string;
  readonly from: string;
  readonly text: string;
  readonly definition: Definition;
  readonly terms: Terms;
  /** Aborts on a cancel, or when the peer stops. The runtime returns only once the work has really ended. */
  readonly signal: AbortSignal;
  /** The work has really begun. */
  started(): void;
  /** For whoever is watching. It is not kept. */
  output(text: string): void;
  /** Asks the hub, and waits as long as it takes, also for the hub to come back. A job that is stopped gets a no. */
  request(need: Need): Promise<Ruling>;
  /** Calls back now if the team is paused, and at each later pause or resumption. */
  onPause(listener: (paused: boolean) => void): void;
  used(model: string, tokens: Tokens): void;
}

export type Ending = Pick<ResultFrame, 'result' | 'bytes' | 'error'> & { outcome: 'done' | 'failed' };

export type Runtime = (job: Job) => Promise<Ending>;
