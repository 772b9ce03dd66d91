import { HUB, OPERATOR } from '../../shared/alias.ts';
import { readId } from '../../shared/id.ts';
import { usageProblem } from '../../shared/problem.ts';
import type { Decision } from '../../shared/protocol.ts';
import type { Range } from '../../shared/text.ts';

/** One thing that waits for the operator. */
export interface InboxItem {
  id: string;
  kind: string;
  from: string;
  since: string;
  /** The exact text that a yes covers. */
  what: string;
  why: string;
  /** What a yes sets in motion. */
  effect: string;
  /** The parts of `what` that caused the hold. */
  marks: Range[];
  /** What `approve --always` would allow from now on. */
  patterns?: string[];
}

/**
 * A part of the hub that has things waiting. Its items are a view of its own fold, and a decision is one of its own
 * events, so no crash can leave an item decided but not acted on, or waiting but not listed.
 */
export interface InboxSource {
  waiting(): { id: string; since: string }[];
  item(id: string): InboxItem | undefined;
  decide(id: string, decision: Decision, always: boolean): void;
}

export class Inbox {
  readonly sources: InboxSource[] = [];

  constructor(
    private readonly now: () => number,
    private readonly expiryMs: number,
  ) {}

  /** Oldest first. */
  items(): InboxItem[] {
    this.expire();
    const items = this.sources.flatMap((source) => source.waiting().flatMap(({ id }) => source.item(id) ?? []));
    return items.toSorted((a, b) => Date.parse(a.since) - Date.parse(b.since));
  }

  expiryOf({ since }: { since: string }): number {
    return Date.parse(since) + this.expiryMs;
  }

  /** Silence is a no. */
  expire(): void {
    for (const source of this.sources) {
      for (const item of source.waiting())
        if (this.expiryOf(item) <= this.now()) source.decide(item.id, 'expired', false);
    }
  }

  find(typed: string): { item: InboxItem; source: InboxSource } {
    const id = readId(typed);
    for (const source of this.sources) {
      const item = source.item(id);
      if (item && this.expiryOf(item) > this.now()) return { item, source };
      if (item) source.decide(id, 'expired', false);
    }
    const shown = JSON.stringify(typed.slice(0, 40));
    throw usageProblem(
      `Nothing with the id ${shown} is waiting. It may be decided or have expired: "inbox" lists what waits.`,
    );
  }

  decide(id: string, decision: Decision, always: boolean = false): InboxItem {
    const { item, source } = this.find(id);
    if (always && !item.patterns?.length)
      throw usageProblem(`${item.id} can be approved only once. Leave --always out.`);
    source.decide(item.id, decision, always);
    return item;
  }
}

/** Who an event about a decision is from. */
export function decider(decision: Decision): string {
  return decision === 'expired' ? HUB : OPERATOR;
}

export const DECIDED: Record<Decision, string> = {
  approved: 'was approved by the operator',
  denied: 'was denied by the operator',
  expired: 'expired with no answer from the operator, which is a no',
};
