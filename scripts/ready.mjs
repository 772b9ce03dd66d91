// Installs and builds whatever is missing or stale. It runs before node_modules exists, so it imports only Node.
import { spawnSync } from 'node:child_process';
import { lstatSync, readlinkSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { isBuilt, isInstalled } from './stamp.mjs';

const LOCK = '.ready.lock';
const LONGEST_HOLD_MS = 15 * 60 * 1000;

function isAbandoned() {
  try {
    process.kill(Number(readlinkSync(LOCK)), 0);
    return Date.now() - lstatSync(LOCK).mtimeMs > LONGEST_HOLD_MS;
  } catch (error) {
    return error.code === 'ESRCH' || error.code === 'EPERM';
  }
}

async function takeLock() {
  for (let tries = 0; ; tries++) {
    try {
      // A link is made with its content in one step, so nobody sees a lock that has no holder yet.
      return symlinkSync(`${process.pid}`, LOCK);
    } catch (error) {
      if (error.code !== 'EEXIST') throw error;
    }
    if (isAbandoned()) rmSync(LOCK, { force: true });
    else if (tries === 20) console.error('Waiting for another terminal to install and build Peerdeck...');
    await sleep(50);
  }
}

function install() {
  console.error("Installing Peerdeck's dependencies...");
  // The npm that runs this script passes its own options down, such as --global, --prefix and --dry-run.
  const here = ['--prefix', process.cwd(), '--global=false', '--location=project', '--dry-run=false', '--json=false'];
  const whole = ['--include=dev', '--include=optional', '--package-lock', '--no-save'];
  const quiet = ['--ignore-scripts', '--no-audit', '--no-fund', '--loglevel=error'];
  // Not "npm ci", which would first empty node_modules under whatever is running from it.
  const { status } = spawnSync('npm', ['install', ...here, ...whole, ...quiet], { stdio: ['ignore', 2, 2] });
  if (status !== 0) throw new Error('The dependencies could not be installed. Try "npm ci" to see why.');
}

process.chdir(join(import.meta.dirname, '..'));
if (!isInstalled() || !isBuilt()) {
  await takeLock();
  try {
    if (!isInstalled()) install();
    if (!isBuilt()) {
      console.error('Building Peerdeck...');
      await (await import('./build.mjs')).buildDist();
    }
  } catch (error) {
    // esbuild has printed its own errors already.
    console.error(error.errors ? 'The build failed.' : error.message);
    process.exitCode = 1;
  } finally {
    rmSync(LOCK, { force: true });
  }
}
