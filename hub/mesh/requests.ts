import type { Need, RequestFrame, Ruling } from '../../shared/protocol.ts';
import type { Peer, Presence } from './presence.ts';
import type { Reports } from './reports.ts';
import type { Obstacle, Task } from './task.ts';
import type { Tasks } from './tasks.ts';

const MOST_PER_TASK = 32;

/** A running task's question to the hub: may it call a model, or use a tool? */
export interface Request {
  ref: string;
  peer: Peer;
  task: Task;
  need: Need;
}

/** Gives a ruling, says what the request waits for, or passes. */
export type Judge = (request: Request) => Ruling | Obstacle | undefined;

/** Open requests. They are not logged as such: a peer asks again on each new connection until it has its ruling. */
export class Requests {
  readonly judges: Judge[] = [];
  private readonly waiting = new Map<Task, Map<string, Request & { obstacle: Obstacle }>>();

  constructor(
    private readonly tasks: Tasks,
    private readonly reports: Reports,
    presence: Presence,
  ) {
    tasks.onChange.add((task) => this.waiting.size > 0 && !tasks.open.inFlight.has(task) && this.waiting.delete(task));
    presence.onGone.add((peer) => {
      for (const task of this.waiting.keys()) if (task.alias === peer.alias) this.waiting.delete(task);
    });
  }

  receive(peer: Peer, frame: RequestFrame): void {
    const { ref, need } = frame;
    const task = this.reports.current(peer, frame);
    if (task && (this.waiting.get(task)?.size ?? 0) < MOST_PER_TASK) return this.judge({ ref, peer, task, need });
    const reason = task ? `The task has ${MOST_PER_TASK} requests waiting already.` : 'The task is no longer wanted.';
    peer.connection.send({ type: 'ruling', ref, decision: 'denied', reason });
  }

  /** Asks the judges again about all that waits. */
  review(): void {
    for (const requests of this.waiting.values()) for (const request of requests.values()) this.judge(request);
  }

  obstacleOf(task: Task): Obstacle | undefined {
    const [first] = this.waiting.get(task)?.values() ?? [];
    return first?.obstacle;
  }

  private judge(request: Request): void {
    const { ref, peer, task } = request;
    let outcome: Ruling | Obstacle | undefined;
    for (const judge of this.judges) outcome ??= judge(request);
    // Only a cap can object to a model call. A tool that nobody rules on has had no yes.
    outcome ??= { decision: request.need.kind === 'model' ? 'approved' : 'denied' };
    const requests = this.waiting.get(task) ?? new Map<string, Request & { obstacle: Obstacle }>();
    if ('decision' in outcome) {
      requests.delete(ref);
      peer.connection.send({ type: 'ruling', ref, ...outcome });
    } else requests.set(ref, { ...request, obstacle: outcome });
    if (requests.size > 0) this.waiting.set(task, requests);
    else this.waiting.delete(task);
    this.tasks.touch(task);
  }
}
