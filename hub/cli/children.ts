import { type ChildProcess, spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { dirname } from 'node:path';
import { makeFolder, OWNER_ONLY, readText } from '../../shared/files.ts';
import { selfScript } from '../../shared/self-command.ts';

const STOP_GRACE_MS = 8000;

/** A `peerdeck` process that ends when this one does, however this one ends: it watches the channel between them. */
export class Child {
  /** Resolves when it has ended, with the last that it printed. */
  readonly ended: Promise<string>;
  /** Resolves when it says that it is ready, with what it has to tell the operator. */
  readonly ready: Promise<string[]>;
  private readonly process: ChildProcess;

  constructor(args: string[], logFile: string) {
    makeFolder(dirname(logFile));
    const log = openSync(logFile, 'w', OWNER_ONLY);
    // In a session of its own, so that Ctrl-C reaches only the parent, which stops the peers before the hub.
    this.process = spawn(process.execPath, [selfScript(), ...args], {
      stdio: ['ignore', log, log, 'ipc'],
      detached: true,
    });
    closeSync(log);
    this.ready = new Promise((resolve) =>
      this.process.once('message', (said) => resolve(Array.isArray(said) ? said.map(String) : [])),
    );
    this.ended = new Promise((resolve) => {
      this.process.once('error', (error) => resolve(error.message));
      this.process.once('exit', (code, signal) => {
        const last = readText(logFile)?.trimEnd().split('\n').slice(-2).join('\n');
        resolve(signal ? `It was ended by ${signal}.` : code === 0 ? '' : (last ?? ''));
      });
    });
  }

  async stop(): Promise<void> {
    this.process.kill('SIGTERM');
    const timer = setTimeout(() => this.process.kill('SIGKILL'), STOP_GRACE_MS);
    await this.ended;
    clearTimeout(timer);
  }
}
