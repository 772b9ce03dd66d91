import { usageProblem } from '../../shared/problem.ts';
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
}

export type Decision = 'approved' | 'denied';

/**
 * A part of the hub that has things waiting. Its items are a view of its own fold, and a decision is one of its own
 * events, so no crash can leave an item decided but not acted on, or waiting but not listed.
 */
export interface InboxSource {
  ids(): Iterable<string>;
  item(id: string): InboxItem | undefined;
  decide(id: string, decision: Decision): void;
}

export class Inbox {
  readonly sources: InboxSource[] = [];

  /** Oldest first. */
  items(): InboxItem[] {
    const items = this.sources.flatMap((source) => [...source.ids()].flatMap((id) => source.item(id) ?? []));
    return items.toSorted((a, b) => Date.parse(a.since) - Date.parse(b.since));
  }

  find(typed: string): { item: InboxItem; source: InboxSource } {
    const id = typed.normalize('NFKC').trim().toLowerCase();
    for (const source of this.sources) {
      const item = source.item(id);
      if (item) return { item, source };
    }
    const shown = JSON.stringify(typed.slice(0, 40));
    throw usageProblem(`Nothing with the id ${shown} is waiting. It may be decided already: "inbox" lists what waits.`);
  }

  decide(id: string, decision: Decision): InboxItem {
    const { item, source } = this.find(id);
    source.decide(item.id, decision);
    return item;
  }
}
