import type Anthropic from '@anthropic-ai/sdk';
import { explainStop, tokensOf } from '../../../shared/model/client.ts';
import { totalTokens } from '../../../shared/model/models.ts';
import type { Ending, Job } from '../runtime.ts';
import { canCompact, compact, compactionCures, isNearlyFull } from './compaction.ts';
import { messagesOf, openCalls } from './conversation.ts';
import { type Model, textOf } from './model.ts';
import notes from './prompts/notes.json';
import type { EntryOf, ThreadLog } from './thread-log.ts';
import type { Toolbox } from './toolbox.ts';

const MAX_TURNS = 200;

export interface Work {
  job: Job;
  log: ThreadLog;
  model: Model;
  toolbox: Toolbox;
  system: Anthropic.TextBlockParam[];
}

/** Works until the task ends. Each step is decided from the log alone, so a new process goes on as the old would have. */
export async function workOn(work: Work): Promise<Ending> {
  const { job, log, toolbox } = work;
  for (;;) {
    const turns = log.since('task').filter((entry) => entry.type === 'turn');
    const ending = turns.at(-1)?.ending;
    if (ending) return ending;
    for (const open of openCalls(log)) {
      const { id: call } = open.call;
      const result = await toolbox.answer(open, () => log.append({ type: 'started', call }));
      log.append({ type: 'result', call, ...result });
    }
    if (turns.length >= MAX_TURNS) {
      const error = `It was stopped after ${MAX_TURNS} steps with no conclusion. To let it go on: reply ${job.id} "Go on"`;
      return { outcome: 'failed', error };
    }
    if (log.entries.at(-1)?.type === 'turn') log.append({ type: 'note', text: notes.goOn });
    const message = isNearlyFull(log) ? undefined : await nextMessage(work);
    if (message) log.append(turnOf(message));
    else {
      job.output('▸ Summarizing the conversation so far\n');
      await compact(log, work.model);
    }
  }
}

/** Undefined when the conversation has to be compacted first. */
async function nextMessage({ job, log, model, toolbox, system }: Work): Promise<Anthropic.Message | undefined> {
  const tools = toolbox.offered.length > 0 ? toolbox.offered : undefined;
  try {
    const message = await model.call(
      { system, tools, messages: messagesOf(log), cache_control: { type: 'ephemeral' } },
      (text) => job.output(text),
    );
    if (message.stop_reason !== 'end_turn' && /[^\n]$/.test(textOf(message))) job.output('\n');
    return message.stop_reason === 'model_context_window_exceeded' && canCompact(log) ? undefined : message;
  } catch (error) {
    if (compactionCures(error) && canCompact(log)) return undefined;
    throw error;
  }
}

function turnOf(message: Anthropic.Message): EntryOf<'turn'> {
  const { stop_reason: stop } = message;
  // The API sends blank text at times, and refuses it in a request.
  const content = message.content.filter((block) => block.type !== 'text' || block.text.trim());
  const turn = { type: 'turn', content, tokens: totalTokens(tokensOf(message)) } as const;
  const last = content.at(-1);
  if (stop === 'pause_turn') return turn;
  if (content.some(({ type }) => type === 'tool_use')) {
    if (stop === 'tool_use' || stop === 'end_turn') return turn;
    if (stop === 'max_tokens') return { ...turn, cutOff: last?.type === 'tool_use' ? last.id : undefined };
  }
  const error = explainStop(message);
  const result = textOf(message);
  if (!result.trim()) {
    const why = error ?? 'The model ended its turn with no answer. Reword the task.';
    return { ...turn, content: [], ending: { outcome: 'failed', error: why } };
  }
  if (!error) return { ...turn, ending: { outcome: 'done', result } };
  // A broken turn may hold half a thought or half a call, which a reply could not send back.
  const kept = stop === 'refusal' ? [] : content.filter(({ type }) => type === 'text');
  return { ...turn, content: kept, ending: { outcome: 'failed', result, error } };
}
