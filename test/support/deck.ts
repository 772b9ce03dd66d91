import { spawn, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished } from 'vitest';
import { Home } from '../../shared/home.ts';
import { scratch } from './scratch.ts';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

/** A real process, with all that it has printed so far. */
export class Running {
  child;
  exited;
  stderr = '';
  private chunks = [];

  constructor(argv, { stdin = '', ...options }) {
    this.child = spawn(argv[0], argv.slice(1), options);
    this.child.stdout.on('data', (chunk) => this.chunks.push(chunk));
    this.child.stderr.setEncoding('utf8').on('data', (text) => (this.stderr += text));
    this.child.stdin.on('error', () => {});
    if (stdin !== null) this.child.stdin.end(stdin);
    this.exited = new Promise((resolve) => this.child.once('close', resolve)).then((code) => {
      return { code, stdout: this.stdout, stderr: this.stderr, bytes: Buffer.concat(this.chunks) };
    });
  }

  get stdout() {
    return Buffer.concat(this.chunks).toString();
  }

  says(text) {
    return expect.poll(() => this.stdout + this.stderr).toMatch(text);
  }

  kill(signal = 'SIGKILL') {
    this.child.kill(signal);
    return this.exited;
  }
}

/** A scratch home and work folder, and the built `peerdeck` run in them. Everything ends with the test. */
export class Deck {
  root = scratch();
  home = new Home(join(this.root, 'home'));
  cwd = join(this.root, 'work');
  /** Nothing else of the developer's environment, and so no key, reaches the product. */
  env = {
    PATH: `${dirname(process.execPath)}:/usr/bin:/bin`,
    HOME: this.root,
    PEERDECK_HOME: this.home.root,
    LANG: 'C.UTF-8',
  };
  private processes = [];

  constructor(config = undefined) {
    mkdirSync(this.cwd);
    this.home.create();
    if (config) writeFileSync(this.home.config, JSON.stringify(config));
    onTestFinished(() => Promise.all(this.processes.map((each) => each.kill())).then(() => {}));
  }

  /** `through` is a program to run it under; `stdin: null` leaves its input open. */
  start(args, { env = {}, through = [], ...options } = {}) {
    const running = new Running([...through, process.execPath, CLI, ...args], {
      cwd: this.cwd,
      env: { ...this.env, ...env },
      ...options,
    });
    this.processes.push(running);
    return running;
  }

  run(...args) {
    return this.start(args).exited;
  }

  async json(...args) {
    const { stdout, stderr } = await this.run(...args, '--json');
    expect(stdout, stderr).not.toBe('');
    return JSON.parse(stdout);
  }

  async hub(options = {}) {
    const hub = this.start(['hub', '--headless'], options);
    await hub.says('is listening');
    return hub;
  }

  /** Starts a peer, and waits until the hub has welcomed it. */
  async peer(alias, args = [], options = {}) {
    const peer = this.start(['peer', alias, ...args], options);
    await peer.says(/ is active| joined as /);
    return peer;
  }

  exec(alias, command, ...args) {
    return this.peer(alias, ['--exec', command, ...args]);
  }

  /** Delegates with no wait, and gives the task's id. */
  async send(alias, text, ...args) {
    return (await this.json('delegate', alias, text, '--no-wait', ...args)).id;
  }

  reaches(id, state) {
    return expect.poll(async () => (await this.json('task', id)).state).toBe(state);
  }

  async statuses() {
    return (await this.json('peer-status')).map(({ alias, status }) => `${alias} ${status}`);
  }

  logFiles() {
    return readdirSync(this.home.audits).map((day) => join(this.home.audits, day, 'orchestration.log'));
  }

  /** The log as it is on disk, read with none of the product's code. */
  events(type = undefined) {
    const lines = this.logFiles().flatMap((file) => readFileSync(file, 'utf8').split('\n').slice(0, -1));
    return lines.map((line) => JSON.parse(line)).filter((event) => !type || event.type === type);
  }

  /** A file of the work folder, or '' while there is none. */
  read(name) {
    const path = join(this.cwd, name);
    return existsSync(path) ? readFileSync(path, 'utf8') : '';
  }

  write(name, content = '') {
    mkdirSync(dirname(join(this.cwd, name)), { recursive: true });
    writeFileSync(join(this.cwd, name), content);
  }
}

/** Shell that waits until the test writes the file `name`. */
export function until(name) {
  return `until [ -e ${name} ]; do sleep 0.02; done`;
}

export function processState(pid) {
  return spawnSync('ps', ['-o', 'stat=', '-p', `${pid}`.trim()], { encoding: 'utf8' }).stdout.trim();
}

export function isAlive(pid) {
  return /^[^Z]/.test(processState(pid));
}
