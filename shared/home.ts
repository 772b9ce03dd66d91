import { chmodSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { aliasKey } from './alias.ts';
import { makeFolder } from './files.ts';

export const DEFAULT_HOME = join(homedir(), '.peerdeck');

/** Every path inside the home. */
export class Home {
  readonly root: string;
  readonly address: string;
  readonly lock: string;
  readonly operatorToken: string;
  readonly registry: string;
  readonly peers: string;
  readonly audits: string;
  readonly logHead: string;
  readonly snapshot: string;
  readonly hubLog: string;
  readonly history: string;
  readonly config: string;
  readonly screening: string;
  readonly policy: string;
  readonly hosts: string;

  constructor(root: string = process.env.PEERDECK_HOME || DEFAULT_HOME) {
    this.root = resolvePath(root);
    this.address = join(this.root, 'hub.json');
    this.lock = join(this.root, 'state', 'lock');
    this.operatorToken = join(this.root, 'operator.token');
    this.registry = join(this.root, 'registry', 'agents.json');
    this.peers = join(this.root, 'peers');
    this.audits = join(this.root, 'audits');
    this.logHead = join(this.root, 'state', 'log-head');
    this.snapshot = join(this.root, 'state', 'snapshot');
    this.hubLog = join(this.root, 'state', 'hub.log');
    this.history = join(this.root, 'state', 'history');
    this.config = join(this.root, 'config.yaml');
    this.screening = join(this.root, 'screening.yaml');
    this.policy = join(this.root, 'policy.yaml');
    this.hosts = join(this.root, 'state', 'hosts');
  }

  peerFile(
    alias: string,
    name: 'token' | 'journal' | 'lock' | 'bin' | 'peer.log' | 'threads' | 'memory.md' | 'plugin',
  ): string {
    return join(this.peers, aliasKey(alias), name);
  }

  create(): void {
    makeFolder(this.root);
    chmodSync(this.root, 0o700);
  }
}

/** An absolute path. A leading `~` is expanded, because no shell has seen a path typed in the dashboard. */
export function resolvePath(path: string, from: string = process.cwd()): string {
  return resolve(from, path.replace(/^~(?=\/|$)/, homedir));
}
