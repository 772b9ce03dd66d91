import type { Rule } from './rule-file.ts';
import type { Judgement } from './tool-call.ts';

export function byRule({ verdict, id, reason }: Rule, patterns: string[] = []): Judgement {
  return { verdict, rule: id, reason, patterns: verdict === 'ask' ? patterns : [] };
}

export function byDefault(patterns: string[]): Judgement {
  return { verdict: 'ask', rule: 'default', reason: 'No rule allows this.', patterns };
}

export function unparsed(cause: string): Judgement {
  return { verdict: 'ask', rule: 'unparsed', reason: `This can't be checked: ${cause}.`, patterns: [] };
}

function severity({ verdict, rule }: Judgement): number {
  if (verdict === 'ask') return rule === 'default' ? 1 : rule === 'unparsed' ? 3 : 2;
  return verdict === 'deny' ? 4 : 0;
}

/** The judgement of a whole from those of its parts. One part that can't be remembered makes the whole so. */
export function strictest(parts: Judgement[]): Judgement {
  const worst = parts.reduce((a, b) => (severity(b) > severity(a) ? b : a), parts[0] ?? byDefault([]));
  if (worst.verdict !== 'ask') return worst;
  const asked = parts.filter(({ verdict }) => verdict === 'ask').map(({ patterns }) => patterns);
  return { ...worst, patterns: asked.some(({ length }) => length === 0) ? [] : [...new Set(asked.flat())] };
}
