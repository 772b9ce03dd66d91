import type { AccountName, Cap, Spend } from './ledger.ts';

/** So that a dollar cap also binds a model of unknown price. It is a bound for the cap, and never shown as a cost. */
export const UNPRICED_TOKENS_PER_USD = 100_000;

function dollarsCounted({ usd, unpricedTokens }: Spend): number {
  return usd + unpricedTokens / UNPRICED_TOKENS_PER_USD;
}

export function isAtCap(spend: Spend, { usd, tokens }: Cap): boolean {
  return dollarsCounted(spend) >= (usd ?? Infinity) - 1e-9 || spend.tokens >= (tokens ?? Infinity);
}

/** A cap that leaves as much room again as `base` gave at first, or, after a cap of nothing, a little. */
export function raisedCap(spend: Spend, present: Cap, base: Cap): Cap {
  const [dollars, tokens] = [isAtCap(spend, { usd: present.usd }), isAtCap(spend, { tokens: present.tokens })];
  return {
    usd: dollars ? Math.ceil((dollarsCounted(spend) + (base.usd || 1)) * 100) / 100 : present.usd,
    tokens: tokens ? spend.tokens + (base.tokens || UNPRICED_TOKENS_PER_USD) : present.tokens,
  };
}

export function dollars(usd: number): string {
  return `$${usd.toFixed(usd > 0 && usd < 0.1 ? 4 : 2)}`;
}

export function grouped(tokens: number): string {
  return `${tokens}`.replace(/\B(?=(\d{3})+$)/g, ',');
}

/** An unknown price is never shown as zero. */
export function describeCost({ usd, unpricedCalls }: Spend): string {
  if (unpricedCalls === 0) return dollars(usd);
  return usd > 0 ? `${dollars(usd)} + unknown` : 'unknown';
}

export function describeCap({ usd, tokens }: Cap): string {
  const parts = [
    typeof usd === 'number' ? dollars(usd) : [],
    typeof tokens === 'number' ? `${grouped(tokens)} tokens` : [],
  ];
  return parts.flat().join(' or ') || 'none';
}

export function describeAccount(name: AccountName): string {
  return name === 'day' ? 'the team today' : name.replace(/^agent:(.*)/, '$1 today').replace(/^task:/, 'task ');
}
