import { WebSocket } from 'ws';
import { fromHubSchema } from './frames/from-hub.ts';
import type { Home } from './home.ts';
import { NONCE_HEADER, newSecret, PROOF_HEADER, proof, readAddress, sameSecret } from './hub-address.ts';
import { MAX_BACKLOG_BYTES } from './limits.ts';
import { messageOf } from './problem.ts';
import type { FromHub, ToHub } from './protocol.ts';
import { frameReader, sendFrames } from './wire.ts';

const HANDSHAKE_MS = 10_000;
const readFrames = frameReader(fromHubSchema);

/** A connection to the hub, from a peer or a command. */
export class HubLink {
  onFrame: (frame: FromHub) => void = () => {};
  /** Runs before each batch leaves. */
  beforeSend: () => void = () => {};
  /** Resolves when the connection has ended, with the reason where there is one. */
  readonly closed: Promise<string | undefined>;
  private outgoing: ToHub[] = [];

  private constructor(private readonly socket: WebSocket) {
    let reason: string | undefined;
    this.closed = new Promise((resolve) => socket.once('close', () => resolve(reason)));
    socket.on('message', (data) => {
      let frames: FromHub[];
      try {
        frames = readFrames(data);
      } catch (error) {
        reason = `The hub sent a frame that this version can't read (${messageOf(error)}).`;
        return socket.terminate();
      }
      for (const frame of frames) {
        if (frame.type === 'refused') reason = frame.reason;
        this.onFrame(frame);
      }
    });
  }

  /** Connects to the hub of this home. Undefined means that none answers. */
  static open(home: Home): Promise<HubLink | undefined> {
    const address = readAddress(home);
    if (!address) return Promise.resolve(undefined);
    const nonce = newSecret();
    const socket = new WebSocket(address.url, {
      headers: { [NONCE_HEADER]: nonce, [PROOF_HEADER]: proof(address.key, 'client', nonce) },
      handshakeTimeout: HANDSHAKE_MS,
      maxPayload: MAX_BACKLOG_BYTES,
      perMessageDeflate: false,
    });
    return new Promise((resolve) => {
      socket.on('error', () => resolve(undefined));
      socket.once('upgrade', ({ headers }) => {
        if (!sameSecret(headers[PROOF_HEADER], proof(address.key, 'hub', nonce))) socket.terminate();
      });
      socket.once('open', () => resolve(new HubLink(socket)));
    });
  }

  /** Frames of one turn of the event loop leave together. */
  send(frame: ToHub): void {
    if (this.outgoing.push(frame) === 1) setImmediate(() => this.flush());
  }

  get backlog(): number {
    return this.socket.bufferedAmount;
  }

  close(): void {
    this.flush();
    this.socket.close();
    // A hub that is suspended never answers the closing handshake.
    setTimeout(() => this.socket.terminate(), 1000).unref();
  }

  private flush(): void {
    const frames = this.outgoing;
    this.outgoing = [];
    this.beforeSend();
    sendFrames(this.socket, frames);
  }
}
