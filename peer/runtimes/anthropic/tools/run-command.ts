import { once } from 'node:events';
import { MIB } from '../../../../shared/limits.ts';
import { Problem } from '../../../../shared/problem.ts';
import { spawnContained } from '../../contained.ts';
import { clipMiddle } from '../wording.ts';
import type { Workplace } from '../workplace.ts';
import { scrub } from './output.ts';

const OUTPUT_CHARS = 30_000;
const TICK_MS = 100;
/** A process that has slipped away may hold the pipes open for ever. */
const DRAIN_MS = 2000;

/** Runs a shell command, and ends all that it started. Its output is the result, or on a failure the error. */
export async function runCommand(
  place: Workplace,
  command: string,
  env: NodeJS.ProcessEnv,
  timeoutMs: number,
): Promise<string> {
  const { signal } = place.job;
  signal.throwIfAborted();
  const contained = spawnContained(`exec 2>&1 </dev/null; ${command}`, place.cwd, { ...env, TERM: 'dumb' });
  const { child } = contained;
  let output = '';
  child.stdout.setEncoding('utf8').on('data', (text: string) => {
    output += text;
    if (output.length > 2 * MIB) output = clipMiddle(output, MIB);
  });
  const closed = new Promise((resolve) => child.once('close', resolve));

  const followPause = (): void => contained.pause(place.paused);
  place.pauses.on('change', followPause);
  followPause();
  // Counted in ticks, so that the time of a pause is not the command's.
  let leftMs = timeoutMs;
  const overdue = new AbortController();
  const clock = setInterval(() => !place.paused && (leftMs -= TICK_MS) <= 0 && overdue.abort(), TICK_MS);
  try {
    await once(child, 'exit', { signal: AbortSignal.any([signal, overdue.signal]) });
  } catch (error) {
    if (!overdue.signal.aborted) throw error;
  } finally {
    clearInterval(clock);
    place.pauses.off('change', followPause);
    const stopped = contained.stop();
    // After a clean exit the reaper can spend a second on zombies, which nothing need wait for.
    if (child.exitCode === null) await stopped;
    const giveUp = setTimeout(() => [child.stdout, child.stderr].forEach((pipe) => pipe.destroy()), DRAIN_MS);
    await closed;
    clearTimeout(giveUp);
  }

  const shown = clipMiddle(scrub(output), OUTPUT_CHARS);
  if (overdue.signal.aborted) throw new Problem(`${shown}\n[Stopped at its timeout of ${timeoutMs} ms.]`);
  if (child.exitCode !== 0) throw new Problem(`${shown}\n[Exit code ${child.exitCode ?? child.signalCode}]`);
  return shown;
}
