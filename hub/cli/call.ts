import { setTimeout as sleep } from 'node:timers/promises';
import type { Home } from '../../shared/home.ts';
import { HubClient, HubLost } from '../../shared/hub-client.ts';
import { EXIT, Problem } from '../../shared/problem.ts';
import type { Invocation, Progress, Reply, Surface } from '../../shared/protocol.ts';
import { commandNamed } from './command-named.ts';
import { reach } from './reach.ts';

const COMEBACK_MS = 15_000;
const ANSWER_GRACE_MS = 2000;

/** The hub ends a wait on time itself, unless it is suspended. */
async function overdue(ms: number): Promise<never> {
  await sleep(Math.min(ms + ANSWER_GRACE_MS, 2 ** 31 - 1), undefined, { ref: false });
  throw new HubLost('The hub does not answer.');
}

async function hubIsBack(home: Home, ms: number): Promise<HubClient | undefined> {
  for (const deadline = performance.now() + ms; performance.now() < deadline; await sleep(100)) {
    const client = await HubClient.connect(home);
    if (client) return client;
  }
  return undefined;
}

/** Runs a command on the hub. A wait outlives a restart of the hub, and the work is never asked for twice. */
async function callThrough(
  home: Home,
  first: HubClient,
  invocation: Invocation,
  surface: Surface,
  onProgress: (progress: Progress) => void,
): Promise<Reply> {
  const began = performance.now();
  const seen = new Set<string>();
  let accepted: Progress | undefined;
  const relay = (progress: Progress): void => {
    if (progress.resume) accepted = progress;
    if (progress.key === undefined || !seen.has(progress.key)) onProgress(progress);
    if (progress.key !== undefined) seen.add(progress.key);
  };
  // The hub refuses a value that is no number.
  const timeout = Number(invocation.input.timeout) >= 0 ? Number(invocation.input.timeout) : undefined;
  const msLeft = (): number =>
    timeout === undefined ? Infinity : Math.max(0, timeout * 1000 - (performance.now() - began));

  for (let client: HubClient | undefined = first, next = invocation; ; ) {
    const used: HubClient = client;
    try {
      return await Promise.race([used.call(next, surface, relay), overdue(msLeft())]);
    } catch (error) {
      if (!(error instanceof HubLost) || !accepted?.resume) throw error;
      const { command, input } = accepted.resume;
      onProgress({ notes: [`${error.message} The work is on record; waiting for the hub to come back.`] });
      client = await hubIsBack(home, Math.min(COMEBACK_MS, msLeft()));
      if (!client) {
        const again = `peerdeck ${command} ${String(input.id)}${input.wait ? ' --wait' : ''}`;
        return { exit: EXIT.unfinished, value: accepted.value, notes: [`The hub is not back. When it is: ${again}`] };
      }
      next = { command, input: timeout === undefined ? input : { ...input, timeout: msLeft() / 1000 } };
    } finally {
      used.close();
    }
  }
}

/** Runs a hub command wherever it can run: on the hub, or, for some commands, here with no hub. */
export async function callHub(
  home: Home,
  invocation: Invocation,
  surface: Surface,
  onProgress: (progress: Progress) => void,
): Promise<Reply> {
  const command = await commandNamed(invocation.command);
  // Waiting would hold the lock, and so keep out the very hub that it waits for.
  const offline = command.runsIn === 'hub' && command.offline && !invocation.input.wait;
  const reached = await reach(home, offline ? 'command' : undefined);
  if (reached instanceof HubClient) return callThrough(home, reached, invocation, surface, onProgress);
  if (!reached)
    throw new Problem(`No hub is running for ${home.root}. Start one with "peerdeck up" or "peerdeck hub".`);
  try {
    return await (await import('./offline.ts')).runOffline(home, invocation, surface);
  } finally {
    reached.release();
  }
}
