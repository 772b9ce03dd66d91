import { setTimeout as sleep } from 'node:timers/promises';
import type { Home } from '../../shared/home.ts';
import { HubClient } from '../../shared/hub-client.ts';
import { lockHolder, takeLock } from '../../shared/lock.ts';
import { Problem } from '../../shared/problem.ts';

const PATIENCE_MS = 30_000;
const RETRY_MS = 20;

export type Purpose = 'hub' | 'command';

/**
 * Either a connection to the running hub, or the home's lock, and so the right to be the one writer. With no
 * `purpose`, it takes no lock and gives undefined where no hub runs. It waits out a hub that is starting.
 */
export async function reach(home: Home, purpose?: Purpose): Promise<HubClient | { release(): void } | undefined> {
  for (const deadline = performance.now() + PATIENCE_MS; ; await sleep(RETRY_MS)) {
    const client = await HubClient.connect(home);
    if (client) return client;
    if (purpose) home.create();
    const lock = purpose ? takeLock(home.lock, purpose) : { holder: lockHolder(home.lock) };
    if ('release' in lock) return lock;
    if (!lock.holder) return undefined;
    if (performance.now() > deadline) {
      const { pid, purpose: what } = lock.holder;
      throw new Problem(
        `A Peerdeck ${what} (process ${pid}) holds ${home.root} but does not answer. Resume or end it.`,
      );
    }
  }
}
