import { execFileSync } from 'node:child_process';
import { cpSync, existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { Deck, Running } from '../support/deck.ts';

const ROOT = resolve(import.meta.dirname, '../..');
const NETWORK_SETTINGS = /^(NODE_EXTRA_CA_CERTS|SSL_CERT_(FILE|DIR)|npm_config_registry|(https?|no)_proxy)$/i;
export const INSTALL = { timeout: 300_000 };

function git(cwd, ...args) {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.test', '-c', 'commit.gpgsign=false'];
  return execFileSync('git', [...identity, ...args], { cwd, encoding: 'utf8', stdio: 'pipe' });
}

/** A scratch home, and a repository of the work tree as it is now, with nothing installed or built. */
export class Sandbox {
  deck = new Deck();
  clone = join(this.deck.root, 'clone');
  prefix = join(this.deck.root, 'prefix');

  constructor() {
    const files = git(ROOT, 'ls-files', '-z', '--cached', '--others', '--exclude-standard').split('\0');
    for (const file of files)
      if (file && existsSync(join(ROOT, file))) cpSync(join(ROOT, file), join(this.clone, file));
    git(this.clone, 'init');
    git(this.clone, 'add', '.');
    git(this.clone, 'commit', '-m', 'Add the license and all else');
  }

  /** In a process group of its own, so that all it starts ends with the test. */
  start(argv, { cwd = this.deck.cwd, env = {} } = {}) {
    const running = new Running(argv, { cwd, env: { ...this.deck.env, ...env }, detached: true });
    const { child } = running;
    onTestFinished(async () => {
      if (!child.stdout.closed) process.kill(-child.pid, 'SIGTERM');
      await running.exited;
    });
    return running;
  }

  /** npm gets the developer's way to the registry and their cache, and a global prefix of its own. */
  npm(args, { cwd = this.clone, env = {} } = {}) {
    const settings = {
      ...Object.fromEntries(Object.entries(process.env).filter(([name]) => NETWORK_SETTINGS.test(name))),
      npm_config_userconfig: process.env.npm_config_userconfig ?? join(homedir(), '.npmrc'),
      npm_config_cache: process.env.npm_config_cache ?? join(homedir(), '.npm'),
      npm_config_globalconfig: process.env.npm_config_globalconfig,
      npm_config_prefix: this.prefix,
      npm_config_prefer_offline: 'true',
    };
    return this.start(['npm', ...args], { cwd, env: { ...settings, ...env } });
  }

  async succeeds(running) {
    const { code, stdout, stderr } = await running.exited;
    expect(code, stderr).toBe(0);
    return stdout;
  }

  /** Runs a hub, a peer and a delegation with the program `bin`, and gives the result. */
  async delegateWith(bin, text) {
    await this.start([bin, 'hub', '--headless']).says('is listening');
    await this.start([bin, 'peer', 'shouter', '--exec', 'tr a-z A-Z']).says('is active');
    return this.succeeds(this.start([bin, 'delegate', 'shouter', text]));
  }
}
