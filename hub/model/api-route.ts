import { zodOutputFormat } from '@anthropic-ai/sdk/helpers/zod';
import { explainFailure, explainStop, MAX_OUTPUT_TOKENS, modelClient } from '../../shared/model/client.ts';
import { watchUsage } from '../../shared/model/metered.ts';
import { Problem } from '../../shared/problem.ts';
import type { Route } from './question.ts';

export const askApi: Route = async ({ system, prompt, schema, signal }, model, meter) => {
  const client = modelClient();
  // Without the SDK's parser, so that a refusal or a cut-off answer is told as that, and not as bad JSON.
  const format = { type: 'json_schema', schema: zodOutputFormat(schema).schema } as const;
  const messages = [{ role: 'user', content: prompt } as const];
  const stream = client.messages.stream(
    { model, max_tokens: MAX_OUTPUT_TOKENS, system, messages, output_config: { format } },
    { signal },
  );
  const seen = watchUsage(stream);
  const message = await stream
    .finalMessage()
    .catch((error: unknown) => Promise.reject(new Problem(explainFailure(error, client, model))))
    .finally(() => {
      const used = seen();
      if (used) meter(used.message.model, used.tokens);
    });
  const stopped = explainStop(message);
  if (stopped) throw new Problem(stopped);
  try {
    const answer: unknown = JSON.parse(
      message.content.map((block) => (block.type === 'text' ? block.text : '')).join(''),
    );
    return answer;
  } catch {
    throw new Problem("The model's answer is not JSON.");
  }
};
