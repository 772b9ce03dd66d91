import { setTimeout as sleep } from 'node:timers/promises';
import { describeEvent } from '../../audits/describe.ts';
import { HubClient } from '../../shared/hub-client.ts';
import type { LoggedEvent } from '../../shared/protocol.ts';
import { oneLine, paint } from '../../shared/text.ts';
import type { Terminal } from '../commands/command.ts';
import type { DashboardOptions } from '../dashboard/options.ts';

const ROUTINE = new Set(['client.connected', 'task.sent', 'task.delivered', 'task.running', 'model.used']);

export function hasScreen(headless?: boolean): boolean {
  return !headless && process.stdin.isTTY && process.stdout.isTTY;
}

/** A line for a log that may be piped anywhere, so it carries nobody's text. */
function headline({ text: _text, result: _result, error: _error, ...event }: LoggedEvent): string {
  return oneLine(paint(describeEvent(event), false), 500);
}

async function printLog({ home, note }: Terminal, { stop, notices, onNotice }: DashboardOptions): Promise<void> {
  for (const notice of notices) note(notice);
  onNotice?.add(note);
  let client: HubClient | undefined;
  let stopped = false;
  const watch = async (): Promise<void> => {
    for (; !stopped; await sleep(500)) {
      client = await HubClient.connect(home);
      client?.watch((frame) => {
        if (frame.type !== 'events' || frame.past) return;
        const lines = frame.events.filter((event) => !ROUTINE.has(event.type)).map(headline);
        if (lines.length > 0) note(lines.join('\n'));
      });
      await client?.closed;
    }
  };
  await Promise.race([watch(), stop]);
  stopped = true;
  client?.close();
}

/** Shows the hub to the operator until they quit: as a dashboard on a terminal, and otherwise as a log. */
export async function attend(terminal: Terminal, options: DashboardOptions & { headless?: boolean }): Promise<void> {
  if (!hasScreen(options.headless)) return printLog(terminal, options);
  const { showDashboard } = await import('../dashboard/show.tsx');
  await showDashboard(terminal, options);
}
