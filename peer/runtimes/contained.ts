import { type ChildProcessByStdio, type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import type { Writable } from 'node:stream';
import { newId } from '../../shared/id.ts';
import reaperScript from './reaper.sh?raw';

type Reaper = ChildProcessByStdio<Writable, null, null>;

/** A reaper is a process apart, because nothing inside a peer runs after SIGKILL. Idle ones are used again. */
const idle: Reaper[] = [];

function takeReaper(): Reaper {
  const reused = idle.pop();
  if (reused?.stdin.writable) return reused;
  const reaper = spawn('/bin/sh', ['-c', reaperScript], {
    stdio: ['pipe', 'ignore', 'ignore'],
    detached: true,
    cwd: '/',
    // The peer's own path may hold a folder that a sandboxed command can write to.
    env: { PATH: '/usr/bin:/bin:/run/current-system/sw/bin' },
  });
  // With no reaper to be had, the spawn of the work itself fails too, and reports the cause.
  reaper.on('error', () => {});
  reaper.stdin.on('error', () => {});
  return reaper;
}

export interface Contained {
  child: ChildProcessWithoutNullStreams;
  /** Ends the process and all that it started: SIGTERM, and a second later SIGKILL. */
  stop(): Promise<void>;
  /** Suspends its process group, or lets it go on. */
  pause(paused: boolean): void;
  /** It ended by itself. What it left running on purpose stays. */
  release(): void;
}

/** Starts a shell command that can't outlive this process. */
export function spawnContained(command: string, cwd: string, env: NodeJS.ProcessEnv): Contained {
  const reaper = takeReaper();
  const mark = newId();
  reaper.stdin.write(`${mark}\n`);
  const child = spawn('/bin/sh', ['-c', command], { cwd, env: { ...env, PEERDECK_RUN: mark }, detached: true });
  reaper.stdin.write(`${mark} ${child.pid ?? ''}\n`);
  let stopped: Promise<void> | undefined;
  return {
    child,
    stop: () =>
      (stopped ??= new Promise((resolve) => {
        if (reaper.stdin.writable) return void reaper.once('close', () => resolve()).stdin.end();
        child.kill('SIGKILL');
        resolve();
      })),
    pause(paused) {
      try {
        if (child.pid) process.kill(-child.pid, paused ? 'SIGSTOP' : 'SIGCONT');
      } catch {
        // The group has just ended.
      }
    },
    release() {
      if (stopped) return;
      reaper.stdin.write('\n');
      idle.push(reaper);
    },
  };
}
