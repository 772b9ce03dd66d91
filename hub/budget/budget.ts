import { HUB, OPERATOR } from '../../shared/alias.ts';
import { newId } from '../../shared/id.ts';
import type { Decision, Ruling } from '../../shared/protocol.ts';
import type { Hub } from '../hub.ts';
import { DECIDED, decider, type InboxItem, type InboxSource } from '../inbox/inbox.ts';
import type { Obstacle, Task } from '../mesh/task.ts';
import {
  describeAccount,
  describeCap,
  describeCost,
  grouped,
  isAtCap,
  raisedCap,
  UNPRICED_TOKENS_PER_USD,
} from './amounts.ts';
import {
  type Account,
  type AccountName,
  type Cap,
  type Ledger,
  ledgerFold,
  NOTHING,
  type Offer,
  scopeOf,
  turnTo,
} from './ledger.ts';
import { Reservations } from './reservations.ts';

const NEAR_CAP: Obstacle = { why: 'A cap is near, so model calls take turns.', remedies: ['budget'], isBrief: true };
const PAUSED: Obstacle = { why: 'The team is paused.', remedies: ['resume'] };

function obstacleOf(offer: Offer | undefined): Obstacle | undefined {
  if (!offer) return undefined;
  if (offer.refused) return { why: offer.reason, remedies: ['help budget'] };
  return { why: offer.reason, remedies: [`approve ${offer.id}`, `deny ${offer.id}`], item: offer.id };
}

/** Stops model work at a cap, and all work while the team is paused. Peers ask before each model call. */
export class Budget implements InboxSource {
  private readonly fold: { readonly state: Ledger };
  private readonly reservations = new Reservations();

  constructor(private readonly hub: Hub) {
    const { store, inbox, dispatch, requests, presence, usage, model, tasks } = hub;
    this.fold = store.fold(ledgerFold);
    inbox.sources.push(this);
    dispatch.gates.push((task, { runtime }) =>
      this.ledger.paused ? PAUSED : runtime.kind === 'exec' ? undefined : obstacleOf(this.sharedOffer(task)),
    );
    requests.judges.push(({ task, need }) => (need.kind === 'model' ? this.judgeModelCall(task) : undefined));
    model.gates.push(() => (this.ledger.paused ? PAUSED : obstacleOf(this.offerAtCap('day'))));
    presence.onReady.add(({ connection }) => connection.send({ type: 'pause', paused: this.ledger.paused }));
    usage.onCounted.add((alias, task) => {
      for (const name of alias === HUB ? ['day'] : ['day', `agent:${alias}`]) this.offerAtCap(name);
      if (this.reservations.remove(task)) requests.review();
    });
    tasks.onChange.add(
      (task) => !tasks.open.inFlight.has(task) && this.reservations.remove(task.id) && requests.review(),
    );
    let day = store.today;
    hub.onTick.add(() => {
      if (day !== store.today) this.reconsider();
      if (this.reservations.lapse()) requests.review();
      day = store.today;
    });
  }

  get ledger(): Ledger {
    turnTo(this.fold.state, this.hub.store.today);
    return this.fold.state;
  }

  account(name: AccountName): Account {
    return this.ledger.accounts.get(name) ?? NOTHING;
  }

  /** The cap as set, with no raise. */
  baseCap(name: AccountName): Cap {
    return { ...this.ledger.caps.get(scopeOf(name)), ...this.ledger.caps.get(name) };
  }

  cap(name: AccountName): Cap {
    return this.account(name).raised ?? this.baseCap(name);
  }

  isAtCap(name: AccountName): boolean {
    return isAtCap(this.account(name), this.cap(name));
  }

  setCaps(caps: Record<string, Cap>): void {
    this.hub.store.emit({ type: 'budget.set', sender: OPERATOR, recipient: HUB, caps });
    for (const name of this.ledger.accounts.keys()) if (scopeOf(name) !== 'task') this.offerAtCap(name);
    this.reconsider();
  }

  setPaused(paused: boolean): void {
    if (paused === this.ledger.paused) return;
    this.hub.store.emit({ type: paused ? 'team.paused' : 'team.resumed', sender: OPERATOR, recipient: HUB });
    for (const { connection } of this.hub.presence.everyActive()) connection.send({ type: 'pause', paused });
    this.reconsider();
  }

  waiting(): (Offer & { account: AccountName })[] {
    return [...this.ledger.accounts].flatMap(([account, { offer }]) =>
      offer && !offer.refused ? { ...offer, account } : [],
    );
  }

  item(id: string): InboxItem | undefined {
    const offer = this.waiting().find((each) => each.id === id);
    if (!offer) return undefined;
    const what = `Raise the cap for ${describeAccount(offer.account)} to ${describeCap(offer.cap)}.`;
    const effect = `Model work goes on, up to the new cap. It lasts ${scopeOf(offer.account) === 'task' ? 'for this task' : 'until midnight'}.`;
    return { id, kind: 'budget', from: HUB, since: offer.since, what, why: offer.reason, effect, marks: [] };
  }

  decide(item: string, decision: Decision): void {
    const offer = this.waiting().find((each) => each.id === item);
    if (!offer) return;
    const event = { sender: decider(decision), recipient: HUB, account: offer.account, item };
    if (decision === 'approved') this.hub.store.emit({ type: 'budget.raised', ...event, cap: offer.cap });
    else this.hub.store.emit({ type: `budget.${decision}`, ...event });
    this.reconsider();
  }

  private judgeModelCall(task: Task): Ruling | Obstacle | undefined {
    if (this.ledger.paused) return PAUSED;
    const offer = this.sharedOffer(task) ?? this.offerAtCap(`task:${task.id}`);
    if (!offer) return this.reserve(task);
    if (!offer.refused) return obstacleOf(offer);
    return { decision: offer.refused, reason: `${offer.reason} The offer to raise the cap ${DECIDED[offer.refused]}.` };
  }

  private reserve(task: Task): Obstacle | undefined {
    const isNear = (name: AccountName): boolean =>
      isAtCap(this.reservations.foresee(name, this.account(name), task), this.cap(name));
    if (isNear('day') || isNear(`agent:${task.alias}`)) return NEAR_CAP;
    this.reservations.add(task);
    return undefined;
  }

  /** A task's own cap is met at its first call, and not in the queue, where it would hold up those behind it. */
  private sharedOffer({ alias }: Task): Offer | undefined {
    return this.offerAtCap('day') ?? this.offerAtCap(`agent:${alias}`);
  }

  /** If the account is at its cap, the offer to raise that; it is made once. */
  private offerAtCap(name: AccountName): Offer | undefined {
    if (!this.isAtCap(name)) return undefined;
    const [account, cap] = [this.account(name), this.cap(name)];
    if (account.offer) return account.offer;
    const unpriced =
      account.unpricedTokens > 0
        ? ` Where the price is unknown, ${grouped(UNPRICED_TOKENS_PER_USD)} tokens count as $1.`
        : '';
    const reason =
      `The cap for ${describeAccount(name)}, ${describeCap(cap)}, is reached: ` +
      `${grouped(account.tokens)} tokens, cost ${describeCost(account)}.${unpriced}`;
    const offer = raisedCap(account, cap, this.baseCap(name));
    this.hub.store.emit({
      type: 'budget.reached',
      sender: HUB,
      recipient: OPERATOR,
      account: name,
      item: newId(),
      reason,
      offer,
    });
    return this.account(name).offer;
  }

  private reconsider(): void {
    this.hub.requests.review();
    this.hub.dispatch.reconsider();
  }
}
