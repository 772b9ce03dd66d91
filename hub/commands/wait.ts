import { OPERATOR } from '../../shared/alias.ts';
import { isFinal, type Task } from '../mesh/task.ts';
import type { Call } from './command.ts';
import { advice, obstacleOf } from './task-view.ts';

/** Long enough for a peer that was started along with the command to connect. */
const DORMANT_GRACE_MS = 5000;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** Waits until `done` is called, the time is up or the caller has gone. `subscribe` returns its own undoing. */
export function waitFor(
  call: Call,
  ms: number | undefined,
  subscribe: (done: () => void) => () => void,
): Promise<void> {
  return new Promise((resolve) => {
    const done = (): void => {
      clearTimeout(timer);
      unsubscribe();
      call.onEnd.delete(done);
      resolve();
    };
    const timer = ms === undefined ? undefined : setTimeout(done, Math.min(ms, LONGEST_TIMER_MS));
    const unsubscribe = subscribe(done);
    call.onEnd.add(done);
  });
}

export interface Patience {
  /** Seconds. It bounds the wait, never the task. */
  timeout?: number;
  /** Goes on waiting for what only a person can move: a hold, a cap, a pause or a dormant peer. */
  forPeople?: boolean;
  /** Gives up on a stalled task. */
  untilStalled?: boolean;
}

function stateOf({ hub }: Call, task: Task): string {
  return obstacleOf(hub, task) ? 'waiting' : task.state;
}

/** Waits until a task has got as far as it will, and tells the caller of each delay. */
export async function follow(call: Call, task: Task, { timeout, forPeople, untilStalled }: Patience): Promise<void> {
  const { tasks, presence } = call.hub;
  const isOver = (): boolean => {
    if (task.state === 'held') return !forPeople || (call.surface === 'terminal' && task.answer !== undefined);
    return isFinal(task) || task.state === 'interrupted' || (task.state === 'stalled' && untilStalled === true);
  };
  if (isOver()) return;
  const showsStatus = call.caller.name === OPERATOR && (call.surface === 'pipe' || call.surface === 'terminal');
  await waitFor(call, timeout === undefined ? undefined : timeout * 1000, (done) => {
    let told: string | undefined;
    let grace: NodeJS.Timeout | undefined;
    const look = (): void => {
      if (showsStatus)
        call.progress({ status: { subject: task.alias, state: isOver() ? undefined : stateOf(call, task) } });
      if (isOver()) return done();
      const news = advice(call, task);
      if (news && news !== told) call.progress({ notes: [news] });
      told = news;
      const obstacle = obstacleOf(call.hub, task);
      if (obstacle ? obstacle.isBrief : task.state !== 'queued' || presence.active(task.alias)) {
        clearTimeout(grace);
        grace = undefined;
      } else if (timeout === undefined && !forPeople) grace ??= setTimeout(done, DORMANT_GRACE_MS);
    };
    const unwatch = tasks.watch(task.id, look);
    look();
    return () => {
      clearTimeout(grace);
      unwatch();
    };
  });
}
