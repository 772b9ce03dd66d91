import type { WebSocket } from 'ws';
import { Damage } from '../../audits/replay.ts';
import type { Store } from '../../audits/store.ts';
import { toHubSchema } from '../../shared/frames/to-hub.ts';
import { FRAMES_PER_SECOND, MAX_BACKLOG_BYTES } from '../../shared/limits.ts';
import { messageOf } from '../../shared/problem.ts';
import type { FromHub, ToHub } from '../../shared/protocol.ts';
import { clip } from '../../shared/text.ts';
import { frameReader, sendFrames } from '../../shared/wire.ts';

const readFrames = frameReader(toHubSchema);
const CLOSE_GRACE_MS = 1000;

/** The hub's end of one socket. Nothing leaves through it before the events of its turn are on disk. */
export class Connection {
  onFrame: (frame: ToHub) => void = () => {};
  /** Hears of a frame that breaks the protocol, just before the connection is ended for it. */
  onViolation: (reason: string) => void = () => {};
  /** Each hears once that the connection has ended, whichever side ended it. */
  readonly onEnd = new Set<(reason?: string) => void>();
  framesPerSecond: number = FRAMES_PER_SECOND.untrusted;
  ended = false;
  private outgoing: FromHub[] = [];
  /** When the frames read so far will have been paid for, at the allowed rate. */
  private paidUntil = 0;

  constructor(
    private readonly socket: WebSocket,
    private readonly store: Store,
  ) {
    socket.on('message', (data) => {
      let frames: ToHub[];
      try {
        frames = readFrames(data);
      } catch (error) {
        return this.violation(`Malformed frame: ${clip(messageOf(error), 300)}`);
      }
      this.contain(() => frames.forEach((frame) => this.ended || this.onFrame(frame)));
      this.throttle(frames.length);
    });
    socket.on('error', (error) => this.violation(`Malformed frame: ${error.message}`));
    socket.on('close', () => this.end());
  }

  send(frame: FromHub): void {
    if (!this.ended && this.outgoing.push(frame) === 1) this.store.afterSync((synced) => this.flush(synced));
  }

  /** Bytes that the other side has yet to read. */
  get backlog(): number {
    return this.socket.bufferedAmount;
  }

  violation(reason: string): void {
    if (this.ended) return;
    this.onViolation(reason);
    this.refuse(reason, false);
  }

  /** Ends the connection, and tells the other side why and whether to come back. */
  refuse(reason: string, retry: boolean): void {
    if (this.ended) return;
    this.end(reason);
    this.store.afterSync(() => {
      sendFrames(this.socket, [{ type: 'refused', reason, retry } satisfies FromHub]);
      this.socket.resume();
      this.socket.close();
      setTimeout(() => this.socket.terminate(), CLOSE_GRACE_MS).unref();
    });
  }

  /** What goes wrong for one connection ends that one, not the hub. */
  private contain(work: () => void): void {
    try {
      work();
    } catch (error) {
      if (error instanceof Damage) throw error;
      this.refuse(`The hub could not serve this connection: ${messageOf(error)}`, true);
    }
  }

  private flush(synced: boolean): void {
    const frames = this.outgoing;
    this.outgoing = [];
    if (!synced) return;
    this.contain(() => sendFrames(this.socket, frames));
    if (this.backlog > MAX_BACKLOG_BYTES) this.refuse('It did not read what the hub sent.', true);
  }

  /** Past a second's allowance the hub stops reading for a while, so a flood slows its sender and loses nothing. */
  private throttle(frames: number): void {
    const now = performance.now();
    this.paidUntil = Math.max(this.paidUntil, now) + (Math.max(1, frames) * 1000) / this.framesPerSecond;
    const excess = this.paidUntil - now - 1000;
    if (excess <= 0 || this.ended || this.socket.isPaused) return;
    this.socket.pause();
    setTimeout(() => this.socket.resume(), Math.min(excess, 60_000)).unref();
  }

  private end(reason?: string): void {
    if (this.ended) return;
    this.ended = true;
    for (const listener of this.onEnd) listener(reason);
  }
}
