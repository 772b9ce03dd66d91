import { readAddress } from '../../shared/hub-address.ts';
import { HubClient } from '../../shared/hub-client.ts';
import { EXIT, type ExitCode, Problem } from '../../shared/problem.ts';
import { stopRequested } from '../../shared/stop-signal.ts';
import type { Terminal } from '../commands/command.ts';
import { serve } from '../serve.ts';
import { attend, hasScreen } from './attend.ts';
import { eventLog } from './event-log.ts';
import { reach } from './reach.ts';

/** `peerdeck hub`. */
export async function hub(
  { headless, port = 0 }: { headless?: boolean; port?: number },
  terminal: Terminal,
): Promise<ExitCode> {
  const { home } = terminal;
  const stop = stopRequested();
  const reached = await reach(home, 'hub');
  if (reached instanceof HubClient) {
    reached.close();
    const running = `A hub is already running for ${home.root}, as process ${readAddress(home)?.pid}.`;
    if (!hasScreen(headless)) throw new Problem(`${running} On a terminal, "peerdeck hub" attaches a dashboard to it.`);
    await attend(terminal, { stop, notices: [`${running} This dashboard is attached to it.`], ends: 'nothing' });
    return EXIT.ok;
  }

  const running = await serve(home, port);
  const { store, notices } = running.hub;
  try {
    if (hasScreen(headless)) await attend(terminal, { stop, notices, ends: 'hub' });
    else {
      for (const line of [...notices, `The hub is listening on ${running.url} for ${home.root}.`]) terminal.note(line);
      store.onFault.add((fault) => terminal.note(fault.message));
      // Under `peerdeck up`, the parent shows the notices and the events.
      if (process.send) process.send(notices);
      else store.onSynced.add(eventLog(terminal.note));
      await stop;
    }
  } finally {
    running.stop();
    reached?.release();
  }
  return EXIT.ok;
}
