import { existsSync, rmSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { alreadyRunning } from '../../shared/alias.ts';
import type { Home } from '../../shared/home.ts';
import { lockHolder } from '../../shared/lock.ts';
import { messageOf, Problem } from '../../shared/problem.ts';
import type { Welcome } from '../../shared/protocol.ts';
import type { Seat, SeatOptions } from '../../shared/seat.ts';
import { type PeerLog, servePeer } from '../peer.ts';
import { ClaudeDesk } from '../runtimes/claude-code/claude-desk.ts';
import type { Desk } from './desk.ts';
import { PolledDesk } from './polled-desk.ts';

/** Long enough for a peer to find a hub that has just started. */
const CONNECT_MS = 2000;
const VACANCY_MS = 500;
const NOTICES_KEPT = 20;

/** A peer with no console: stdout is the MCP client's, and what a peer would print is kept for the model. */
class OpenSeat implements Seat, PeerLog {
  readonly left: Promise<void>;
  private readonly desk: Desk;
  private line?: { isAgent: boolean; say(text: string): void };
  private absence = '';
  private notices: string[] = [];
  /** The hub answers each `say` in turn. */
  private awaitingAnswer: ((text: string, posted: boolean) => void)[] = [];

  constructor(
    private readonly home: Home,
    private readonly options: SeatOptions,
  ) {
    const warn = (text: string): void => void this.say(text).catch(() => this.told(text));
    this.desk = options.program === 'mcp' ? new PolledDesk() : new ClaudeDesk(home, process.ppid, process.env, warn);
    this.waiting();
    this.left = this.serve();
  }

  async isAgent(): Promise<boolean> {
    for (const deadline = performance.now() + CONNECT_MS; !this.line; await sleep(20))
      if (performance.now() > deadline) throw new Problem(`${this.absence} Nothing was sent or read.`);
    return this.line.isAgent;
  }

  async say(text: string): Promise<string> {
    await this.isAgent();
    return new Promise((resolve, reject) => {
      this.awaitingAnswer.push((answer, posted) => (posted ? resolve(answer) : reject(new Problem(answer))));
      this.line?.say(text);
    });
  }

  collect(): string[] {
    return [...this.notices.splice(0).map((notice) => `From the hub: ${notice}`), ...this.desk.collect()];
  }

  answer(task: string, text: string): string | undefined {
    return this.desk.answer(task, text);
  }

  waiting(reason = `No hub is running for ${this.home.root}. The operator starts one with "peerdeck up".`): void {
    this.line = undefined;
    this.absence = reason;
    for (const answer of this.awaitingAnswer.splice(0)) answer(`${reason} The message may not have arrived.`, false);
  }

  welcomed({ definition }: Welcome, say: (text: string) => void): void {
    this.line = { isAgent: definition !== undefined, say };
    this.options.onWelcome();
  }

  told(notice: string, posted?: boolean): void {
    if (posted === undefined) this.notices = [...this.notices, notice].slice(-NOTICES_KEPT);
    else this.awaitingAnswer.shift()?.(notice, posted);
  }

  received(): void {}
  streamed(): void {}
  ended(): void {}

  /** A client hides a server that exits, so one that can't join stays, and gives the reason at each call. */
  private async serve(): Promise<void> {
    const { home, desk, options } = this;
    const { alias, program: open } = options;
    const lock = home.peerFile(alias, 'lock');
    let stopped = false;
    const stop = options.stop.then(() => {
      stopped = true;
      // After the peer has marked its runs as interrupted, which it does as soon as it hears of the stop.
      setImmediate(() => desk.close());
    });
    for (let holder = lockHolder(lock); holder && !stopped; holder = lockHolder(lock)) {
      this.waiting(alreadyRunning(alias, holder.pid));
      await Promise.race([sleep(VACANCY_MS), stop]);
    }
    if (!stopped) {
      await servePeer({ home, alias, open, stop, log: this, runtime: (job) => desk.run(job) }).catch((error) =>
        this.waiting(`${messageOf(error)} Then restart this MCP server.`),
      );
    }
    await stop;
    desk.close();
    // Each guest has a new alias, and would leave a folder behind.
    if (options.isGuest && !existsSync(home.peerFile(alias, 'token')))
      rmSync(dirname(lock), { recursive: true, force: true });
  }
}

export function takeSeat(home: Home, options: SeatOptions): Seat {
  return new OpenSeat(home, options);
}
