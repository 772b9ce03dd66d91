import type Anthropic from '@anthropic-ai/sdk';
import type { Job } from '../runtime.ts';
import { taskPrompt } from '../task-prompt.ts';
import notes from './prompts/notes.json';
import type { Entry, ThreadLog } from './thread-log.ts';
import { wellFormed } from './wording.ts';

export interface OpenCall {
  call: Anthropic.ToolUseBlock;
  /** Why it must not be run, if it must not. */
  obstacle?: string;
}

/** The calls of the last turn that have no result yet. */
export function openCalls(log: ThreadLog): OpenCall[] {
  const turn = log.last('turn');
  const later = log.since('turn');
  const has = (type: 'started' | 'result', id: string): boolean =>
    later.some((entry) => entry.type === type && entry.call === id);
  return (turn?.content ?? []).flatMap((call) => {
    if (call.type !== 'tool_use' || has('result', call.id)) return [];
    if (call.id === turn?.cutOff) return { call, obstacle: notes.cutOff };
    return has('started', call.id) ? { call, obstacle: notes.partlyRun } : { call };
  });
}

/** Makes the job's task the last one of its conversation. */
export function enterTask(log: ThreadLog, job: Job): void {
  const latest = log.last('task');
  if (latest?.id === job.id) {
    if (job.resumes) return;
    log.keepFirst(log.entries.indexOf(latest));
  }
  for (const { call, obstacle = notes.notRun } of openCalls(log))
    log.append({ type: 'result', call: call.id, content: [{ type: 'text', text: obstacle }], failed: true });
  const isLost = job.thread !== job.id && !log.last('task');
  log.append({ type: 'task', id: job.id, text: wellFormed(`${isLost ? `${notes.lost}\n\n` : ''}${taskPrompt(job)}`) });
}

/** The entries that the model still sees. */
export function inContext(log: ThreadLog): Entry[] {
  const summary = log.last('summary');
  return [...(summary ? [summary] : []), ...log.since('summary')];
}

/** The conversation as the API takes it. From one call to the next it only grows, unless its setup has changed. */
export function messagesOf(log: ThreadLog): Anthropic.MessageParam[] {
  const messages: Anthropic.MessageParam[] = [];
  const underThisSetup = new Set(log.since('setup'));
  let results: Anthropic.ToolResultBlockParam[] = [];
  for (const entry of inContext(log)) {
    if (entry.type === 'turn') {
      // Thinking is signed together with the prompt and tools that it was made under, and is refused under others.
      const content = entry.content.filter(({ type }) => underThisSetup.has(entry) || !type.endsWith('thinking'));
      if (content.length > 0) messages.push({ role: 'assistant', content });
      results = [];
    } else if (entry.type === 'result') {
      if (results.length === 0) messages.push({ role: 'user', content: results });
      results.push({ type: 'tool_result', tool_use_id: entry.call, content: entry.content, is_error: entry.failed });
    } else if ('text' in entry) messages.push({ role: 'user', content: entry.text });
  }
  return messages;
}
