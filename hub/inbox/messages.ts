import type { Store } from '../../audits/store.ts';
import { HUB, OPERATOR, UNTRUSTED } from '../../shared/alias.ts';
import { newId } from '../../shared/id.ts';
import { MAX_MESSAGES_WAITING, MAX_NOTE_CHARS, MESSAGES_PER_MINUTE } from '../../shared/limits.ts';
import type { Decision } from '../../shared/protocol.ts';
import type { Finding, Screen } from '../../shared/screening/finding.ts';
import { clip } from '../../shared/text.ts';
import { checkText, redactionNotice } from '../mesh/checkpoint.ts';
import { logName, type Peer, type Presence } from '../mesh/presence.ts';
import { reasons } from './held-tasks.ts';
import { DECIDED, decider, type InboxItem, type InboxSource } from './inbox.ts';

declare module '../../shared/events.ts' {
  interface EventBodies {
    'message.received': { item: string; text: string; findings: Finding[]; redacted?: string[] };
    'message.approved': { item: string };
    'message.denied': { item: string };
    'message.expired': { item: string };
    'message.refused': { reason: string };
  }
}

interface Message {
  id: string;
  from: string;
  since: string;
  text: string;
  findings: Finding[];
}

/** What peers say to the operator unasked. From an orphan or external peer, this is the only way in. */
export class Messages implements InboxSource {
  private readonly unread: { readonly state: Map<string, Message> };
  private minute = { number: 0, total: 0, bySender: new Map<string, number>() };

  constructor(
    private readonly store: Store,
    private readonly presence: Presence,
    private readonly screen: Screen,
  ) {
    this.unread = store.fold({
      name: 'messages-1',
      empty: () => new Map<string, Message>(),
      apply(unread, event) {
        if (event.type === 'message.received') {
          const { item: id, sender: from, time: since, text, findings } = event;
          unread.set(id, { id, from, since, text, findings });
        } else if (event.type.startsWith('message.') && 'item' in event) unread.delete(event.item);
      },
    });
  }

  receive(peer: Peer, said: string): void {
    peer.connection.send({ type: 'notice', ...this.post(logName(peer), said) });
  }

  /** Gives what to tell the sender. */
  post(sender: string, said: string): { posted: boolean; text: string } {
    const refusal = this.objection(sender);
    if (refusal) return { posted: false, text: `Your message was not delivered. ${refusal}` };
    // Cut only after the check, so that no secret is cut in two and so goes unseen.
    const checked = checkText(this.screen, said.slice(0, 2 * MAX_NOTE_CHARS));
    const text = clip(checked.text, MAX_NOTE_CHARS);
    const item = newId();
    this.store.emit({ type: 'message.received', sender, recipient: OPERATOR, item, ...checked, text });
    const cut = text === checked.text ? '' : `, cut to ${MAX_NOTE_CHARS} characters`;
    const secrets = checked.redacted ? ` ${redactionNotice('your message', checked.redacted)}` : '';
    return { posted: true, text: `Your message is in the operator's inbox as ${item}${cut}.${secrets}` };
  }

  waiting(): Message[] {
    return [...this.unread.state.values()];
  }

  item(id: string): InboxItem | undefined {
    const message = this.unread.state.get(id);
    if (!message) return undefined;
    const { from, since, text, findings } = message;
    const untrusted = from.startsWith(UNTRUSTED);
    const source = untrusted
      ? 'Untrusted: it comes from a peer that is not on the team'
      : 'An agent has a message for you';
    const why = findings.length > 0 ? `${source}; ${reasons(findings)}` : source;
    const effect = 'It is marked as read. Nothing is run or passed on.';
    return { id, kind: untrusted ? 'untrusted' : 'message', from, since, what: text, why, effect, marks: findings };
  }

  decide(item: string, decision: Decision): void {
    const recipient = this.unread.state.get(item)?.from ?? '';
    this.store.emit({ type: `message.${decision}`, sender: decider(decision), recipient, item });
    this.presence.tell(recipient, `Your message ${item} ${DECIDED[decision]}.`);
  }

  /** A stranger can take a new alias for each message, so there is also a limit for everybody together. */
  private objection(sender: string): string | undefined {
    const number = Math.floor(this.store.now() / 60_000);
    if (number !== this.minute.number) this.minute = { number, total: 0, bySender: new Map() };
    const { minute } = this;
    if (minute.total >= MESSAGES_PER_MINUTE.all) return 'The hub has had all the messages that it takes in a minute.';
    const sent = (minute.bySender.get(sender) ?? 0) + 1;
    minute.bySender.set(sender, sent);
    const tooMany = sent > MESSAGES_PER_MINUTE.each;
    if (sent <= MESSAGES_PER_MINUTE.each + 1) minute.total++;
    if (!tooMany && this.unread.state.size < MAX_MESSAGES_WAITING) return undefined;
    const reason = tooMany
      ? `A peer may send ${MESSAGES_PER_MINUTE.each} messages a minute.`
      : `${MAX_MESSAGES_WAITING} messages are unread.`;
    if (sent <= MESSAGES_PER_MINUTE.each + 1)
      this.store.emit({ type: 'message.refused', sender: HUB, recipient: sender, reason });
    return reason;
  }
}
