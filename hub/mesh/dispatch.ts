import type { Definition } from '../../shared/definition.ts';
import type { Peer, Presence } from './presence.ts';
import type { Obstacle, Task } from './task.ts';
import type { Tasks } from './tasks.ts';

/**
 * Sends queued tasks in order, and only as many as a peer can run at once. The queue so stays in the hub, where it is
 * on disk and can be cancelled. Also passes cancellations on.
 */
export class Dispatch {
  /** Each may keep a task in its queue. */
  readonly gates: ((task: Task, definition: Definition) => Obstacle | undefined)[] = [];
  /** Peers whose next task waits for a place in its broadcast. */
  private readonly turnedAway = new Set<Peer>();
  /** What those who wait on each peer's queue were last told. */
  private readonly stoppedBy = new WeakMap<Peer, string | undefined>();

  constructor(
    private readonly tasks: Tasks,
    private readonly presence: Presence,
  ) {
    tasks.onChange.add((task) => this.consider(task));
    presence.onGone.add((peer) => this.turnedAway.delete(peer));
  }

  obstacleOf(task: Task, definition: Definition): Obstacle | undefined {
    let obstacle: Obstacle | undefined;
    for (const gate of this.gates) obstacle ??= gate(task, definition);
    return obstacle;
  }

  /** A gate has opened or closed. */
  reconsider(): void {
    for (const peer of this.presence.everyActive()) this.feed(peer);
    for (const queue of this.tasks.open.queues.values()) this.tasks.wake(queue);
  }

  feed(peer: Peer): void {
    const { alias, runs, connection, definition, hello } = peer;
    const { queues, asking } = this.tasks.open;
    this.turnedAway.delete(peer);
    if (!definition || connection.ended) return;
    for (const task of queues.get(alias) ?? []) {
      // A peer that still holds an earlier attempt reports on that first.
      if (runs.size >= definition.concurrency || runs.has(task.id)) return;
      const why = this.obstacleOf(task, definition)?.why;
      if (why && why !== this.stoppedBy.get(peer)) this.tasks.wake(queues.get(alias));
      this.stoppedBy.set(peer, why);
      if (why) return;
      if (task.broadcast && (asking.get(task.broadcast)?.size ?? 0) >= (task.atOnce ?? Infinity)) {
        return void this.turnedAway.add(peer);
      }
      const { id, attempt, from, text, thread } = task;
      const resumes = task.mayRejoin || undefined;
      this.tasks.record({ type: 'task.sent', sender: from, recipient: alias, task: id, attempt, epoch: hello.epoch });
      runs.set(id, attempt);
      connection.send({ type: 'task', id, attempt, from, text, thread, resumes });
    }
  }

  private consider(task: Task): void {
    const peer = this.presence.active(task.alias);
    if (task.state === 'cancelled' && peer?.runs.has(task.id)) peer.connection.send({ type: 'cancel', id: task.id });
    if (peer && (task.sentTo === undefined || task.state === 'cancelled')) this.feed(peer);
    if (task.broadcast) for (const waiting of Array.from(this.turnedAway)) this.feed(waiting);
  }
}
