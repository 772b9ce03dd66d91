import type { Definition } from '../../shared/definition.ts';
import type { ResultFrame, Tokens } from '../../shared/protocol.ts';

/** One attempt at one task, as a runtime sees it. */
export interface Job {
  readonly id: string;
  readonly from: string;
  readonly text: string;
  readonly definition: Definition;
  /** Aborts on a cancel, or when the peer stops. The runtime returns only once the work has really ended. */
  readonly signal: AbortSignal;
  /** The work has really begun. */
  started(): void;
  /** For whoever is watching. It is not kept. */
  output(text: string): void;
  used(model: string, tokens: Tokens): void;
}

export type Ending = Pick<ResultFrame, 'result' | 'bytes' | 'error'> & { outcome: 'done' | 'failed' };

export type Runtime = (job: Job) => Promise<Ending>;
