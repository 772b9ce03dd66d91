import type { Fold } from '../../audits/store.ts';
import { isFinal, isInFlight, type Task } from './task.ts';
import { doubt, isTaskEvent, step } from './task-steps.ts';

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

/** Changes a task, or makes one, and keeps the indexes true. */
function change(open: OpenTasks, known: Task | undefined, how: (known: Task | undefined) => Task | undefined): void {
  if (known) {
    open.bytes -= known.bytes;
    place(open.held, known.hold?.item, known, false);
    place(open.asking, known.broadcast, known, false);
  }
  const task = how(known);
  if (!task) return;

  const [final, flying] = [isFinal(task), isInFlight(task)];
  if (final) open.byId.delete(task.id);
  else if (!known) open.byId.set(task.id, task);
  if (final || !known) place(open.byAlias, task.alias, task, !final);
  if (!final) open.bytes += task.bytes;
  if (flying) open.inFlight.add(task);
  else open.inFlight.delete(task);
  place(open.held, task.hold?.item, task, true);
  place(open.asking, task.broadcast, task, flying && task.state !== 'stalled');
  place(open.queues, task.alias, task, task.state === 'queued' && !flying);
}

export const taskFold: Fold<OpenTasks> = {
  name: 'tasks-2',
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
    if (isTaskEvent(event)) {
      change(open, open.byId.get(event.task), (known) => step(known, event));
      const returned = event.type === 'task.returned' && open.byId.get(event.task);
      if (returned) open.queues.set(returned.alias, new Set([returned, ...(open.queues.get(returned.alias) ?? [])]));
    } else if (event.type === 'log.repaired') {
      for (const task of open.byId.values()) change(open, task, () => doubt(task, event.time));
    }
  },
};
