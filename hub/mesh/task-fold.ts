import type { Fold } from '../../audits/store.ts';
import { isFinal, isInFlight, type Task } from './task.ts';
import { isTaskEvent, step } from './task-steps.ts';

/** Tasks by some key, each set in the order of arrival. A key with no task is absent. */
type Groups = Map<string, Set<Task>>;

/** The unfinished tasks, indexed so that no question about them needs a search. */
export interface OpenTasks {
  byId: Map<string, Task>;
  byAlias: Groups;
  /** Queued and not yet sent, by alias. */
  queues: Groups;
  /** By inbox item. */
  held: Groups;
  /** By broadcast: those that use up one of its places. */
  asking: Groups;
  inFlight: Set<Task>;
  bytes: number;
}

function place(groups: Groups, key: string | undefined, task: Task, belongs: boolean): void {
  if (key === undefined) return;
  const group = groups.get(key);
  if (belongs) {
    if (group) group.add(task);
    else groups.set(key, new Set([task]));
  } else if (group?.delete(task) && group.size === 0) groups.delete(key);
}

export const taskFold: Fold<OpenTasks> = {
  name: 'tasks-1',
  empty: () => ({
    byId: new Map(),
    byAlias: new Map(),
    queues: new Map(),
    held: new Map(),
    asking: new Map(),
    inFlight: new Set(),
    bytes: 0,
  }),
  apply(open, event) {
    if (!isTaskEvent(event)) return;
    const known = open.byId.get(event.task);
    if (known) {
      place(open.held, known.hold?.item, known, false);
      place(open.asking, known.broadcast, known, false);
    }
    const task = step(known, event);
    if (!task) return;

    const final = isFinal(task);
    if (final || !known) {
      if (final) open.byId.delete(task.id);
      else open.byId.set(task.id, task);
      open.bytes += final ? -task.bytes : task.bytes;
      place(open.byAlias, task.alias, task, !final);
    }

    const flying = isInFlight(task);
    if (flying) open.inFlight.add(task);
    else open.inFlight.delete(task);
    place(open.held, task.hold?.item, task, true);
    place(open.asking, task.broadcast, task, flying && task.state !== 'stalled');

    if (event.type === 'task.returned') {
      open.queues.set(task.alias, new Set([task, ...(open.queues.get(task.alias) ?? [])]));
    } else place(open.queues, task.alias, task, task.state === 'queued' && !flying);
  },
};
