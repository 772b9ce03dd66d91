import * as z from 'zod';
import type { Tokens } from '../protocol.ts';
import builtIn from './models.json';

const rate = z.number().min(0);

/** Dollars per million tokens. */
const priceSchema = z.strictObject({
  input: rate,
  output: rate,
  cacheRead: rate.optional(),
  cacheWrite: rate.optional(),
  longPrompt: z.strictObject({ above: z.int(), times: rate }).optional(),
});

/** The user's changes to the table of model ids and prices. */
export const modelsSchema = z.strictObject({
  default: z.string().default(builtIn.default),
  /** The hub's own model, and the way to it. */
  strongest: z.string().default(builtIn.strongest),
  hub: z.enum(['api', 'claude']).default('api'),
  prices: z.record(z.string(), priceSchema).default({}),
});

export type Models = z.infer<typeof modelsSchema>;

export function totalTokens({ input, output, cacheRead, cacheWrite }: Tokens): number {
  return input + output + cacheRead + cacheWrite;
}

/** What a call cost, or null where the model's price is unknown. A price is never borrowed from a similar name. */
export function costOf(models: Models, model: string, tokens: Tokens, webSearches: number = 0): number | null {
  const prices = new Map<string, z.infer<typeof priceSchema>>(Object.entries({ ...builtIn.prices, ...models.prices }));
  const price = prices.get(model) ?? prices.get(model.replace(/-\d{8}$/, ''));
  if (!price) return null;
  const { input, output, cacheRead = input, cacheWrite = input * 1.25, longPrompt } = price;
  const isLong = longPrompt && totalTokens(tokens) - tokens.output > longPrompt.above;
  const sum =
    tokens.input * input + tokens.output * output + tokens.cacheRead * cacheRead + tokens.cacheWrite * cacheWrite;
  return (sum * (isLong ? longPrompt.times : 1)) / 1e6 + webSearches * builtIn.webSearchUsd;
}
