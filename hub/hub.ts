import { Store } from '../audits/store.ts';
import { Registry } from '../registry/registry.ts';
import type { Home } from '../shared/home.ts';
import { lockHolder } from '../shared/lock.ts';
import type { Screen } from '../shared/screening/finding.ts';
import { type Config, readConfig } from './config.ts';
import { heldTasks } from './inbox/held-tasks.ts';
import { Inbox } from './inbox/inbox.ts';
import { Dispatch } from './mesh/dispatch.ts';
import { Presence } from './mesh/presence.ts';
import { Reports } from './mesh/reports.ts';
import { Tasks } from './mesh/tasks.ts';
import { Usage } from './mesh/usage.ts';

const HEARTBEATS_PER_STALL = 6;

/** The team's state and rules, with no socket in it. Only the holder of the home's lock may make one. */
export class Hub {
  readonly config: Config;
  readonly store: Store;
  readonly registry: Registry;
  readonly presence: Presence;
  readonly tasks: Tasks;
  readonly dispatch: Dispatch;
  readonly reports: Reports;
  readonly usage: Usage;
  readonly inbox = new Inbox();
  /** What the operator should know about how the log was found. */
  readonly notices: string[];

  constructor(
    readonly home: Home,
    readonly screen: Screen,
    now: () => number = Date.now,
  ) {
    this.config = readConfig(home);
    this.store = new Store(home, now);
    this.registry = new Registry(home);
    this.presence = new Presence(this.store, this.registry, (this.config.stallSeconds * 1000) / HEARTBEATS_PER_STALL);
    this.tasks = new Tasks(this.store, screen);
    this.dispatch = new Dispatch(this.tasks, this.presence);
    this.reports = new Reports(this.tasks, this.dispatch, this.registry, screen, this.presence);
    this.usage = new Usage(this.store);
    this.inbox.sources.push(heldTasks(this.tasks));
    this.notices = this.store.open();
    this.noteDeadPeers();
  }

  /** A peer may have died while no hub was there to see it. */
  private noteDeadPeers(): void {
    for (const alias of new Set([...this.tasks.open.inFlight].map((task) => task.alias))) {
      if (!lockHolder(this.home.peerFile(alias, 'lock')))
        this.reports.peerLost(alias, 'Its peer ended while the hub was down.');
    }
  }
}
