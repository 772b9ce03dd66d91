import { setTimeout as sleep } from 'node:timers/promises';
import { HubClient } from '../../shared/hub-client.ts';
import type { Terminal } from '../commands/command.ts';
import type { DashboardOptions } from '../dashboard/options.ts';
import { eventLog } from './event-log.ts';

export function hasScreen(headless?: boolean): boolean {
  return !headless && process.stdin.isTTY && process.stdout.isTTY;
}

async function printLog({ home, note }: Terminal, { stop, notices, onNotice }: DashboardOptions): Promise<void> {
  for (const notice of notices) note(notice);
  onNotice?.add(note);
  const log = eventLog(note);
  let client: HubClient | undefined;
  let stopped = false;
  const watch = async (): Promise<void> => {
    for (; !stopped; await sleep(500)) {
      client = await HubClient.connect(home);
      client?.watch((frame) => frame.type === 'events' && !frame.past && log(frame.events));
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
