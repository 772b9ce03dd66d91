import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { Home } from '../../shared/home.ts';
import { HubClient } from '../../shared/hub-client.ts';

export const CLI = resolve('dist/cli.js');

/** The bundle of a file in programs/. */
export function program(name) {
  return join(import.meta.dirname, `${name}.mjs`);
}

/** A scratch home and the processes that one section starts in it. */
export class Rig {
  root = mkdtempSync(join(tmpdir(), 'peerdeck-bench-'));
  home = new Home(join(this.root, 'home'));
  /** Nothing else is passed on: NODE_EXTRA_CA_CERTS alone multiplies Node's start-up time. */
  options = { cwd: this.root, env: { PATH: process.env.PATH, HOME: this.root, PEERDECK_HOME: this.home.root } };
  private endings = [];

  constructor(private smoke = false) {}

  /** How many times to do something: a smoke run does it a hundredth as often. */
  times(count) {
    return this.smoke ? Math.ceil(count / 100) : count;
  }

  atClose(end) {
    this.endings.unshift(end);
  }

  /** Runs Node to its end, and gives what it printed. */
  run(...args) {
    return execFileSync(process.execPath, args, { ...this.options, encoding: 'utf8', stdio: 'pipe' });
  }

  /** Starts Node, and waits until it prints `ready`. */
  start(args, ready) {
    const child = spawn(process.execPath, args, this.options);
    const closed = once(child, 'close');
    this.atClose(() => child.kill() && closed);
    return new Promise((resolve, reject) => {
      let said = '';
      const hear = (text) => {
        said = (said + text).slice(-4096);
        const match = ready.exec(said);
        if (match) resolve({ pid: child.pid, match });
      };
      child.stdout.on('data', hear);
      child.stderr.on('data', hear);
      closed.then(() => reject(new Error(`${args.join(' ')} ended early.\n${said}`)), reject);
    });
  }

  hub() {
    return this.start([CLI, 'hub', '--headless'], /is listening/);
  }

  execPeer() {
    return this.start([CLI, 'peer', 'cat', '--exec', 'cat'], /is active/);
  }

  /** A function that sends a text through the real hub to a peer that echoes it, and gives the result. */
  async echoThroughHub() {
    await this.hub();
    this.run(CLI, 'add', 'echo', '--concurrency', '64');
    await this.start([program('echo-peer'), 'echo'], /ready/);
    const client = await HubClient.connect(this.home);
    this.atClose(() => client.close());
    return async (task) => {
      const { value, notes } = await client.call({ command: 'delegate', input: { alias: 'echo', task } }, 'json');
      assert.equal(value?.state, 'done', notes?.join('\n'));
      return value.result;
    };
  }

  async close() {
    for (const end of this.endings) await end();
    rmSync(this.root, { recursive: true });
  }
}
