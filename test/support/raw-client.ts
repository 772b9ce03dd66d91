import { createHmac } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, onTestFinished } from 'vitest';
import { WebSocket } from 'ws';

/** A client written from docs/protocol.md alone, so the tests that use it pin what goes over the wire. */
export class RawClient {
  frames = [];
  socket;
  closed;

  static async connect(deck, headers = undefined) {
    const { url, key } = JSON.parse(readFileSync(deck.home.address, 'utf8'));
    const proof = {
      'peerdeck-nonce': 'n',
      'peerdeck-proof': createHmac('sha256', key).update('client:n').digest('hex'),
    };
    const client = new RawClient();
    client.socket = new WebSocket(url, { headers: headers ? headers(proof) : proof });
    client.socket.on('message', (data) => client.frames.push(...JSON.parse(data).frames));
    client.closed = new Promise((resolve) => client.socket.once('close', resolve));
    onTestFinished(() => client.socket.terminate());
    await new Promise((resolve, reject) => client.socket.on('open', resolve).on('error', reject));
    return client;
  }

  /** Joins with the alias's own token, unless `hello` says otherwise. */
  static async peer(deck, alias, hello = {}) {
    const client = await RawClient.connect(deck);
    const token = 'token' in hello ? hello.token : readFileSync(deck.home.peerFile(alias, 'token'), 'utf8').trim();
    client.send({
      type: 'hello',
      alias,
      token,
      pid: 1,
      cwd: deck.cwd,
      instance: `${Math.random()}`,
      epoch: 'e1',
      holding: [],
      ...hello,
    });
    await expect.poll(() => client.frames.length).toBeGreaterThan(0);
    return client;
  }

  send(...frames) {
    this.socket.send(JSON.stringify({ v: 1, frames }));
  }

  all(type) {
    return this.frames.filter((frame) => frame.type === type);
  }

  /** Takes the next frame of a type. */
  async next(type) {
    await expect.poll(() => this.all(type).length, { message: `a "${type}" frame` }).toBeGreaterThan(0);
    return this.frames.splice(this.frames.indexOf(this.all(type)[0]), 1)[0];
  }

  /** Takes the next task and says that it has started. */
  async begin() {
    const { id, attempt } = await this.next('task');
    this.send({ type: 'ack', id, attempt }, { type: 'started', id, attempt });
    return { id, attempt };
  }

  close() {
    this.socket.close();
    return this.closed;
  }
}
