import { Readable, Writable } from 'node:stream';
import { setTimeout as delay } from 'node:timers/promises';
import { ndJsonStream, type Stream } from '@agentclientprotocol/sdk';
import { type Contained, spawnContained } from '../contained.ts';

const STDERR_KEPT_CHARS = 2000;
const EXIT_WAIT_MS = 2000;
const NOT_FOUND = 127;

/** Waits for a promise, but no longer than `ms`. */
export function atMost<T>(ms: number, promise: Promise<T>): Promise<T | undefined> {
  return Promise.race([promise, delay(ms, undefined, { ref: false })]);
}

/** An agent program, for the length of one task: each takes hundreds of megabytes, so none is kept idle. */
export class AgentProcess {
  readonly stream: Stream;
  /** How it ended, in words that follow its name. */
  readonly exited: Promise<string>;
  stderr = '';
  private readonly contained: Contained;

  constructor(command: string, cwd: string, env: NodeJS.ProcessEnv) {
    this.contained = spawnContained(command, cwd, env);
    const { child } = this.contained;
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.stderr = (this.stderr + text).slice(-STDERR_KEPT_CHARS);
    });
    this.exited = new Promise((resolve) => {
      child.once('error', (error) => resolve(`could not be started: ${error.message}`));
      child.once('exit', (code, signal) => {
        if (code === NOT_FOUND) resolve('was not found. Install it, or put it on the PATH of the peer');
        else resolve(signal ? `was ended by ${signal}` : `exited with code ${code}`);
      });
    });
    // A write fails once it has gone, and its exit says why.
    child.stdin.on('error', () => {});
    this.stream = ndJsonStream(Writable.toWeb(child.stdin), Readable.toWeb(child.stdout));
  }

  pause(paused: boolean): void {
    this.contained.pause(paused);
  }

  /** Lets it write its conversation to disk, then ends all that it started. */
  async end(): Promise<void> {
    const { child } = this.contained;
    child.stdin.end();
    await atMost(EXIT_WAIT_MS, this.exited);
    await this.contained.stop();
    child.stdout.destroy();
    child.stderr.destroy();
  }
}
