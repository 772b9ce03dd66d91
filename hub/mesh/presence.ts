import type { Store } from '../../audits/store.ts';
import type { Registry } from '../../registry/registry.ts';
import { aliasKey, alreadyRunning, HUB, parseAlias, suggestion, UNTRUSTED } from '../../shared/alias.ts';
import type { Definition } from '../../shared/definition.ts';
import { FRAMES_PER_SECOND } from '../../shared/limits.ts';
import { Problem, usageProblem } from '../../shared/problem.ts';
import type { Hello, PeerStatus, Terms } from '../../shared/protocol.ts';
import type { Connection } from './connection.ts';

const MANAGED_CLAIM = /^\[managed\]|\[managed\]$/gi;

/** A connected peer. */
export interface Peer {
  readonly alias: string;
  readonly connection: Connection;
  readonly hello: Hello;
  status: Exclude<PeerStatus, 'dormant'>;
  /** Set while the peer is active. */
  definition?: Definition;
  /** The attempt that the peer holds, by task id: from when it is sent until its result is in. */
  readonly runs: Map<string, number>;
  /** Whether a frame has come since the stall watch last looked. */
  heard: boolean;
}

export interface Seat {
  alias: string;
  status: PeerStatus;
  peer?: Peer;
  definition?: Definition;
}

/** A peer's name in the log. No alias has a colon, so a stranger's line can never be read as an agent's. */
export function logName({ alias, status }: Pick<Peer, 'alias' | 'status'>): string {
  return status === 'active' ? alias : UNTRUSTED + alias;
}

/** Why this process can't do this agent's work, if it can't. */
function misfit({ open }: Hello, { alias, runtime }: Definition): string | undefined {
  if (runtime.kind !== 'open')
    return open && `"${alias}" has a runtime of its own. To change that: peerdeck add ${alias} --update --open ${open}`;
  if (open === runtime.program) return undefined;
  return `"${alias}" joins from a program that a person has open (${runtime.program}). See: peerdeck wake-agent ${alias}`;
}

/** Who is connected, and what the registry says of them. */
export class Presence {
  /** Hears that a peer has become active, or has a new definition. */
  readonly onReady = new Set<(peer: Peer) => void>();
  /** Hears that an active peer's connection has ended. */
  readonly onGone = new Set<(peer: Peer) => void>();
  /** By the registry's spelling of the alias. */
  private readonly members = new Map<string, Peer>();
  /** Orphan and external peers, by alias key. They are kept apart so that none can keep an agent from its alias. */
  private readonly strangers = new Map<string, Peer>();

  constructor(
    private readonly store: Store,
    private readonly registry: Registry,
    private readonly terms: Terms,
  ) {}

  active(alias: string): Peer | undefined {
    return this.members.get(alias);
  }

  stranger(alias: string): Peer | undefined {
    return this.strangers.get(aliasKey(alias));
  }

  /** Tells a peer something, by its name in the log, if it is connected. */
  tell(name: string, text: string): void {
    const peer = name.startsWith(UNTRUSTED) ? this.stranger(name.slice(UNTRUSTED.length)) : this.active(name);
    peer?.connection.send({ type: 'notice', text });
  }

  everyActive(): Peer[] {
    return [...this.members.values()];
  }

  seats(): Seat[] {
    const team = this.registry.all().map((definition): Seat => {
      const peer = this.active(definition.alias);
      return { alias: definition.alias, status: peer ? 'active' : 'dormant', peer, definition };
    });
    return [...team, ...[...this.strangers.values()].map((peer) => ({ alias: peer.alias, status: peer.status, peer }))];
  }

  /** The registered agent that somebody means, or an error that says who they may have meant. */
  resolve(typed: string): Definition {
    const definition = this.registry.find(typed);
    if (definition) return definition;
    const stranger = this.stranger(typed);
    if (stranger) {
      const { alias, status } = stranger;
      throw usageProblem(`"${alias}" is an ${status} peer, not one of the team. To trust it: adopt ${alias}`);
    }
    const aliases = this.registry.all().map((agent) => agent.alias);
    const hint =
      aliases.length > 0 ? ' "list-agents" shows the team.' : ' The team is empty: "add" puts an agent on it.';
    throw usageProblem(
      `No agent is called ${JSON.stringify(typed.slice(0, 80))}.${suggestion(typed, aliases) || hint}`,
    );
  }

  /** Gives a connection its identity, or throws the reason why it may not stay. */
  admit(connection: Connection, hello: Hello): Peer {
    const claimed = hello.alias.normalize('NFKC').trim();
    const bare = claimed.replace(MANAGED_CLAIM, '');
    const definition = hello.token === undefined ? undefined : this.registry.backs(bare, hello.token);
    const alias = definition?.alias ?? parseAlias(bare);
    const claims = hello.token !== undefined || hello.managed || bare !== claimed || this.registry.find(alias);
    const status = definition ? 'active' : claims ? 'orphan' : 'external';

    const objection = definition && misfit(hello, definition);
    if (objection) throw new Problem(objection);
    const rival = definition ? this.active(alias) : this.stranger(alias);
    if (hello.duplicate || (rival && rival.hello.instance !== hello.instance)) {
      throw new Problem(alreadyRunning(alias, rival?.hello.pid));
    }
    rival?.connection.refuse('The same process has connected again.', true);

    const peer: Peer = { alias, connection, hello, status, definition, runs: new Map(), heard: true };
    this.seat(peer);
    connection.onEnd.add((reason) => this.leave(peer, reason));
    return peer;
  }

  /** Brings the connections under an alias in line with the registry, after it has changed. */
  refresh(alias: string): void {
    const definition = this.registry.find(alias);
    const peer = this.active(alias);
    if (!peer) {
      // A stranger that can read the new token comes back with it.
      if (definition) this.stranger(alias)?.connection.refuse(`"${alias}" is now registered.`, true);
    } else if (!definition) {
      this.members.delete(alias);
      this.stranger(alias)?.connection.refuse(`"${alias}" is in use by another process.`, false);
      Object.assign(peer, { status: 'orphan', definition: undefined });
      this.seat(peer);
    } else if (misfit(peer.hello, definition)) {
      peer.connection.refuse('Its runtime was changed.', true);
    } else if (this.registry.backs(alias, peer.hello.token ?? '')) {
      peer.definition = definition;
      this.welcome(peer);
    } else peer.connection.refuse('Its token was replaced.', true);
  }

  private seat(peer: Peer): void {
    const { alias, status, definition, connection, hello } = peer;
    if (definition) this.members.set(alias, peer);
    else this.strangers.set(aliasKey(alias), peer);
    connection.framesPerSecond = FRAMES_PER_SECOND[definition ? 'trusted' : 'untrusted'];
    this.store.emit({ type: 'peer.connected', sender: logName(peer), recipient: HUB, status, pid: hello.pid });
    this.welcome(peer);
  }

  private welcome(peer: Peer): void {
    const { status, definition } = peer;
    peer.connection.send({ type: 'welcome', status, definition, terms: this.terms });
    if (definition) for (const listener of this.onReady) listener(peer);
  }

  private leave(peer: Peer, reason?: string): void {
    this.store.emit({ type: 'peer.disconnected', sender: logName(peer), recipient: HUB, reason });
    if (!peer.definition) return void this.strangers.delete(aliasKey(peer.alias));
    this.members.delete(peer.alias);
    for (const listener of this.onGone) listener(peer);
  }
}
