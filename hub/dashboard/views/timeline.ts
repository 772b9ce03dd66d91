import { styleOf } from '../../../audits/describe.ts';
import type { AuditEvent } from '../../../shared/events.ts';
import { clip, clockTime, oneLine, quote, type Text } from '../../../shared/text.ts';
import { duration } from '../panes/condition.ts';

const QUOTED_CHARS = 600;

function span(ms: number): string {
  if (ms < 1000) return `${ms}ms`;
  if (ms < 60_000) return `${(ms / 1000).toFixed(1)}s`;
  return duration(ms);
}

function said(event: AuditEvent): string | undefined {
  if ('text' in event) return event.text;
  return ('result' in event && event.result) || ('error' in event && event.error) || undefined;
}

/** A task's events, each with the time since the one before. */
export function timeline(events: AuditEvent[]): Text {
  const times = events.map((event) => Date.parse(event.time));
  const steps = events.flatMap((event, index): Text => {
    const gap = index > 0 ? `+${span(Math.max(0, Date.parse(event.time) - (times[index - 1] ?? 0)))}` : '';
    const words = said(event);
    return [
      ['dim', ` ${clockTime(new Date(event.time))} ${gap.padStart(8)} `],
      [styleOf(event.type), event.type.replace(/^task\./, '').padEnd(12)],
      ` ${event.sender} → ${event.recipient}`,
      'reason' in event && event.reason ? `  ${oneLine(event.reason, 300)}\n` : '\n',
      ...(words ? quote(clip(words, QUOTED_CHARS).split('\n', 3).join('\n')) : []),
    ];
  });
  const total = Math.max(0, (times.at(-1) ?? 0) - (times[0] ?? 0));
  return [...steps, ['dim', events.length > 1 ? ` ${span(total)} from first to last\n` : '']];
}
