import { Store } from '../audits/store.ts';
import { Registry } from '../registry/registry.ts';
import type { Home } from '../shared/home.ts';
import { lockHolder } from '../shared/lock.ts';
import type { Terms } from '../shared/protocol.ts';
import type { Screen } from '../shared/screening/finding.ts';
import { type Config, layersOff, readConfig } from './config.ts';
import declaration from './declared-policy.md?raw';
import { FEATURES } from './features.ts';
import { heldTasks } from './inbox/held-tasks.ts';
import { Inbox } from './inbox/inbox.ts';
import { Messages } from './inbox/messages.ts';
import { Permissions } from './inbox/permissions.ts';
import { Dispatch } from './mesh/dispatch.ts';
import { Presence } from './mesh/presence.ts';
import { Reports } from './mesh/reports.ts';
import { Requests } from './mesh/requests.ts';
import { Tasks } from './mesh/tasks.ts';
import { Usage } from './mesh/usage.ts';
import { HubModel } from './model/hub-model.ts';

const HEARTBEATS_PER_STALL = 6;

function termsOf({ stallSeconds, guard, models }: Config): Terms {
  return {
    heartbeatMs: (stallSeconds * 1000) / HEARTBEATS_PER_STALL,
    declaration: guard.declaration ? declaration.trim() : '',
    guard: { policy: guard.policy, boundary: guard.boundary },
    defaultModel: models.default,
  };
}

/** The team's state and rules, with no socket in it. Only the holder of the home's lock may make one. */
export class Hub {
  readonly config: Config;
  readonly screen: Screen;
  readonly store: Store;
  readonly registry: Registry;
  readonly presence: Presence;
  readonly tasks: Tasks;
  readonly dispatch: Dispatch;
  readonly reports: Reports;
  readonly requests: Requests;
  readonly usage: Usage;
  readonly model: HubModel;
  readonly inbox: Inbox;
  readonly messages: Messages;
  readonly permissions: Permissions;
  /** Heard about once a second while the hub is served. */
  readonly onTick = new Set<() => void>();
  /** What the operator should know about how the home was found. */
  readonly notices: string[];

  constructor(
    readonly home: Home,
    rules: Screen,
    now: () => number = Date.now,
  ) {
    this.config = readConfig(home);
    const { guard, models, expiryMinutes } = this.config;
    const screen: Screen = guard.screening ? rules : () => [];
    this.screen = screen;
    this.store = new Store(home, now);
    this.registry = new Registry(home);
    this.presence = new Presence(this.store, this.registry, termsOf(this.config));
    this.tasks = new Tasks(this.store, screen);
    this.dispatch = new Dispatch(this.tasks, this.presence);
    this.reports = new Reports(this.tasks, this.dispatch, this.registry, screen, this.presence);
    this.requests = new Requests(this.tasks, this.reports, this.presence);
    this.usage = new Usage(this.store, models);
    this.model = new HubModel(models, this.usage);
    this.inbox = new Inbox(now, expiryMinutes * 60_000);
    this.messages = new Messages(this.store, this.presence, screen);
    this.permissions = new Permissions(this.store, this.requests);
    this.inbox.sources.push(heldTasks(this.tasks, this.presence), this.messages, this.permissions);
    this.onTick.add(() => {
      this.store.recover();
      this.inbox.expire();
      this.noteDeadPeers();
    });
    for (const feature of FEATURES) feature.install(this);

    this.notices = this.store.open();
    const off = layersOff(this.config);
    if (off.length > 0) this.notices.push(`These layers of the guard are off in ${home.config}: ${off.join(', ')}.`);
    this.noteDeadPeers();
  }

  /** A peer may have died while it was not connected, as when no hub was there. */
  private noteDeadPeers(): void {
    for (const alias of new Set([...this.tasks.open.inFlight].map((task) => task.alias))) {
      if (this.presence.active(alias) || lockHolder(this.home.peerFile(alias, 'lock'))) continue;
      this.reports.peerLost(alias, 'Its peer ended while out of touch with the hub.');
    }
  }
}
