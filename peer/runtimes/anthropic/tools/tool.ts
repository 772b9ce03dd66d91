import type Anthropic from '@anthropic-ai/sdk';
import * as z from 'zod';
import { Problem } from '../../../../shared/problem.ts';

/** Gives text or content blocks. What it throws becomes an error result. */
export type Act = () => Promise<string | object[]> | string;

/** A call in two stages, so that the log can tell one that waited for a yes from one that may have had effects. */
export interface Plan {
  /** A few words for whoever is watching. */
  subject: string;
  /** Passes the policy, and changes nothing. */
  clear(): Promise<Act>;
}

export interface Tool {
  spec: Anthropic.Tool;
  plan(input: unknown): Plan;
}

export function defineTool<Shape extends z.ZodRawShape>(
  name: string,
  description: string,
  shape: Shape,
  plan: (input: z.infer<z.ZodObject<Shape, z.core.$strict>>) => Plan,
): Tool {
  const schema = z.strictObject(shape);
  const { properties, required } = z.toJSONSchema(schema, { io: 'input' });
  return {
    spec: { name, description, input_schema: { type: 'object', properties, required, additionalProperties: false } },
    plan(input) {
      const parsed = schema.safeParse(input);
      if (!parsed.success) throw new Problem(`The input is not valid.\n${z.prettifyError(parsed.error)}`);
      return plan(parsed.data);
    },
  };
}
