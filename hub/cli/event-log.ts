import { describeEvent } from '../../audits/describe.ts';
import type { AuditEvent } from '../../shared/events.ts';
import type { LoggedEvent } from '../../shared/protocol.ts';
import { count, oneLine, paint } from '../../shared/text.ts';

const ROUTINE = new Set(['client.connected', 'task.sent', 'task.delivered', 'task.running', 'model.used']);
const LINES_PER_SECOND = 100;

/** The log may be piped anywhere, so it carries nobody's text. */
function headline(event: AuditEvent | LoggedEvent): string {
  return oneLine(paint(describeEvent({ ...event, text: undefined, result: undefined, error: undefined }), false), 500);
}

/** What stands in for the dashboard where there is no terminal. Under load it skips lines rather than slow the hub. */
export function eventLog(note: (line: string) => void): (events: readonly (AuditEvent | LoggedEvent)[]) => void {
  let seen = 0;
  const endSecond = (): void => {
    if (seen > LINES_PER_SECOND)
      note(`… and ${count(seen - LINES_PER_SECOND, 'more event')}; "peerdeck audit" has them all.`);
    seen = 0;
  };
  return (events) => {
    for (const event of events) {
      if (ROUTINE.has(event.type)) continue;
      if (++seen === 1) setTimeout(endSecond, 1000).unref();
      if (seen <= LINES_PER_SECOND) note(headline(event));
    }
  };
}
