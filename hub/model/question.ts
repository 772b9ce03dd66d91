import type * as z from 'zod';
import type { Tokens } from '../../shared/protocol.ts';

/** One call in a fresh context, with no tools. */
export interface Question<T> {
  system: string;
  prompt: string;
  schema: z.ZodType<T>;
  signal: AbortSignal;
}

/** Hears what a call used, whether or not it then gives an answer. */
export type Meter = (model: string, tokens: Tokens, usd?: number) => void;

/** A way to a model. It gives the model's answer unchecked, or throws a `Problem`. */
export type Route = (question: Question<unknown>, model: string, meter: Meter) => Promise<unknown>;
