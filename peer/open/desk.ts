import { MAX_TEXT_BYTES, tooLarge } from '../../shared/limits.ts';
import { Problem } from '../../shared/problem.ts';
import type { Seat } from '../../shared/seat.ts';
import { fill } from '../../shared/template.ts';
import type { Ending, Job } from '../runtimes/runtime.ts';
import { taskPrompt } from '../runtimes/task-prompt.ts';

/** How tasks get into an open program, and their answers out. */
export interface Desk extends Pick<Seat, 'collect' | 'answer'> {
  run(job: Job): Promise<Ending>;
  /** The program is going away, so nothing more will be heard from it. */
  close(): void;
}

/** A task with all that its model must know, since an open program has no system prompt of ours. */
export function briefing(template: string, job: Job): string {
  const { id, from, thread, definition, terms } = job;
  const standing = [
    definition.role && `Your role: ${definition.role}`,
    terms.declaration,
    thread !== id && `This continues task ${thread}.`,
  ];
  const preamble = standing.filter(Boolean).join('\n\n');
  return fill(template, { id, from, alias: definition.alias, preamble, task: taskPrompt(job) });
}

export function endingOf(answer: string): Ending {
  if (Buffer.byteLength(answer) > MAX_TEXT_BYTES) throw new Problem(tooLarge('The answer'));
  const [, error] = /^\s*FAILED:\s*(.*)/s.exec(answer) ?? [];
  return error === undefined ? { outcome: 'done', result: answer } : { outcome: 'failed', error };
}

/** A call with no tokens and no price, which makes the task's cost show as unknown rather than as nothing. */
export function reportUnknownUsage(job: Job): void {
  job.used('unknown', { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 });
}

export function cancellation(id: string): string {
  return `Task ${id} was cancelled. Stop working on it; no answer is wanted.`;
}
