import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { readText, replaceFile, unlessMissing } from './files.ts';
import type { Home } from './home.ts';
import { birthOf } from './lock.ts';
import type { Login } from './protocol.ts';

// A host is an open Claude Code. Its environment was fixed before any task, so what its hooks and commands need to
// know is kept in files under its process id.

const turnSchema = z.object({ alias: z.string(), task: z.string(), birth: z.string().optional() });

/** `turn` exists only while the host works on a task. `socket` holds the address to which its hooks report. */
export function hostFile(home: Home, pid: number, kind: 'turn' | 'socket'): string {
  return join(home.hosts, `${pid}.${kind}`);
}

export function markTurn(home: Home, pid: number, agent: Login['agent']): void {
  const path = hostFile(home, pid, 'turn');
  if (agent) replaceFile(path, JSON.stringify({ ...agent, birth: birthOf(pid) }));
  else rmSync(path, { force: true });
}

export function turnOf(home: Home, pid: number): Login['agent'] {
  const text = readText(hostFile(home, pid, 'turn'));
  if (!text) return undefined;
  const { birth, ...agent } = turnSchema.parse(JSON.parse(text));
  return birth === birthOf(pid) ? agent : undefined;
}

function parentOf(pid: number): number {
  if (process.platform === 'linux') return Number(/^PPid:\s*(\d+)/m.exec(readText(`/proc/${pid}/status`) ?? '')?.[1]);
  return Number(
    process
      .getBuiltinModule('node:child_process')
      .spawnSync('/bin/ps', ['-o', 'ppid=', '-p', `${pid}`], { encoding: 'utf8' }).stdout,
  );
}

/** The task that a host among this process's ancestors is working on. */
export function enclosingTurn(home: Home): Login['agent'] {
  if (!unlessMissing(() => readdirSync(home.hosts))?.some((name) => name.endsWith('.turn'))) return undefined;
  for (let pid = process.ppid; pid > 0; pid = parentOf(pid)) {
    const turn = turnOf(home, pid);
    if (turn) return turn;
  }
  return undefined;
}
