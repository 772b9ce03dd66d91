import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { rowsOf } from '../measure.ts';

export function resident({ pid }) {
  return Number(execFileSync('ps', ['-o', 'rss=', '-p', `${pid}`], { encoding: 'utf8' })) / 1024;
}

export async function memory(rig) {
  const hub = await rig.hub();
  const peer = await rig.execPeer();
  const bare = await rig.start(['-e', "fs.writeSync(1, 'ready'); setInterval(() => {}, 1e6)"], /ready/);
  await sleep(rig.times(2000));
  const row = (subject) => ({ 'Resident MiB': resident(subject) });
  const results = { 'Idle exec peer': row(peer), 'Idle hub': row(hub), 'Bare Node': row(bare) };
  return rowsOf(results, ['÷ Node', 'Resident MiB', 'Bare Node']);
}
