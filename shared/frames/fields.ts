import * as z from 'zod';
import { ID_SHAPE } from '../id.ts';

export const id = z.string().regex(ID_SHAPE);
export const label = z.string().max(256);
/** One attempt at one task. */
export const run = { id, attempt: z.int().min(1) };
export const invocationSchema = z.object({ command: label, input: z.record(z.string(), z.unknown()) });

export type Invocation = z.infer<typeof invocationSchema>;
