import { Problem } from '../../shared/problem.ts';
import type { Hub } from '../hub.ts';

/** Refuses a task that could only start once the agent who gives it had stopped waiting for it. */
export function assertNoDeadlock({ tasks, registry }: Hub, from: string, to: string): void {
  const open = [...tasks.open.byId.values()];
  const unsent = open.filter((task) => task.parent && task.sentTo === undefined);
  const seen = new Set<string>();
  const waitsOnGiver = (alias: string): boolean => {
    const working = open.filter((task) => task.alias === alias && tasks.open.inFlight.has(task));
    if (working.length < (registry.find(alias)?.concurrency ?? 1) || seen.has(alias)) return false;
    seen.add(alias);
    if (alias === from) return true;
    return unsent.some((part) => working.some((task) => task.id === part.parent) && waitsOnGiver(part.alias));
  };
  if (waitsOnGiver(to))
    throw new Problem(`"${to}" is waiting for "${from}", so each would wait for the other for ever.`);
}
