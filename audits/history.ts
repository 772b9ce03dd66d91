import { setImmediate as nextTurn } from 'node:timers/promises';
import type { AuditEvent } from '../shared/events.ts';
import type { Home } from '../shared/home.ts';
import type { LoggedEvent } from '../shared/protocol.ts';
import { parseEvent } from './chain.ts';
import { logFile, loggedDays } from './days.ts';
import { blocksBackward, linesOf, linesWith } from './lines.ts';
import { readEvent } from './query.ts';

function* blocksNewestFirst(home: Home): Generator<Buffer> {
  for (const day of loggedDays(home).toReversed()) yield* blocksBackward(logFile(home, day));
}

/**
 * The events whose `field` is `id`, oldest first, back to the one that `isFirst` accepts.
 * It reads from the end, so recent work is found quickly, and lets the hub get on between blocks.
 */
export async function historyOf(
  home: Home,
  field: string,
  id: string,
  isFirst: (event: AuditEvent) => boolean,
): Promise<AuditEvent[]> {
  const found: AuditEvent[] = [];
  for (const block of blocksNewestFirst(home)) {
    // Quotes inside anybody's text are escaped, so only a real field can match.
    for (const line of linesWith(block, id).toReversed()) {
      if (!line.includes(`"${field}":"${id}"`)) continue;
      const event = parseEvent(line);
      found.push(event);
      if (isFirst(event)) return found.toReversed();
    }
    await nextTurn();
  }
  return found.toReversed();
}

/** The latest events of tasks, oldest first, as far back as either bound allows. */
export async function latestTaskEvents(home: Home, most: number, bytes: number): Promise<AuditEvent[]> {
  let lines: string[] = [];
  for (const block of blocksNewestFirst(home)) {
    lines = [...linesWith(block, '"type":"task.'), ...lines];
    bytes -= block.length;
    if (lines.length >= most || bytes <= 0) break;
    await nextTurn();
  }
  return lines.slice(-most).map((line) => parseEvent(line));
}

/** The events of one task, through all its attempts. */
export function taskHistory(home: Home, id: string): Promise<AuditEvent[]> {
  return historyOf(home, 'task', id, (event) => 'text' in event && 'attempt' in event && !('after' in event));
}

export function latestEvents(home: Home, most: number): LoggedEvent[] {
  let lines: string[] = [];
  let bytes = 0;
  for (const block of blocksNewestFirst(home)) {
    lines = [...linesOf(block), ...lines];
    bytes += block.length;
    if (lines.length >= most || bytes > most * 65_536) break;
  }
  return lines.slice(-most).flatMap((line) => readEvent(line) ?? []);
}
