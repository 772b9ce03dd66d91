import type { Store } from '../../audits/store.ts';
import { HUB } from '../../shared/alias.ts';
import { MAX_CONCURRENCY } from '../../shared/limits.ts';
import { costOf, type Models } from '../../shared/model/models.ts';
import type { UsageFrame } from '../../shared/protocol.ts';
import type { Peer } from './presence.ts';

/** Logs each model call once, though a peer repeats its report until the hub has counted it. */
export class Usage {
  readonly onCounted = new Set<(alias: string, task?: string) => void>();
  private readonly latestCalls: { readonly state: Map<string, string[]> };

  constructor(
    private readonly store: Store,
    private readonly models: Models,
  ) {
    this.latestCalls = store.fold({
      name: 'usage-1',
      empty: () => new Map<string, string[]>(),
      apply(calls, event) {
        if (event.type !== 'model.used') return;
        calls.set(event.sender, [...(calls.get(event.sender) ?? []).slice(-2 * MAX_CONCURRENCY), event.call]);
      },
    });
  }

  count(peer: Peer, frame: UsageFrame): void {
    if (!this.latestCalls.state.get(peer.alias)?.includes(frame.call)) this.record(peer.alias, frame);
    peer.connection.send({ type: 'counted', call: frame.call });
  }

  /** `id` is the task that the call was for, if any. */
  record(sender: string, used: Omit<UsageFrame, 'type' | 'id'> & { id?: string }): void {
    const { id: task, call, model, tokens, webSearches } = used;
    const usd = used.usd ?? costOf(this.models, model, tokens, webSearches);
    this.store.emit({ type: 'model.used', sender, recipient: HUB, task, call, model, tokens, usd });
    for (const listener of this.onCounted) listener(sender, task);
  }
}
