import * as z from 'zod';
import { OPEN_PROGRAMS } from '../definition.ts';
import { MAX_CONCURRENCY, MAX_FRAGMENT_CHARS, MAX_NOTE_CHARS, MAX_TEXT_BYTES } from '../limits.ts';
import { id, invocationSchema, label, run } from './fields.ts';

const note = z.string().max(MAX_NOTE_CHARS);
const tokens = z.int().min(0);

const helloSchema = z.object({
  type: z.literal('hello'),
  alias: label,
  token: label.optional(),
  managed: z.boolean().optional(),
  pid: z.int(),
  cwd: z.string().max(4096),
  /** The same for every connection of one process. */
  instance: label,
  /** The same for as long as the peer can tell which tasks it has started. */
  epoch: label,
  /** Runs that are going on, or whose result the hub has not recorded. */
  holding: z.array(z.object(run)).max(4 * MAX_CONCURRENCY),
  /** The process found the alias in use on its own machine, and connects only to have its refusal logged. */
  duplicate: z.boolean().optional(),
  /** The peer stands for a program that a person has open. */
  open: z.enum(OPEN_PROGRAMS).optional(),
});

const loginSchema = z.object({
  type: z.literal('login'),
  token: label,
  agent: z.object({ alias: label, task: label }).optional(),
});

const resultSchema = z.object({
  type: z.literal('result'),
  ...run,
  outcome: z.enum(['done', 'failed', 'cancelled', 'interrupted']),
  result: z.string().optional(),
  /** Base64 of a result that is not UTF-8, in place of `result`. */
  bytes: z.base64().optional(),
  error: note.optional(),
  /** It was interrupted on purpose, by the person at the agent's program. */
  byPerson: z.boolean().optional(),
});

const usageSchema = z.object({
  type: z.literal('usage'),
  id,
  /** Names this model call, so that a repeat is not counted twice. */
  call: id,
  model: label,
  tokens: z.object({ input: tokens, output: tokens, cacheRead: tokens, cacheWrite: tokens }),
  /** The whole cost, where the agent program reports one. Otherwise the hub prices the call. */
  usd: z.number().min(0).optional(),
  webSearches: tokens.optional(),
});

const needSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('model') }),
  z.object({
    kind: z.literal('tool'),
    /** What the peer's tool policy made of the call. A denial is sent only to be logged. */
    verdict: z.enum(['ask', 'deny']),
    tool: label,
    what: z.string().max(MAX_TEXT_BYTES),
    why: note,
    patterns: z.array(z.string()),
  }),
]);
const requestSchema = z.object({ type: z.literal('request'), ...run, ref: id, need: needSchema });

const surfaceSchema = z.enum(['json', 'pipe', 'terminal', 'dashboard']);
const callSchema = invocationSchema.extend({
  type: z.literal('call'),
  ref: z.int(),
  surface: surfaceSchema,
  /** The columns of the caller's terminal. */
  width: z.int().min(0).optional(),
  cwd: z.string().optional(),
});

export const toHubSchema = z.discriminatedUnion('type', [
  helloSchema,
  z.object({ type: z.literal('ack'), ...run }),
  z.object({ type: z.literal('started'), ...run }),
  z.object({ type: z.literal('output'), ...run, text: z.string().max(MAX_FRAGMENT_CHARS) }),
  z.object({ type: z.literal('alive') }),
  resultSchema,
  usageSchema,
  requestSchema,
  z.object({ type: z.literal('say'), text: z.string() }),
  loginSchema,
  callSchema,
  z.object({ type: z.literal('watch'), only: z.array(label).max(64).optional() }),
]);

export type ToHub = z.infer<typeof toHubSchema>;
export type Hello = z.infer<typeof helloSchema>;
export type Login = z.infer<typeof loginSchema>;
export type ResultFrame = z.infer<typeof resultSchema>;
export type UsageFrame = z.infer<typeof usageSchema>;
export type RequestFrame = z.infer<typeof requestSchema>;
export type Need = z.infer<typeof needSchema>;
export type CallFrame = z.infer<typeof callSchema>;
export type Surface = z.infer<typeof surfaceSchema>;
export type Tokens = UsageFrame['tokens'];
