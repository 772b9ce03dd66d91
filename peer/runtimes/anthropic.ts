import type Anthropic from '@anthropic-ai/sdk';
import { explainFailure, explainStop, modelClient, tokensOf } from '../../shared/model/client.ts';
import agentPrompt from './agent-prompt.md?raw';
import type { Ending, Job } from './runtime.ts';
import { taskPrompt } from './task-prompt.ts';

/** Thinking counts against it too. */
const MAX_OUTPUT_TOKENS = 32_000;

function textOf(message: Anthropic.Message | undefined): string {
  return message?.content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('') ?? '';
}

/** Answers a task with one streamed call to the Anthropic API. */
export async function runAnthropic(job: Job, model: string = job.terms.defaultModel): Promise<Ending> {
  const { alias, role } = job.definition;
  const client = modelClient();
  const system = [agentPrompt.replace('{{alias}}', alias).trim(), job.terms.declaration, role.trim()]
    .filter(Boolean)
    .join('\n\n');
  const ruling = await job.request({ kind: 'model' });
  if (ruling.decision !== 'approved') return { outcome: 'failed', error: ruling.reason };
  const content = taskPrompt(job);
  const stream = client.messages.stream(
    { model, max_tokens: MAX_OUTPUT_TOKENS, system, messages: [{ role: 'user', content }] },
    { signal: job.signal },
  );
  job.started();
  // A call that breaks off is billed too, so the last that was seen of it is kept.
  let latest: Anthropic.Message | undefined;
  stream.on('streamEvent', (_event, snapshot) => (latest = snapshot)).on('text', (text) => job.output(text));

  let error: string | undefined;
  try {
    latest = await stream.finalMessage();
    error = explainStop(latest);
  } catch (failure) {
    error = explainFailure(failure, client, model);
  }
  if (latest) job.used(latest.model, tokensOf(latest));
  const result = textOf(latest);
  if (!result.trim())
    return { outcome: 'failed', error: error ?? 'The model ended its turn with no answer. Reword the task.' };
  return { outcome: error ? 'failed' : 'done', result, error };
}
