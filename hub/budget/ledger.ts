import { localDay } from '../../audits/days.ts';
import type { Fold } from '../../audits/store.ts';
import { totalTokens } from '../../shared/model/models.ts';

export type Scope = 'day' | 'agent' | 'task';

export interface Spend {
  tokens: number;
  /** What the calls of known price cost. */
  usd: number;
  unpricedTokens: number;
  /** Some agent programs report no tokens either. */
  unpricedCalls: number;
}

/** Null is no cap. */
export interface Cap {
  usd?: number | null;
  tokens?: number | null;
}

/** What one cap applies to: `day`, `agent:ALIAS` or `task:ID`. */
export type AccountName = string;

declare module '../../shared/events.ts' {
  interface EventBodies {
    'budget.set': { caps: Record<string, Cap> };
    'budget.reached': { account: AccountName; item: string; reason: string; offer: Cap };
    'budget.raised': { account: AccountName; item: string; cap: Cap };
    'budget.denied': { account: AccountName; item: string };
    'budget.expired': { account: AccountName; item: string };
    'team.paused': object;
    'team.resumed': object;
  }
}

export interface Offer {
  id: string;
  since: string;
  reason: string;
  cap: Cap;
  refused?: 'denied' | 'expired';
}

export interface Account extends Spend {
  /** A cap that the operator raised, for as long as this account lasts. */
  raised?: Cap;
  offer?: Offer;
}

export interface Ledger {
  /** By scope, or by `agent:ALIAS` for one agent's own. */
  caps: Map<string, Cap>;
  paused: boolean;
  day: string;
  /** That day's accounts, and those of tasks that spent on it or are unfinished. */
  accounts: Map<AccountName, Account>;
  /** Tasks that have spent and not ended. Their accounts outlast midnight. */
  unfinished: Set<AccountName>;
}

export const NOTHING: Readonly<Spend> = { tokens: 0, usd: 0, unpricedTokens: 0, unpricedCalls: 0 };
const DEFAULT_DAY_USD = 20;
const ENDINGS = new Set(['task.done', 'task.failed', 'task.flagged', 'task.cancelled', 'task.stopped', 'task.late']);

export function scopeOf(name: AccountName): Scope {
  return name === 'day' ? 'day' : name.startsWith('agent:') ? 'agent' : 'task';
}

/** Days only move forward, so setting the clock back buys nothing. */
export function turnTo(ledger: Ledger, day: string): void {
  if (day <= ledger.day) return;
  ledger.day = day;
  for (const name of ledger.accounts.keys()) if (!ledger.unfinished.has(name)) ledger.accounts.delete(name);
}

function accountOf(ledger: Ledger, name: AccountName, time: string): Account {
  turnTo(ledger, localDay(new Date(time)));
  const account = ledger.accounts.get(name) ?? { ...NOTHING };
  ledger.accounts.set(name, account);
  return account;
}

export const ledgerFold: Fold<Ledger> = {
  name: 'budget-2',
  empty: () => ({
    caps: new Map([['day', { usd: DEFAULT_DAY_USD }]]),
    paused: false,
    day: '',
    accounts: new Map(),
    unfinished: new Set(),
  }),
  apply(ledger, event) {
    switch (event.type) {
      case 'model.used':
        for (const name of ['day', `agent:${event.sender}`, ...(event.task ? [`task:${event.task}`] : [])]) {
          const account = accountOf(ledger, name, event.time);
          const tokens = totalTokens(event.tokens);
          account.tokens += tokens;
          account.usd += event.usd ?? 0;
          if (event.usd !== null) continue;
          account.unpricedTokens += tokens;
          account.unpricedCalls++;
        }
        if (event.task) ledger.unfinished.add(`task:${event.task}`);
        break;
      case 'budget.set':
        for (const [key, cap] of Object.entries(event.caps)) {
          ledger.caps.set(key, { ...ledger.caps.get(key), ...cap });
          // The operator's latest word stands, over an earlier raise or refusal.
          for (const [name, account] of ledger.accounts) {
            if (name !== key && scopeOf(name) !== key) continue;
            account.raised &&= { ...account.raised, ...cap };
            account.offer = undefined;
          }
        }
        break;
      case 'budget.reached':
        accountOf(ledger, event.account, event.time).offer = {
          id: event.item,
          since: event.time,
          reason: event.reason,
          cap: event.offer,
        };
        break;
      case 'budget.raised':
        Object.assign(accountOf(ledger, event.account, event.time), { raised: event.cap, offer: undefined });
        break;
      case 'budget.denied':
      case 'budget.expired':
        Object.assign(ledger.accounts.get(event.account)?.offer ?? {}, {
          refused: event.type === 'budget.denied' ? 'denied' : 'expired',
        });
        break;
      case 'team.paused':
      case 'team.resumed':
        ledger.paused = event.type === 'team.paused';
        break;
      default:
        if (ledger.accounts.size === 0 || !ENDINGS.has(event.type) || !('task' in event)) break;
        ledger.unfinished.delete(`task:${event.task}`);
        Object.assign(ledger.accounts.get(`task:${event.task}`) ?? {}, { offer: undefined });
    }
  },
};
