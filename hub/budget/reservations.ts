import type { Task } from '../mesh/task.ts';
import type { AccountName, Spend } from './ledger.ts';

/** What a call is taken to cost until its usage is in. */
const ESTIMATE = { usd: 0.5, tokens: 100_000 };
/** Some agent programs report only at the end of a long task, and may meanwhile wait on another agent. */
const LASTS_MS = 120_000;

/** Model calls that have a yes and no usage yet. Without them, any number could start together just under a cap. */
export class Reservations {
  private readonly calls = new Map<string, { alias: string; until: number }>();

  add({ id, alias }: Task): void {
    this.calls.set(id, { alias, until: performance.now() + LASTS_MS });
  }

  remove(task: string | undefined): boolean {
    return this.calls.delete(task ?? '');
  }

  /** Drops the old ones, and says whether there were any. */
  lapse(): boolean {
    const old = [...this.calls].filter(([, { until }]) => until < performance.now());
    return old.filter(([task]) => this.remove(task)).length > 0;
  }

  /** An account's spend as it may be once the calls of other tasks are in. */
  foresee(name: AccountName, spend: Spend, asking: Task): Spend {
    const others = [...this.calls].filter(
      ([id, { alias }]) => id !== asking.id && (name === 'day' || name === `agent:${alias}`),
    );
    return {
      ...spend,
      usd: spend.usd + others.length * ESTIMATE.usd,
      tokens: spend.tokens + others.length * ESTIMATE.tokens,
    };
  }
}
