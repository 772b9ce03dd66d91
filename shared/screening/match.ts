import { GAP, type Pattern, type Step } from './pattern.ts';
import { Spans } from './spans.ts';
import type { Tokens } from './tokens.ts';

export interface Rule {
  id: string;
  reason: string;
  match: Pattern[];
  unless: Pattern[];
}

const front = new Spans();
const back = new Spans();

export function hasEveryStep({ first, rest }: Pattern): boolean {
  for (const step of rest) if (step.term.length === 0) return false;
  return first.length > 0;
}

/** The tokens of a match of the rule that no `unless` excuses. The terms must hold the hits for `tokens`. */
export function matchRule(
  rule: Rule,
  tokens: Tokens,
  isRetracted: boolean,
): { first: number; end: number } | undefined {
  let excused: Uint8Array | undefined;
  for (const pattern of rule.match) {
    if (!hasEveryStep(pattern) || (excused === undefined && matchesOf(pattern, tokens, tokens.sentences).length === 0))
      continue;
    excused ??= excusedTokens(rule, tokens, isRetracted);
    const { firsts, ends, length } = matchesOf(pattern, tokens, tokens.sentences);
    for (let index = 0; index < length; index++) {
      const first = firsts[index] ?? 0;
      const end = ends[index] ?? 0;
      if (!excused[first] && !excused[end - 1]) return { first, end };
    }
  }
  return undefined;
}

export function releaseMatches(): void {
  front.release();
  back.release();
}

function excusedTokens(rule: Rule, tokens: Tokens, isRetracted: boolean): Uint8Array {
  const excused = new Uint8Array(tokens.length);
  for (const pattern of rule.unless) {
    if (!hasEveryStep(pattern) || (isRetracted && pattern.usesNegation)) continue;
    // An excuse stays within one command, or a harmless line could cover for the one after it.
    const { firsts, ends, length } = matchesOf(pattern, tokens, tokens.commands);
    // Going backwards marks each token once, however many matches overlap.
    let token = tokens.length;
    for (let index = length - 1; index >= 0; index--) {
      token = Math.min(token, ends[index] ?? 0);
      for (const first = firsts[index] ?? 0; token > first; ) excused[--token] = 1;
    }
  }
  return excused;
}

/** The result is valid until the next call. */
function matchesOf(pattern: Pattern, tokens: Tokens, scopes: Int32Array): Spans {
  let reached = pattern.first;
  if (pattern.opensCommand) reached = keep(reached, (first) => tokens.opensCommand(first));
  for (const step of pattern.rest) {
    reached = advance(reached, step, tokens, step.gap === GAP.restOfCommand ? tokens.commands : scopes);
  }
  const { closesWithin } = pattern;
  return closesWithin === undefined ? reached : keep(reached, (_, end) => tokens.closesWithin(end - 1, closesWithin));
}

/** Extends partial matches by one step. Both lists are in order, so this is a merge and nothing is tried twice. */
function advance(reached: Spans, step: Step, tokens: Tokens, scopes: Int32Array): Spans {
  const { term, gap } = step;
  const isUnbounded = step.crossesSentences && scopes === tokens.sentences;
  const extended = spareBeside(reached);
  const { firsts, ends, length } = reached;
  let nearest = -1;
  for (let hit = 0; hit < term.length && length > 0; hit++) {
    const start = term.firsts[hit] ?? 0;
    while (nearest + 1 < length && (ends[nearest + 1] ?? 0) <= start) nearest++;
    while (nearest >= 0 && (ends[nearest] ?? 0) > start) nearest--;
    if (nearest < 0) continue;
    const end = ends[nearest] ?? 0;
    const isNear = gap === GAP.none ? end === start : gap < 0 || tokens.wordsBetween(end, start) <= gap;
    if (isNear && (isUnbounded || (scopes[start] ?? 0) < end)) extended.add(firsts[nearest] ?? 0, term.ends[hit] ?? 0);
  }
  return extended;
}

function keep(spans: Spans, wanted: (first: number, end: number) => boolean): Spans {
  const kept = spareBeside(spans);
  for (let index = 0; index < spans.length; index++) {
    const first = spans.firsts[index] ?? 0;
    const end = spans.ends[index] ?? 0;
    if (wanted(first, end)) kept.add(first, end);
  }
  return kept;
}

function spareBeside(inUse: Spans): Spans {
  const spare = inUse === front ? back : front;
  spare.length = 0;
  return spare;
}
