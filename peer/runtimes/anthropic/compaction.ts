import { APIError } from '@anthropic-ai/sdk';
import { explainStop } from '../../../shared/model/client.ts';
import { Problem } from '../../../shared/problem.ts';
import { inContext } from './conversation.ts';
import { CallFailure, type Model, textOf } from './model.ts';
import instructions from './prompts/compaction.md?raw';
import notes from './prompts/notes.json';
import type { Entry, ThreadLog } from './thread-log.ts';
import { clipMiddle, enclose } from './wording.ts';

/** With room for an answer, this fits a window of 200,000 tokens. */
const COMPACT_AT_TOKENS = 150_000;
const TRANSCRIPT_TOKENS = 120_000;
const TASK_TOKENS = 50_000;
const SHORTEST_PASSAGE = 200;

/** On the high side for prose and code, and about right for Japanese. */
function estimateTokens(text: string): number {
  return Buffer.byteLength(text) / 3;
}

function fit(text: string, tokens: number): string {
  return clipMiddle(text, (text.length * tokens) / estimateTokens(text));
}

function passagesOf(entry: Entry): string[] {
  switch (entry.type) {
    case 'setup':
    case 'started':
      return [];
    case 'turn':
      return entry.content.flatMap((block) => {
        if (block.type === 'tool_use') return `[call ${block.id}] ${block.name} ${JSON.stringify(block.input)}`;
        return block.type === 'text' ? `[agent] ${block.text}` : [];
      });
    case 'result': {
      // Quoted, so that a tool's text can't pass for another entry.
      const text = JSON.stringify(entry.content.map((block) => ('text' in block ? block.text : block.type)).join('\n'));
      return [`[${entry.failed ? 'error' : 'result'} of ${entry.call}] ${text}`];
    }
    default:
      return [`[${entry.type}] ${entry.text}`];
  }
}

/** Shortens the longest passages first, so that every step keeps its place. */
function transcriptOf(entries: Entry[]): string {
  const passages = entries.flatMap(passagesOf);
  let transcript = passages.join('\n\n');
  for (let most = 64_000; estimateTokens(transcript) > TRANSCRIPT_TOKENS && most > SHORTEST_PASSAGE; most /= 2)
    transcript = passages.map((passage) => clipMiddle(passage, most)).join('\n\n');
  return fit(transcript, TRANSCRIPT_TOKENS);
}

export function canCompact(log: ThreadLog): boolean {
  return log.since('summary').some(({ type }) => type === 'turn');
}

export function isNearlyFull(log: ThreadLog): boolean {
  const added = estimateTokens(log.since('turn').flatMap(passagesOf).join(''));
  return canCompact(log) && (log.last('turn')?.tokens ?? 0) + added > COMPACT_AT_TOKENS;
}

/** Whether the API refused something that a summary would not hold: the bulk, or an image or PDF that it can't take. */
export function compactionCures(error: unknown): boolean {
  if (!(error instanceof CallFailure && error.cause instanceof APIError)) return false;
  const { cause } = error;
  const isMedia = /^(image|media|document)_/.test(cause.errorCode ?? '');
  return cause.status === 413 || (cause.status === 400 && (isMedia || /too long|context limit/i.test(cause.message)));
}

/** Summarizes in a call of its own, which works also when the conversation itself no longer fits. */
export async function compact(log: ThreadLog, model: Model): Promise<void> {
  const content = transcriptOf(inContext(log));
  const message = await model.call({ system: instructions, messages: [{ role: 'user', content }] });
  const summary = textOf(message);
  const failure = explainStop(message) ?? (summary.trim() ? undefined : 'The summary was empty.');
  if (failure) throw new Problem(`The conversation is too long, and could not be summarized. ${failure}`);
  const task = fit(log.last('task')?.text ?? '', TASK_TOKENS);
  log.append({ type: 'summary', text: `${task}\n\n${enclose(notes.summary, summary)}` });
}
