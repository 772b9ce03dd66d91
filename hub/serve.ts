import { rmSync } from 'node:fs';
import { LOG_FORMAT } from '../audits/chain.ts';
import { HUB, OPERATOR } from '../shared/alias.ts';
import { replaceFile } from '../shared/files.ts';
import type { Home } from '../shared/home.ts';
import { type HubAddress, newSecret } from '../shared/hub-address.ts';
import { loadScreen } from '../shared/screening/screen.ts';
import { VERSION } from '../shared/version.ts';
import { Hub } from './hub.ts';
import { listen } from './mesh/server.ts';
import { StallWatch } from './mesh/stall-watch.ts';
import { Sessions } from './sessions.ts';

export interface RunningHub {
  hub: Hub;
  url: string;
  stop(): void;
}

/** Opens the home and serves it. The caller holds the home's lock. */
export async function serve(home: Home, port: number): Promise<RunningHub> {
  const hub = new Hub(home, loadScreen(home.screening));
  const { store } = hub;
  const sessions = new Sessions(hub);
  const key = newSecret();
  const server = await listen({
    port,
    key,
    onSocket: (socket) => sessions.accept(socket),
    onRefusal: (reason) => sessions.logRefusal(reason),
  });
  const { url } = server;
  const { pid } = process;
  store.emit({ type: 'hub.started', sender: HUB, recipient: OPERATOR, format: LOG_FORMAT, version: VERSION, pid, url });
  store.commit();
  replaceFile(home.address, `${JSON.stringify({ url, pid, key } satisfies HubAddress)}\n`);
  const stalls = new StallWatch(hub.tasks, hub.presence, hub.dispatch, hub.config.stallSeconds);

  const ticker = setInterval(() => hub.onTick.forEach((listener) => listener()), 1000);

  const stop = (): void => {
    rmSync(home.address, { force: true });
    server.close();
    stalls.stop();
    clearInterval(ticker);
    sessions.endAll('The hub has stopped.');
    store.emit({ type: 'hub.stopped', sender: HUB, recipient: OPERATOR });
    store.close();
  };
  return { hub, url, stop };
}
