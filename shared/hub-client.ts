import { actingAgent } from './acting-agent.ts';
import { readText } from './files.ts';
import type { Home } from './home.ts';
import { HubLink } from './hub-link.ts';
import { Problem } from './problem.ts';
import type { FromHub, Invocation, Login, Progress, Reply, Surface } from './protocol.ts';

/** The connection ended with a call unanswered. */
export class HubLost extends Problem {}

export type FeedFrame = Extract<FromHub, { type: 'events' | 'output' }>;

interface PendingCall {
  resolve(reply: Reply): void;
  reject(error: Error): void;
  onProgress?(progress: Progress): void;
}

/** Runs commands on the hub, and watches its events. */
export class HubClient {
  readonly closed: Promise<string | undefined>;
  private readonly calls = new Map<number, PendingCall>();
  private nextRef = 1;
  private onFeed?: (frame: FeedFrame) => void;
  private lost?: HubLost;

  private constructor(private readonly link: HubLink) {
    link.onFrame = (frame) => this.receive(frame);
    this.closed = link.closed.then((reason) => {
      this.lost = new HubLost(reason ?? 'The connection to the hub was lost.');
      for (const call of this.calls.values()) call.reject(this.lost);
      this.calls.clear();
      return reason;
    });
  }

  /** Connects as an agent: `as`, or the one in whose task this runs. Else as the operator. Undefined means that no hub answers. */
  static async connect(home: Home, as?: Login['agent']): Promise<HubClient | undefined> {
    const link = await HubLink.open(home);
    if (!link) return undefined;
    const agent = as ?? actingAgent(home);
    const token = readText(agent ? home.peerFile(agent.alias, 'token') : home.operatorToken);
    link.send({ type: 'login', token: token?.trim() ?? '', agent });
    return new HubClient(link);
  }

  call({ command, input }: Invocation, surface: Surface, onProgress?: (progress: Progress) => void): Promise<Reply> {
    if (this.lost) return Promise.reject(this.lost);
    const ref = this.nextRef++;
    const width = surface === 'json' ? undefined : process.stdout.columns;
    this.link.send({ type: 'call', ref, command, input, surface, width, cwd: process.cwd() });
    return new Promise((resolve, reject) => this.calls.set(ref, { resolve, reject, onProgress }));
  }

  /** Delivers the latest events (`past`), then each new one, and tasks' output as it streams; or `only` new events of those types. */
  watch(onFeed: (frame: FeedFrame) => void, only?: string[]): void {
    this.onFeed = onFeed;
    this.link.send({ type: 'watch', only });
  }

  close(): void {
    this.link.close();
  }

  private receive(frame: FromHub): void {
    if (frame.type === 'progress') this.calls.get(frame.ref)?.onProgress?.(frame);
    else if (frame.type === 'events' || frame.type === 'output') this.onFeed?.(frame);
    else if (frame.type === 'reply') {
      this.calls.get(frame.ref)?.resolve(frame);
      this.calls.delete(frame.ref);
    }
  }
}
