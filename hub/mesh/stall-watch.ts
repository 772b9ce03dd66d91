import { HUB } from '../../shared/alias.ts';
import type { Presence } from './presence.ts';
import type { Task } from './task.ts';
import type { Tasks } from './tasks.ts';

const LOOKS = 30;

/**
 * Marks silent tasks `stalled`, and returns a function that ends the watch. It counts its own looks, not time, so a
 * laptop that slept or a clock that jumped stalls nothing.
 */
export function watchForStalls(tasks: Tasks, presence: Presence, stallSeconds: number): () => void {
  let silences = new Map<Task, { attempt: number; looks: number }>();
  const look = (): void => {
    const before = silences;
    silences = new Map();
    for (const task of tasks.open.inFlight) {
      const { id, alias, from, attempt, acknowledged } = task;
      if (task.state === 'stalled' || (acknowledged && presence.active(alias)?.heard)) continue;
      const earlier = before.get(task);
      const looks = earlier?.attempt === attempt ? earlier.looks + 1 : 1;
      silences.set(task, { attempt, looks });
      if (looks <= LOOKS) continue;
      const reason = `No ${acknowledged ? 'sign of life' : 'acknowledgement'} from ${alias} for ${stallSeconds} s.`;
      tasks.record({ type: 'task.stalled', sender: HUB, recipient: from, task: id, attempt, reason });
    }
    if (tasks.open.inFlight.size > 0) for (const peer of presence.everyActive()) peer.heard = false;
  };
  const timer = setInterval(look, (stallSeconds * 1000) / LOOKS);
  return () => clearInterval(timer);
}
