import type { Answer, AuditEvent } from '../../shared/events.ts';
import { isInFlight, spoken, type Task, type TaskState } from './task.ts';

export type TaskEvent = Extract<AuditEvent, { type: `task.${string}` }>;

export function isTaskEvent(event: AuditEvent): event is TaskEvent {
  return event.type.startsWith('task.');
}

function answerOf({ result, bytes, error, redacted }: Answer): Answer {
  return { result, bytes, error, redacted };
}

const IN_DOUBT = 'The log was repaired, so this task may have been changed, cancelled or run already';

/** After a repair, nothing unfinished moves until the operator or its peer has vouched for it. */
export function doubt(task: Task, since: string): Task {
  if (isInFlight(task)) Object.assign(task, { state: 'interrupted', since, reason: `${IN_DOUBT}.` });
  else if (task.state === 'queued') {
    const hold = { item: task.id, findings: [{ rule: 'log-repaired', reason: IN_DOUBT, start: 0, end: 0 }] };
    Object.assign(task, { state: 'held', since, hold, cleared: false });
  }
  return task;
}

/** What one event makes of one task: the state machine, for the live hub and for tasks read back from the log. */
export function step(known: Task | undefined, event: TaskEvent): Task | undefined {
  if (event.type === 'task.queued' || event.type === 'task.held') {
    const held = event.type === 'task.held';
    const fresh: Task = {
      id: event.task,
      alias: event.recipient,
      from: event.sender,
      text: event.text,
      bytes: Buffer.byteLength(event.text),
      broadcast: event.broadcast,
      atOnce: event.atOnce,
      parent: event.parent,
      thread: event.thread,
      redacted: event.redacted,
      attempt: event.attempt,
      state: held ? 'held' : 'queued',
      since: event.time,
      reason: undefined,
      cleared: !held,
      sentTo: undefined,
      acknowledged: false,
      mayRejoin: event.after === 'interrupted',
      hold: held ? { item: event.item, findings: event.findings } : undefined,
      answer: undefined,
      flags: undefined,
    };
    // The same object, so that whoever waits on a task goes on waiting through a retry.
    return known ? Object.assign(known, fresh) : fresh;
  }
  if (!known) return undefined;

  const task = known;
  const enter = (state: TaskState, reason?: string): void => {
    task.state = state;
    task.since = event.time;
    task.reason = reason;
    task.hold = undefined;
  };
  switch (event.type) {
    case 'task.approved':
      enter(task.hold?.outcome ?? 'queued');
      task.cleared = true;
      task.flags = undefined;
      break;
    case 'task.denied':
      enter('denied');
      break;
    case 'task.expired':
      enter('expired');
      break;
    case 'task.sent':
      task.sentTo = event.epoch;
      task.mayRejoin = false;
      break;
    case 'task.returned':
      enter('queued');
      task.sentTo = undefined;
      break;
    case 'task.delivered':
    case 'task.running':
      enter(event.type === 'task.running' ? 'running' : 'delivered');
      task.attempt = event.attempt;
      task.acknowledged = true;
      task.sentTo ??= '';
      task.mayRejoin = false;
      break;
    case 'task.stalled':
      enter('stalled', event.reason);
      break;
    case 'task.interrupted':
      enter('interrupted', event.reason);
      break;
    case 'task.cancelled':
      enter('cancelled', event.reason);
      break;
    case 'task.done':
    case 'task.failed':
      enter(event.type === 'task.done' ? 'done' : 'failed');
      task.attempt = event.attempt;
      task.answer = answerOf(event);
      break;
    case 'task.flagged':
      enter('held');
      task.attempt = event.attempt;
      task.answer = answerOf(event);
      task.bytes += Buffer.byteLength(spoken(event));
      task.hold = { item: event.item, findings: event.findings, outcome: event.outcome };
      task.flags = event.findings;
      break;
    case 'task.late':
      if (event.attempt !== task.attempt) break;
      task.answer = answerOf(event);
      task.flags = event.findings;
      break;
    case 'task.stopped':
      break;
  }
  return task;
}
