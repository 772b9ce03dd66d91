import type { Answer, AuditEvent } from '../../shared/events.ts';
import type { Task, TaskState } from './task.ts';

export type TaskEvent = Extract<AuditEvent, { type: `task.${string}` }>;

export function isTaskEvent(event: AuditEvent): event is TaskEvent {
  return event.type.startsWith('task.');
}

function answerOf({ result, bytes, error }: Answer): Answer {
  return { result, bytes, error };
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
