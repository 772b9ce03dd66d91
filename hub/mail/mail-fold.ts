import { HUB } from '../../shared/alias.ts';
import type { AuditEvent } from '../../shared/events.ts';
import type { Finding } from '../../shared/screening/finding.ts';
import { DECIDED } from '../inbox/inbox.ts';

declare module '../../shared/events.ts' {
  interface EventBodies {
    'mail.sent': { item: string; text: string; redacted?: string[] };
    'mail.held': { item: string; text: string; redacted?: string[]; findings: Finding[] };
    'mail.approved': { item: string };
    'mail.denied': { item: string };
    'mail.expired': { item: string };
    'mail.read': { items: string[] };
    'summary.set': { text: string; redacted?: string[] };
    'summary.refused': { text: string; redacted?: string[]; findings: Finding[] };
  }
}

export interface Letter {
  id: string;
  from: string;
  to: string;
  since: string;
  text: string;
  /** Set while it waits for a yes. */
  findings?: Finding[];
}

export interface MailState {
  /** Held or unread, oldest first. */
  letters: Map<string, Letter>;
  summaries: Map<string, string>;
  /** How many messages two agents have exchanged since the operator last said yes to one. */
  exchanges: Map<string, number>;
  /** Agents that have written to a teammate or set a summary, and so have shown that they have the tools. */
  writers: Set<string>;
}

export function pairOf(a: string, b: string): string {
  return [a, b].toSorted().join(' ');
}

function forget({ letters, summaries, writers }: MailState, alias: string): void {
  for (const { id, from, to, findings } of letters.values())
    if (to === alias || (findings && from === alias)) letters.delete(id);
  summaries.delete(alias);
  writers.delete(alias);
}

function decide({ letters, exchanges }: MailState, id: string, decision: keyof typeof DECIDED, since: string): void {
  const letter = letters.get(id);
  if (!letter) return;
  const { from, to } = letter;
  if (decision === 'approved') {
    letter.findings = undefined;
    exchanges.delete(pairOf(from, to));
  } else {
    const text = `Your message ${id} for ${to} ${DECIDED[decision]}. It was not delivered.`;
    letters.set(id, { id, from: HUB, to: from, since, text });
  }
}

function apply(state: MailState, event: AuditEvent): void {
  const { sender: from, recipient: to, time: since } = event;
  switch (event.type) {
    case 'mail.sent':
    case 'mail.held': {
      const findings = event.type === 'mail.held' ? event.findings : undefined;
      state.letters.set(event.item, { id: event.item, from, to, since, text: event.text, findings });
      state.exchanges.set(pairOf(from, to), (state.exchanges.get(pairOf(from, to)) ?? 0) + 1);
      return void state.writers.add(from);
    }
    case 'mail.approved':
      return decide(state, event.item, 'approved', since);
    case 'mail.denied':
      return decide(state, event.item, 'denied', since);
    case 'mail.expired':
      return decide(state, event.item, 'expired', since);
    case 'mail.read':
      return event.items.forEach((id) => state.letters.delete(id));
    case 'summary.set':
      state.summaries.set(from, event.text);
      return void state.writers.add(from);
    case 'agent.removed':
      return forget(state, to);
    default:
  }
}

export const mailFold = {
  name: 'mail-1',
  empty: (): MailState => ({ letters: new Map(), summaries: new Map(), exchanges: new Map(), writers: new Set() }),
  apply,
};
