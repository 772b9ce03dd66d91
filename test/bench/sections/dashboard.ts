import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { HubClient } from '../../../shared/hub-client.ts';
import { emulate, whenShown } from '../../support/emulator.mjs';
import { percentile, timed } from '../measure.ts';
import { prose } from '../prose.ts';
import { CLI, program } from '../rig.ts';
import { resident } from './memory.ts';

const EVENTS_PER_TASK = 5;
const TASKS_PER_SECOND = 1000 / EVENTS_PER_TASK;

/** Seconds on a core, of all its threads. Linux alone tells it this finely. */
function cpuSeconds(pid) {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
  return (Number(fields[11]) + Number(fields[12])) / 100;
}

export async function dashboard(rig) {
  const { terminal, pty, exited } = emulate([process.execPath, CLI, 'hub'], { cols: 160, rows: 50, ...rig.options });
  rig.atClose(() => (pty.kill('SIGTERM'), exited));
  await whenShown(terminal, /hub connected/);
  const client = await HubClient.connect(rig.home);
  rig.atClose(() => client.close());
  const aliases = Array.from({ length: rig.times(100) }, (_, n) => `peer-${n}`);
  for (const alias of aliases) await client.call({ command: 'add', input: { alias } }, 'json');
  await rig.start([program('echo-peer'), ...aliases], /ready/);
  await whenShown(terminal, new RegExp(`${aliases.length} of ${aliases.length} active`));

  let sent = 0;
  const send = () =>
    client.call(
      { command: 'delegate', input: { alias: aliases[++sent % aliases.length], task: prose(200, sent) } },
      'json',
    );
  while (sent < rig.times(100_000) / EVENTS_PER_TASK) await Promise.all(aliases.map(send));

  let clears = 0;
  pty.onData((data) => (clears += ['\x1b[2J', '\x1b[3J', '\x1bc'].some((code) => data.includes(code)) ? 1 : 0));
  const [began, before, seconds] = [performance.now(), sent, rig.times(90)];
  const elapsed = () => (performance.now() - began) / 1000;
  const flood = setInterval(() => {
    while (sent - before < elapsed() * TASKS_PER_SECOND) void send();
  }, 5);
  const [times, memory] = [[], []];
  for (let typed = 1; elapsed() < seconds; typed = (typed % 40) + 1) {
    if (typed === 1) pty.write('\x15');
    times.push(await timed(() => (pty.write('x'), whenShown(terminal, new RegExp(`^❯ x{${typed}}$`, 'm')))));
    if (typed % 20 === 1) memory.push(resident(pty));
    await sleep(20 + ((times.length * 37) % 60));
  }
  clearInterval(flood);
  const third = (n) =>
    Math.max(...memory.slice(Math.floor((n * memory.length) / 3), Math.ceil(((n + 1) * memory.length) / 3)));
  const figures = {
    'Events a second': ((sent - before) * EVENTS_PER_TASK) / elapsed(),
    'Key to screen, p50 ms': percentile(times, 0.5),
    'Key to screen, p99 ms': percentile(times, 0.99),
    'Frames that clear the screen': clears,
    'Peak MiB in each third of the run': [0, 1, 2].map((n) => Math.round(third(n))).join(', '),
  };

  await sleep(rig.times(15_000));
  if (process.platform === 'linux') {
    const [idleMs, used] = [rig.times(20_000), cpuSeconds(pty.pid)];
    await sleep(idleMs);
    figures['Idle, % of a core'] = ((cpuSeconds(pty.pid) - used) / idleMs) * 100_000;
  }
  return Object.entries(figures).map(([measure, figure]) => ({ measure, figure }));
}
