import type Anthropic from '@anthropic-ai/sdk';
import { explainFailure, MAX_OUTPUT_TOKENS, modelClient } from '../../../shared/model/client.ts';
import { watchUsage } from '../../../shared/model/metered.ts';
import { Problem } from '../../../shared/problem.ts';
import type { Job } from '../runtime.ts';

type Request = Pick<Anthropic.MessageCreateParams, 'system' | 'messages' | 'tools' | 'cache_control'>;

/** The hub has refused a model call. That ends the task, also from inside a tool. */
export class Halt extends Problem {}

export class CallFailure extends Problem {
  constructor(
    message: string,
    override readonly cause: unknown,
    /** The text that had come by then. */
    readonly partial: string,
  ) {
    super(message);
  }
}

export function textOf(message: Pick<Anthropic.Message, 'content'> | undefined): string {
  return message?.content.flatMap((block) => (block.type === 'text' ? block.text : [])).join('') ?? '';
}

/** The only way to the API, so that every call is allowed by the hub first and counted afterwards. */
export class Model {
  private readonly client: Anthropic = modelClient();

  constructor(
    private readonly job: Job,
    private readonly id: string,
  ) {}

  async clearance(): Promise<void> {
    const ruling = await this.job.request({ kind: 'model' });
    if (ruling.decision !== 'approved') throw new Halt(ruling.reason ?? 'The hub refused a model call.');
  }

  async call(request: Request, onText: (text: string) => void = () => {}): Promise<Anthropic.Message> {
    const { job, client, id: model } = this;
    await this.clearance();
    const stream = client.messages.stream({ model, max_tokens: MAX_OUTPUT_TOKENS, ...request }, { signal: job.signal });
    const seen = watchUsage(stream, ({ message, tokens }) => job.using(message.model, tokens));
    try {
      return await stream.on('text', (text) => onText(text)).finalMessage();
    } catch (error) {
      throw new CallFailure(explainFailure(error, client, model), error, textOf(seen()?.message));
    } finally {
      const { message, tokens } = seen() ?? {};
      if (message && tokens)
        job.used(message.model, tokens, { webSearches: message.usage.server_tool_use?.web_search_requests });
    }
  }
}
