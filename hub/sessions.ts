import type { WebSocket } from 'ws';
import { HUB, OPERATOR, UNTRUSTED } from '../shared/alias.ts';
import { FRAMES_PER_SECOND, MAX_CALLS_PER_CONNECTION } from '../shared/limits.ts';
import { EXIT, messageOf, Problem } from '../shared/problem.ts';
import type { CallFrame, Hello, Login, Reply, ToHub } from '../shared/protocol.ts';
import { redact } from '../shared/secrets/redact.ts';
import type { Caller } from './commands/command.ts';
import { runCommand } from './commands/run.ts';
import { Feed } from './feed.ts';
import type { Hub } from './hub.ts';
import { Connection } from './mesh/connection.ts';
import { logName, type Peer } from './mesh/presence.ts';
import { spoken } from './mesh/task.ts';

const GREETING_MS = 10_000;
const REFUSALS_LOGGED_PER_MINUTE = 60;
const UNKNOWN = `${UNTRUSTED}?`;

/** Learns who is behind each connection from its first frame, and from then on takes the sender from the connection. */
export class Sessions {
  private readonly connections = new Set<Connection>();
  private readonly feed: Feed;
  private refusals = { minute: 0, count: 0 };

  constructor(private readonly hub: Hub) {
    this.feed = new Feed(hub.store);
    // After a forgotten turn nobody's picture can be trusted. Everyone comes back and compares notes with the log.
    hub.store.onFault.add((fault) => this.endAll(fault.message));
  }

  accept(socket: WebSocket): void {
    const connection = new Connection(socket, this.hub.store);
    const timer = setTimeout(() => connection.violation('It did not say who it is.'), GREETING_MS);
    this.connections.add(connection);
    connection.onEnd.add(() => {
      clearTimeout(timer);
      this.connections.delete(connection);
    });
    connection.onViolation = (reason) => this.logRefusal(reason);
    connection.onFrame = (frame) => {
      clearTimeout(timer);
      if (frame.type === 'hello') this.greetPeer(connection, frame);
      else if (frame.type === 'login') this.greetClient(connection, frame);
      else connection.violation(`It sent "${frame.type}" before saying who it is.`);
    };
  }

  /** Anything on this machine can be refused, so refusals may not be a way to fill the disk. */
  logRefusal(reason: string, who: string = UNKNOWN): void {
    const minute = Math.floor(this.hub.store.now() / 60_000);
    if (minute !== this.refusals.minute) this.refusals = { minute, count: 0 };
    const left = REFUSALS_LOGGED_PER_MINUTE - ++this.refusals.count;
    if (left < 0) return;
    const said = left === 0 ? `${reason} Further refusals in this minute are not logged.` : reason;
    this.hub.store.emit({ type: 'connection.refused', sender: HUB, recipient: who, reason: redact(said).text });
  }

  endAll(reason: string): void {
    this.hub.reports.closing = true;
    for (const connection of this.connections) connection.refuse(reason, true);
    this.hub.reports.closing = false;
  }

  private greetPeer(connection: Connection, hello: Hello): void {
    if (this.hub.store.fault) return connection.refuse(this.hub.store.fault.message, true);
    try {
      const peer = this.hub.presence.admit(connection, hello);
      connection.onViolation = (reason) => this.logRefusal(reason, logName(peer));
      connection.onFrame = (frame) => this.fromPeer(peer, frame);
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      connection.violation(error.message);
    }
  }

  private fromPeer(peer: Peer, frame: ToHub): void {
    const { reports, requests, messages, usage } = this.hub;
    if (frame.type === 'hello' || frame.type === 'login' || frame.type === 'call' || frame.type === 'watch') {
      return peer.connection.violation(`A peer may not send "${frame.type}".`);
    }
    if (frame.type === 'say') return messages.receive(peer, frame.text);
    if (peer.status !== 'active') {
      const said = frame.type === 'result' ? spoken(frame) : frame.type === 'output' ? frame.text : '';
      return said ? messages.receive(peer, said) : undefined;
    }
    peer.heard = true;
    switch (frame.type) {
      case 'ack':
        return reports.acknowledged(peer, frame);
      case 'started':
        return reports.started(peer, frame);
      case 'alive':
        return reports.alive(peer);
      case 'usage':
        return usage.count(peer, frame);
      case 'request':
        return requests.receive(peer, frame);
      case 'output':
        return reports.current(peer, frame) && this.feed.output(frame.id, peer.alias, redact(frame.text).text);
      case 'result':
        return void reports.finished(peer, frame).catch((error) => peer.connection.refuse(messageOf(error), true));
    }
  }

  private greetClient(connection: Connection, { token, agent }: Login): void {
    const { registry, store } = this.hub;
    const name = agent ? registry.backs(agent.alias, token)?.alias : registry.isOperator(token) && OPERATOR;
    if (!name) return connection.violation(`Its token is not ${agent ? "that agent's" : "the operator's"}.`);
    const caller: Caller = { name, task: agent?.task };
    store.emit({ type: 'client.connected', sender: name, recipient: HUB });
    connection.framesPerSecond = FRAMES_PER_SECOND.trusted;
    connection.onViolation = (reason) => this.logRefusal(reason, name);

    let calls = 0;
    const answer = async (frame: CallFrame): Promise<void> => {
      const { ref } = frame;
      const reply: Reply =
        ++calls > MAX_CALLS_PER_CONNECTION
          ? { exit: EXIT.failure, notes: [`One connection may wait on ${MAX_CALLS_PER_CONNECTION} calls at once.`] }
          : await runCommand(this.hub, frame, {
              caller,
              progress: (progress) => connection.send({ type: 'progress', ref, ...progress }),
              onEnd: connection.onEnd,
            });
      calls--;
      connection.send({ type: 'reply', ref, ...reply });
    };
    connection.onFrame = (frame) => {
      if (agent && !registry.backs(name, token)) connection.violation(`"${name}" was removed.`);
      else if (frame.type === 'call') void answer(frame);
      else if (frame.type === 'watch' && !agent) this.feed.add(connection, frame.only);
      else connection.violation(`${name} may not send "${frame.type}" here.`);
    };
  }
}
