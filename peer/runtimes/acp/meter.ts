import type { UsageUpdate } from '@agentclientprotocol/sdk';
import * as z from 'zod';
import type { Tokens } from '../../../shared/protocol.ts';
import { clip } from '../../../shared/text.ts';
import type { Job } from '../runtime.ts';
import type { ThreadFile } from './thread-file.ts';

const NO_TOKENS: Tokens = { input: 0, output: 0, cacheRead: 0, cacheWrite: 0 };
const count = z.int().min(0).catch(0);

/** Not yet in the stable protocol, but all four agents send it. */
const usageSchema = z.object({
  usage: z.object({
    totalTokens: count,
    inputTokens: count,
    outputTokens: count,
    cachedReadTokens: count,
    cachedWriteTokens: count,
  }),
});
const quotaSchema = z.object({
  _meta: z.object({ quota: z.object({ model_usage: z.tuple([z.object({ model: z.string().min(1) })]) }) }),
});

function tokensIn(response: unknown): Tokens {
  const usage = usageSchema.safeParse(response).data?.usage;
  if (!usage) return NO_TOKENS;
  const { totalTokens, inputTokens, cachedReadTokens: cacheRead, cachedWriteTokens: cacheWrite } = usage;
  // Agents differ on whether thinking is part of the output, and the cache part of the input. The total settles it.
  const output = Math.max(usage.outputTokens, totalTokens - inputTokens - cacheRead - cacheWrite);
  const input = totalTokens ? Math.max(0, totalTokens - output - cacheRead - cacheWrite) : inputTokens;
  return { input, output, cacheRead, cacheWrite };
}

/** Turns what an agent reports into spend: a running total of dollars at any time, and tokens when a prompt ends. */
export class Meter {
  model?: string;
  private costReported = false;

  constructor(
    private readonly job: Job,
    private readonly thread: ThreadFile,
    private readonly title: string,
  ) {}

  takeCost({ cost }: UsageUpdate): void {
    const { thread } = this;
    // Zero is what an agent reports for a model whose price it doesn't know.
    if (cost?.currency !== 'USD' || cost.amount <= 0) return;
    // A total that fell was started again.
    const usd = cost.amount < thread.usd ? cost.amount : cost.amount - thread.usd;
    if (usd === 0) return;
    this.costReported = true;
    this.job.used(clip(this.model ?? this.title, 100), NO_TOKENS, { usd });
    thread.usd = cost.amount;
    thread.save();
  }

  /** Also for a prompt that failed and has no response, so that its cost shows as unknown. */
  endPrompt(response: unknown): void {
    const tokens = tokensIn(response);
    const model = quotaSchema.safeParse(response).data?.['_meta'].quota.model_usage[0].model ?? this.model;
    // The hub would price no tokens of a model that it knows at nothing.
    const isSilent = Object.values(tokens).every((amount) => amount === 0);
    if (!(isSilent && this.costReported))
      this.job.used(clip((!isSilent && model) || this.title, 100), tokens, this.costReported ? { usd: 0 } : {});
    this.costReported = false;
  }
}
