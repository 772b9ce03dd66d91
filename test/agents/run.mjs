// Installs the pinned agent programs if need be, and runs their tests where there is no network but loopback.
import { spawnSync } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

const root = resolve(import.meta.dirname, '../..');
const borrowed = process.env.PEERDECK_TEST_AGENTS;
const modules = resolve(borrowed || import.meta.dirname, 'node_modules');
const home = mkdtempSync(join(tmpdir(), 'peerdeck-agents-'));
process.on('exit', () => rmSync(home, { recursive: true, force: true }));

function need(condition, message) {
  if (condition) return;
  console.error(message);
  process.exit(1);
}

function isolated(...argv) {
  const env = {
    PATH: `${modules}/.bin:${dirname(process.execPath)}:/usr/bin:/bin:/usr/sbin:/sbin`,
    HOME: home,
    LANG: 'C.UTF-8',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
  };
  const enter = ['--user', '--map-root-user', '--net', 'sh', '-c', 'ip link set lo up && exec "$@"', 'sh'];
  return spawnSync('unshare', [...enter, ...argv], { cwd: root, env, stdio: 'inherit' }).status === 0;
}

function install() {
  const pins = readFileSync(join(import.meta.dirname, 'package-lock.json'), 'utf8');
  const stamp = join(modules, '.installed');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === pins) return;
  console.error('Installing the agent programs (about 2 GB)...');
  const options = [
    '--prefix',
    import.meta.dirname,
    '--include=optional',
    '--ignore-scripts',
    '--no-audit',
    '--no-fund',
  ];
  const { status } = spawnSync('npm', ['ci', ...options, '--loglevel=error'], { stdio: 'inherit' });
  need(status === 0, 'The agent programs could not be installed.');
  // These put each program's binary in place, and may run it.
  for (const script of ['@anthropic-ai/claude-code/install.cjs', 'opencode-ai/postinstall.mjs'])
    need(isolated(process.execPath, join(modules, script)), `${script} failed.`);
  writeFileSync(stamp, pins);
}

need(Number.parseInt(process.versions.node) >= 22, 'The agent programs need Node 22 or later.');
need(isolated('true'), 'These tests need Linux with user namespaces, unshare (util-linux) and ip (iproute2).');
if (borrowed) need(existsSync(modules), `PEERDECK_TEST_AGENTS names ${borrowed}, which has no node_modules.`);
else install();
const vitest = ['node_modules/vitest/vitest.mjs', 'run', '--project', 'agents', ...process.argv.slice(2)];
process.exitCode = isolated(process.execPath, ...vitest) ? 0 : 1;
