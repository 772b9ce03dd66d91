import { HUB, OPERATOR } from '../../shared/alias.ts';
import type { Definition } from '../../shared/definition.ts';
import { newId } from '../../shared/id.ts';
import { MAX_NOTE_CHARS } from '../../shared/limits.ts';
import { Problem, usageProblem } from '../../shared/problem.ts';
import type { Decision } from '../../shared/protocol.ts';
import type { Finding } from '../../shared/screening/finding.ts';
import type { Hub } from '../hub.ts';
import { reasons } from '../inbox/held-tasks.ts';
import { decider, type InboxItem, type InboxSource } from '../inbox/inbox.ts';
import { checkText } from '../mesh/checkpoint.ts';
import { type Letter, type MailState, mailFold, pairOf } from './mail-fold.ts';

const WRITES_PER_MINUTE = 30;
const MOST_UNREAD = 100;
const MOST_HELD = 5;
const LONGEST_EXCHANGE = 20;
const MAX_SUMMARY_CHARS = 500;

const LONG_EXCHANGE: Finding = {
  rule: 'long-exchange',
  reason: `These two agents have exchanged ${LONGEST_EXCHANGE} messages since the operator last allowed one`,
  start: 0,
  end: 0,
};

/** What agents say to each other outside tasks. A message starts no work: it waits until its reader asks. */
export class Mail implements InboxSource {
  private readonly fold: { readonly state: MailState };
  private readonly recentWrites = new Map<string, number[]>();

  constructor(private readonly hub: Hub) {
    this.fold = hub.store.fold(mailFold);
    hub.inbox.sources.push(this);
  }

  canRead({ alias, runtime }: Definition): boolean {
    return runtime.kind === 'open' || this.fold.state.writers.has(alias);
  }

  summaryOf(alias: string): string | undefined {
    return this.fold.state.summaries.get(alias);
  }

  unread(alias: string): Letter[] {
    return [...this.fold.state.letters.values()].filter(({ to, findings }) => to === alias && !findings);
  }

  send(sender: string, reader: Definition, said: string): { id: string; findings: Finding[]; redacted?: string[] } {
    const recipient = reader.alias;
    if (recipient === sender) throw usageProblem(`"${sender}" is you. Name a teammate, or "operator".`);
    if (!this.canRead(reader))
      throw new Problem(
        `Not sent: ${recipient} takes tasks, but does not read messages. Delegate to it, or ask the operator to.`,
      );
    if (said.length > MAX_NOTE_CHARS)
      throw usageProblem(
        `Not sent: a message has at most ${MAX_NOTE_CHARS} characters. Put it in a file and send the path.`,
      );
    if (this.unread(recipient).length >= MOST_UNREAD)
      throw new Problem(`Not sent: ${recipient} has ${MOST_UNREAD} messages unread.`);
    this.pace(sender);

    const { text, redacted, findings } = checkText(this.hub.screen, said);
    const exchanged = this.fold.state.exchanges.get(pairOf(sender, recipient)) ?? 0;
    if (sender !== OPERATOR && exchanged >= LONGEST_EXCHANGE) findings.push(LONG_EXCHANGE);
    const letter = { sender, recipient, item: newId(), text, redacted };
    if (findings.length === 0) this.hub.store.emit({ type: 'mail.sent', ...letter });
    else if (this.waiting().filter(({ from }) => from === sender).length >= MOST_HELD)
      throw new Problem(`Not sent: it would be held, and ${MOST_HELD} of your messages wait for the operator already.`);
    else this.hub.store.emit({ type: 'mail.held', ...letter, findings });
    return { id: letter.item, findings, redacted };
  }

  markRead(alias: string, ids: string[]): void {
    const items = this.unread(alias).flatMap(({ id }) => (ids.includes(id) ? id : []));
    if (items.length > 0) this.hub.store.emit({ type: 'mail.read', sender: alias, recipient: HUB, items });
  }

  /** Every teammate reads a summary and nobody needs it, so a risky one is refused rather than put to the operator. */
  setSummary(sender: string, said: string): { text: string; redacted?: string[] } {
    if (said.length > MAX_SUMMARY_CHARS) throw usageProblem(`A summary has at most ${MAX_SUMMARY_CHARS} characters.`);
    this.pace(sender);
    const { findings, ...kept } = checkText(this.hub.screen, said);
    if (findings.length > 0) {
      this.hub.store.emit({ type: 'summary.refused', sender, recipient: HUB, ...kept, findings });
      throw new Problem(`The summary was not set: ${reasons(findings)}. Say only what you are working on.`);
    }
    this.hub.store.emit({ type: 'summary.set', sender, recipient: HUB, ...kept });
    return kept;
  }

  waiting(): Letter[] {
    return [...this.fold.state.letters.values()].filter((letter) => letter.findings);
  }

  item(id: string): InboxItem | undefined {
    const letter = this.fold.state.letters.get(id);
    if (!letter?.findings) return undefined;
    const { from, to, since, text, findings } = letter;
    const effect = `${to} may read it, and the two may exchange ${LONGEST_EXCHANGE} more messages.`;
    return { id, kind: 'mail', from, since, what: text, why: reasons(findings), effect, marks: findings };
  }

  decide(item: string, decision: Decision): void {
    const recipient = this.fold.state.letters.get(item)?.from ?? '';
    this.hub.store.emit({ type: `mail.${decision}`, sender: decider(decision), recipient, item });
  }

  private pace(sender: string): void {
    const now = this.hub.store.now();
    const recent = (this.recentWrites.get(sender) ?? []).filter((time) => Math.abs(now - time) < 60_000);
    if (recent.length >= WRITES_PER_MINUTE)
      throw new Problem(
        `Not sent: the hub takes ${WRITES_PER_MINUTE} messages and summaries a minute from one sender.`,
      );
    this.recentWrites.set(sender, [...recent, now]);
  }
}
