import { OPERATOR } from '../../shared/alias.ts';
import { Problem, usageProblem } from '../../shared/problem.ts';
import type { Task } from '../mesh/task.ts';
import type { Origin } from '../mesh/tasks.ts';
import type { Call } from './command.ts';
import { assertNoDeadlock } from './deadlock.ts';

/** On whose word a new task is given. An agent gives one inside a task of the operator's, or as an open lead. */
export function originOf({ hub, caller }: Call, recipient?: string): Origin {
  const from = caller.name;
  if (from === OPERATOR) return { from };
  if (recipient === from) throw usageProblem(`"${from}" can't delegate to itself: it would wait for ever.`);
  const definition = hub.registry.find(from);
  const isOpen = definition?.runtime.kind === 'open';
  // An open program is not trusted to name its task, or it could step out of one to delegate a level deeper.
  const parent = isOpen
    ? [...hub.tasks.open.inFlight].find((task) => task.alias === from && task.acknowledged)
    : hub.tasks.open.byId.get(caller.task ?? '');
  if (isOpen && definition.lead && !parent && !caller.task) return { from };
  if (parent?.alias !== from || !hub.tasks.open.inFlight.has(parent))
    throw new Problem(`"${from}" may delegate only while it works on a task.`);
  if (parent.from !== OPERATOR)
    throw new Problem('Delegation is two levels deep at most, and this task came from an agent.');
  for (const alias of recipient ? [recipient] : hub.presence.everyActive().map((peer) => peer.alias)) {
    if (alias !== from) assertNoDeadlock(hub, from, alias);
  }
  return { from, parent: parent.id, needsYes: hub.config.guard.boundary && !definition?.lead };
}

/** A task that the caller may see: any for the operator, and for an agent those that it gave. */
export async function visibleTask({ hub, caller }: Call, id: string): Promise<Task> {
  const task = await hub.tasks.find(id);
  if (caller.name === OPERATOR || task.from === caller.name) return task;
  throw new Problem(`Task ${task.id} was not given by "${caller.name}", as whom this runs.`);
}
