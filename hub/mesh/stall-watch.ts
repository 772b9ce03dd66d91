import { HUB } from '../../shared/alias.ts';
import type { Dispatch } from './dispatch.ts';
import type { Peer, Presence } from './presence.ts';
import type { Task } from './task.ts';
import type { Tasks } from './tasks.ts';

const LOOKS = 30;
const NOT_TAKEN = ' Its program takes the task once it is idle and can be woken, or calls check_messages.';

/**
 * Marks silent tasks `stalled`, and keeps new ones from a peer that has gone silent. It counts its own looks, not
 * time, so a laptop that slept or a clock that jumped stalls nothing.
 */
export class StallWatch {
  private silentTasks = new Map<Task, { attempt: number; looks: number }>();
  private silentPeers = new Map<Peer | undefined, number>();
  private readonly timer: NodeJS.Timeout;

  constructor(
    private readonly tasks: Tasks,
    private readonly presence: Presence,
    private readonly dispatch: Dispatch,
    private readonly seconds: number,
  ) {
    dispatch.gates.push(({ alias }) => {
      if ((this.silentPeers.get(presence.active(alias)) ?? 0) <= LOOKS) return undefined;
      return { why: `${alias} has given no sign of life for ${seconds} s.`, remedies: [`peer-resolve ${alias}`] };
    });
    const look = (): void => {
      this.lookAtTasks();
      this.lookAtPeers();
    };
    this.timer = setInterval(look, (seconds * 1000) / LOOKS);
  }

  stop(): void {
    clearInterval(this.timer);
  }

  private lookAtTasks(): void {
    const before = this.silentTasks;
    this.silentTasks = new Map();
    for (const task of this.tasks.open.inFlight) {
      const { id, alias, from, attempt, acknowledged } = task;
      if (task.state === 'stalled' || (acknowledged && this.presence.active(alias)?.heard)) continue;
      const earlier = before.get(task);
      const looks = earlier?.attempt === attempt ? earlier.looks + 1 : 1;
      this.silentTasks.set(task, { attempt, looks });
      if (looks <= LOOKS) continue;
      const hint = !acknowledged && this.presence.active(alias)?.hello.open ? NOT_TAKEN : '';
      const reason = `No ${acknowledged ? 'sign of life' : 'acknowledgement'} from ${alias} for ${this.seconds} s.${hint}`;
      this.tasks.record({ type: 'task.stalled', sender: HUB, recipient: from, task: id, attempt, reason });
    }
  }

  private lookAtPeers(): void {
    const before = this.silentPeers;
    this.silentPeers = new Map();
    let changed = false;
    for (const peer of this.presence.everyActive()) {
      const earlier = before.get(peer) ?? 0;
      const looks = peer.heard || peer.runs.size === 0 ? 0 : earlier + 1;
      if (looks > 0) this.silentPeers.set(peer, looks);
      changed ||= earlier > LOOKS !== looks > LOOKS;
      peer.heard = false;
    }
    if (changed) this.dispatch.reconsider();
  }
}
