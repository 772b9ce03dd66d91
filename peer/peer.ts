import { setTimeout as sleep } from 'node:timers/promises';
import { alreadyRunning } from '../shared/alias.ts';
import { readText } from '../shared/files.ts';
import type { Home } from '../shared/home.ts';
import { HubLink } from '../shared/hub-link.ts';
import { newId } from '../shared/id.ts';
import { takeLock } from '../shared/lock.ts';
import { Problem } from '../shared/problem.ts';
import type { FromHub, Hello, Welcome } from '../shared/protocol.ts';
import { Journal } from './journal.ts';
import type { Runtime } from './runtimes/runtime.ts';
import { Worker, type WorkLog } from './worker.ts';

const RETRY_MS = { first: 20, longest: 400 };
const FAREWELL_MS = 1000;

export interface PeerLog extends WorkLog {
  waiting(reason?: string): void;
  /** `say` puts a message in the operator's inbox. */
  welcomed(welcome: Welcome, say: (text: string) => void): void;
  /** `posted` is set on the answer to a `say`. */
  told(notice: string, posted?: boolean): void;
}

export interface PeerOptions {
  home: Home;
  alias: string;
  runtime: Runtime;
  stop: Promise<void>;
  log?: PeerLog;
  open?: Hello['open'];
}

/** Keeps one alias connected to the hub, through any number of restarts of the hub. */
class Peer {
  private readonly worker: Worker;
  private readonly instance = newId();
  private link?: HubLink;
  private token?: string;
  private welcome?: Welcome;
  private heartbeat?: NodeJS.Timeout;
  private stopping = false;
  private retryMs = RETRY_MS.first;

  constructor(
    private readonly options: PeerOptions,
    private readonly journal: Journal,
  ) {
    this.worker = new Worker(journal, options.runtime, options.log);
  }

  /** Ends only when the hub refuses this peer for good, or `stop` is called. */
  async stayConnected(): Promise<void> {
    const { home, alias, log } = this.options;
    for (let reason: string | undefined; !this.stopping; await sleep(this.retryMs * (0.5 + Math.random() / 2))) {
      this.retryMs = Math.min(this.retryMs * 2, RETRY_MS.longest);
      const link = await HubLink.open(home);
      if (link) {
        let forGood = false;
        link.onFrame = (frame) => (frame.type === 'refused' ? (forGood = !frame.retry) : this.receive(link, frame));
        this.link = link;
        // Once its token's file is gone it goes on showing the old token, and so is known for an orphan.
        this.token = tokenOf(home, alias) ?? this.token;
        link.send({
          ...helloOf(alias, this.token),
          instance: this.instance,
          open: this.options.open,
          epoch: this.journal.epoch,
          holding: this.worker.holding(),
        });
        reason = (await link.closed) ?? 'The connection to the hub was lost.';
        this.link = undefined;
        this.worker.attach(undefined);
        if (forGood) throw new Problem(`The hub refused this peer. ${reason}`);
      }
      if (!this.stopping) log?.waiting(reason);
    }
  }

  async stop(): Promise<void> {
    this.stopping = true;
    await this.worker.stopAll();
    clearInterval(this.heartbeat);
    const deadline = performance.now() + FAREWELL_MS;
    while (this.link && this.welcome?.definition && this.journal.entries.size > 0 && performance.now() < deadline)
      await sleep(5);
    this.link?.close();
    await this.link?.closed;
  }

  private receive(link: HubLink, frame: FromHub): void {
    const { worker, welcome } = this;
    if (frame.type === 'welcome') this.settleIn(link, frame);
    else if (frame.type === 'task' && welcome?.definition && !this.stopping)
      worker.accept(frame, welcome.definition, welcome.terms);
    else if (frame.type === 'ruling') worker.rule(frame.ref, frame);
    else if (frame.type === 'pause') worker.pause(frame.paused);
    else if (frame.type === 'notice') this.options.log?.told(frame.text, frame.posted);
    else if (frame.type === 'cancel') worker.cancel(frame.id);
    else if (frame.type === 'recorded') worker.forget(frame);
    else if (frame.type === 'counted') this.journal.forget(frame.call);
  }

  private settleIn(link: HubLink, welcome: Welcome): void {
    const { worker } = this;
    this.welcome = welcome;
    this.retryMs = RETRY_MS.first;
    this.options.log?.welcomed(welcome, (text) => this.link?.send({ type: 'say', text }));
    worker.attach(welcome.definition && link);
    if (welcome.definition) worker.resume(welcome.definition, welcome.terms);
    else void worker.stopAll();
    clearInterval(this.heartbeat);
    this.heartbeat = setInterval(() => worker.isBusy && worker.send({ type: 'alive' }), welcome.terms.heartbeatMs);
  }
}

function tokenOf(home: Home, alias: string): string | undefined {
  return readText(home.peerFile(alias, 'token'))?.trim();
}

function helloOf(alias: string, token: string | undefined): Hello {
  return {
    type: 'hello',
    alias,
    token,
    pid: process.pid,
    cwd: process.cwd(),
    instance: newId(),
    epoch: '',
    holding: [],
  };
}

/** Runs a peer until `stop` resolves. */
export async function servePeer(options: PeerOptions): Promise<void> {
  const { home, alias, stop } = options;
  home.create();
  const lock = takeLock(home.peerFile(alias, 'lock'), 'peer');
  if ('holder' in lock) {
    const link = await HubLink.open(home);
    link?.send({ ...helloOf(alias, tokenOf(home, alias)), open: options.open, duplicate: true });
    await link?.closed;
    throw new Problem(alreadyRunning(alias, lock.holder.pid));
  }
  const journal = new Journal(home.peerFile(alias, 'journal'));
  const peer = new Peer(options, journal);
  try {
    await Promise.race([peer.stayConnected(), stop]);
  } finally {
    await peer.stop();
    journal.close();
    lock.release();
  }
}
