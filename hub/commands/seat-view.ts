import { OPERATOR } from '../../shared/alias.ts';
import type { PeerStatus } from '../../shared/protocol.ts';
import { oneLine } from '../../shared/text.ts';
import type { Seat } from '../mesh/presence.ts';
import type { Obstacle, Task, TaskState } from '../mesh/task.ts';
import type { Call } from './command.ts';
import { obstacleOf } from './task-view.ts';

const TEXT_CHARS = 200;

interface Doing {
  id: string;
  state: TaskState;
  since: string;
  text: string;
  waitsFor?: Obstacle;
}

export interface SeatView {
  alias: string;
  status: PeerStatus;
  tag: '[managed]' | '[untrusted]';
  runtime: string | null;
  pid: number | null;
  running: number;
  stalled: number;
  queued: number;
  held: number;
  interrupted: number;
  /** The task that most needs looking at. An agent is not told of other agents' tasks. */
  doing?: Doing;
}

function byAlias(tasks: Iterable<Task>): Map<string, Task[]> {
  const groups = new Map<string, Task[]>();
  for (const task of tasks) {
    const group = groups.get(task.alias) ?? [];
    groups.set(task.alias, group);
    group.push(task);
  }
  return groups;
}

/** No queue is walked: a dashboard asks ten times a second, and a queue may be 10,000 long. */
export function seatViews({ hub, caller }: Call, seats: readonly Seat[]): SeatView[] {
  const { open } = hub.tasks;
  const allFlying = byAlias(open.inFlight);
  const allHeld = byAlias([...open.held.values()].flatMap((tasks) => [...tasks]));

  return seats.map(({ alias, status, peer, definition }): SeatView => {
    const own = <T>(groups: Map<string, T>): T | undefined => (definition ? groups.get(alias) : undefined);
    const [flying, held, queue] = [own(allFlying) ?? [], own(allHeld) ?? [], own(open.queues) ?? new Set<Task>()];
    const inState = (...states: TaskState[]): Task[] => flying.filter((task) => states.includes(task.state));
    const [next] = queue;
    const stalled = inState('stalled');
    const task = stalled[0] ?? flying.find((each) => obstacleOf(hub, each)?.item) ?? flying[0] ?? next ?? held[0];
    const doing = ({ id, state, since, text }: Task, waitsFor?: Obstacle): Doing => ({
      id,
      state,
      since,
      text: oneLine(text, TEXT_CHARS),
      waitsFor,
    });
    return {
      alias,
      status,
      tag: definition ? '[managed]' : '[untrusted]',
      runtime: definition?.runtime.kind ?? null,
      pid: peer?.hello.pid ?? null,
      running: inState('delivered', 'running').length,
      stalled: stalled.length,
      queued: queue.size + inState('queued').length,
      held: held.length,
      interrupted: (own(open.byAlias)?.size ?? 0) - flying.length - queue.size - held.length,
      doing: task && caller.name === OPERATOR ? doing(task, peer && obstacleOf(hub, task)) : undefined,
    };
  });
}
