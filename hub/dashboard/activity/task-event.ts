import * as z from 'zod';
import type { LoggedEvent } from '../../../shared/protocol.ts';
import type { TaskEvent } from '../../mesh/task-steps.ts';

const word = z.string();
const findings = z.array(z.object({ rule: word, reason: word, start: z.int(), end: z.int() }));
const redacted = z.array(word).optional();
const ofTask = z.object({ time: word, sender: word, recipient: word, task: word });
const ofRun = ofTask.extend({ attempt: z.int() });
const submission = ofRun.extend({ text: word, broadcast: word.optional(), thread: word.optional(), redacted });
const answer = ofRun.extend({ result: word.optional(), error: word.optional(), redacted });
const outcome = z.enum(['done', 'failed']);

const taskEventSchema = z.discriminatedUnion('type', [
  submission.extend({ type: z.literal('task.queued') }),
  submission.extend({ type: z.literal('task.held'), item: word, findings }),
  ofTask.extend({ type: z.literal(['task.approved', 'task.denied', 'task.expired']), item: word }),
  ofTask.extend({ type: z.literal('task.cancelled'), reason: word.optional() }),
  ofRun.extend({ type: z.literal('task.sent'), epoch: word }),
  ofRun.extend({ type: z.literal(['task.delivered', 'task.running', 'task.stopped']) }),
  ofRun.extend({ type: z.literal(['task.returned', 'task.stalled', 'task.interrupted']), reason: word }),
  answer.extend({ type: z.literal(['task.done', 'task.failed']) }),
  answer.extend({ type: z.literal('task.flagged'), item: word, findings, outcome }),
  answer.extend({ type: z.literal('task.late'), findings: findings.optional(), outcome }),
]);

/** The event as the task state machine takes it, if it is one that the machine knows. */
export function readTaskEvent(event: LoggedEvent): TaskEvent | undefined {
  return event.type.startsWith('task.') ? taskEventSchema.safeParse(event).data : undefined;
}
