import { clockTime, type Style } from '../../../shared/text.ts';
import type { Seat } from '../hub-watch.ts';

/** What a peer is up to. Each has a glyph and a word of its own, so that none depends on colour. */
export interface Condition {
  glyph: string;
  word: string;
  style: Style;
}

/** The most urgent first, which is who keeps a row when there are too few for all. */
const CONDITIONS = {
  waiting: { glyph: '◆', word: 'needs you', style: 'warn' },
  gone: { glyph: '✕', word: 'gone', style: 'bad' },
  stalled: { glyph: '▲', word: 'stalled', style: 'bad' },
  orphan: { glyph: ' ', word: '', style: 'dim' },
  working: { glyph: '●', word: 'working', style: 'good' },
  paused: { glyph: '‖', word: 'paused', style: 'warn' },
  blocked: { glyph: '◇', word: 'waits', style: 'warn' },
  external: { glyph: ' ', word: '', style: 'dim' },
  idle: { glyph: ' ', word: 'idle', style: 'dim' },
  offline: { glyph: '○', word: 'offline', style: 'dim' },
} satisfies Record<string, Condition>;

const BY_URGENCY: Condition[] = Object.values(CONDITIONS);

export function conditionOf(seat: Seat, paused: boolean): Condition {
  const { status, running, stalled, queued, held, interrupted, doing } = seat;
  if (status === 'orphan' || status === 'external') return CONDITIONS[status];
  if (status === 'dormant' && running + stalled > 0) return CONDITIONS.gone;
  if (stalled > 0) return CONDITIONS.stalled;
  if (doing?.waitsFor?.item || (running + queued === 0 && held + interrupted > 0)) return CONDITIONS.waiting;
  if (status === 'dormant') return CONDITIONS.offline;
  if (paused) return CONDITIONS.paused;
  if (!doing) return CONDITIONS.idle;
  return doing.waitsFor ? CONDITIONS.blocked : CONDITIONS.working;
}

export function urgency(condition: Condition): number {
  return BY_URGENCY.indexOf(condition);
}

export function isWorking(condition: Condition): boolean {
  return condition === CONDITIONS.working;
}

export function duration(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  if (seconds < 60) return `${seconds}s`;
  const [large, small, amount] = seconds < 3600 ? ['m', 's', seconds] : ['h', 'm', Math.floor(seconds / 60)];
  return `${Math.floor(amount / 60)}${large}${`${amount % 60}`.padStart(2, '0')}${small}`;
}

/** How long it has worked or, since no clock ticks for one that doesn't, when its task came to be as it is. */
export function timeOf({ doing }: Seat, condition: Condition, now: number | undefined): string {
  if (!doing) return '';
  const since = new Date(doing.since);
  return now !== undefined && isWorking(condition) ? duration(now - since.getTime()) : clockTime(since).slice(0, 5);
}
