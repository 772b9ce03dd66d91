import * as z from 'zod';
import { definitionSchema, OPEN_PROGRAMS } from './definition.ts';
import { ID_SHAPE } from './id.ts';
import { MAX_CONCURRENCY, MAX_FRAGMENT_CHARS, MAX_NOTE_CHARS, MAX_TEXT_BYTES } from './limits.ts';
import { textSchema } from './text.ts';

const id = z.string().regex(ID_SHAPE);
const label = z.string().max(256);
const note = z.string().max(MAX_NOTE_CHARS);
const tokens = z.int().min(0);
/** One attempt at one task. */
const run = { id, attempt: z.int().min(1) };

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
const rulingSchema = z.object({ decision: z.enum(['approved', 'denied', 'expired']), reason: z.string().optional() });

const surfaceSchema = z.enum(['json', 'pipe', 'terminal', 'dashboard']);
const invocationSchema = z.object({ command: label, input: z.record(z.string(), z.unknown()) });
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

const peerStatusSchema = z.enum(['active', 'dormant', 'orphan', 'external']);

/** How this hub runs things. Every peer is told on arrival. */
const termsSchema = z.object({
  heartbeatMs: z.number(),
  /** The declared policy, in words for people and models. */
  declaration: z.string(),
  /** The layers of the guard that a peer applies. */
  guard: z.object({ policy: z.boolean(), boundary: z.boolean() }),
  defaultModel: z.string(),
});

const welcomeSchema = z.object({
  type: z.literal('welcome'),
  status: peerStatusSchema,
  definition: definitionSchema.optional(),
  terms: termsSchema,
});

export const taskSchema = z.object({
  type: z.literal('task'),
  ...run,
  from: z.string(),
  text: z.string(),
  /** The first task of the conversation that this one continues. */
  thread: id.optional(),
  /** An earlier attempt was cut off. A runtime that kept its steps goes on from the last. */
  resumes: z.boolean().optional(),
});

const outputFields = {
  text: textSchema.optional(),
  /** Lines for stderr. */
  notes: z.array(z.string()).optional(),
  value: z.unknown().optional(),
};

const progressSchema = z.object({
  type: z.literal('progress'),
  ref: z.int(),
  ...outputFields,
  /** Progress with a key that the caller has seen is a repeat. */
  key: z.string().optional(),
  /** The work is on record. If the hub is lost, this call takes up the wait again. */
  resume: invocationSchema.optional(),
  /** What is waited for, and how it stands. With no state, the wait for it is over. */
  status: z.object({ subject: z.string(), state: z.string().optional() }).optional(),
});

const replySchema = z.object({
  type: z.literal('reply'),
  ref: z.int(),
  exit: z.literal([0, 1, 2, 3]),
  ...outputFields,
  /** For a pipe, untouched: as text, or as base64 where it is not UTF-8. */
  raw: z.string().optional(),
  bytes: z.string().optional(),
  /** The caller's own text was held. A front end may show the card, take one key, and then call `next`. */
  confirm: z.object({ item: z.string(), card: textSchema, next: invocationSchema }).optional(),
});

/** Any event, as a reader that knows no feature sees it. */
export const loggedEventSchema = z.looseObject({
  time: z.string(),
  type: z.string(),
  sender: z.string(),
  recipient: z.string(),
});

export const fromHubSchema = z.discriminatedUnion('type', [
  welcomeSchema,
  z.object({ type: z.literal('refused'), reason: z.string(), retry: z.boolean() }),
  taskSchema,
  z.object({ type: z.literal('cancel'), id }),
  z.object({ type: z.literal('recorded'), ...run }),
  z.object({ type: z.literal('counted'), call: id }),
  rulingSchema.extend({ type: z.literal('ruling'), ref: id }),
  z.object({ type: z.literal('pause'), paused: z.boolean() }),
  /** `posted` marks the answer to a `say`, and tells whether that reached the inbox. */
  z.object({ type: z.literal('notice'), text: z.string(), posted: z.boolean().optional() }),
  progressSchema,
  replySchema,
  z.object({ type: z.literal('events'), events: z.array(loggedEventSchema), skipped: z.int(), past: z.boolean() }),
  z.object({ type: z.literal('output'), id, alias: z.string(), text: z.string() }),
]);

export type ToHub = z.infer<typeof toHubSchema>;
export type FromHub = z.infer<typeof fromHubSchema>;
export type Hello = z.infer<typeof helloSchema>;
export type Login = z.infer<typeof loginSchema>;
export type Welcome = z.infer<typeof welcomeSchema>;
export type TaskFrame = z.infer<typeof taskSchema>;
export type ResultFrame = z.infer<typeof resultSchema>;
export type UsageFrame = z.infer<typeof usageSchema>;
export type Terms = z.infer<typeof termsSchema>;
export type RequestFrame = z.infer<typeof requestSchema>;
export type Need = z.infer<typeof needSchema>;
export type Ruling = z.infer<typeof rulingSchema>;
export type Decision = Ruling['decision'];
export type CallFrame = z.infer<typeof callSchema>;
export type Invocation = z.infer<typeof invocationSchema>;
export type Progress = Omit<z.infer<typeof progressSchema>, 'type' | 'ref'>;
export type Reply = Omit<z.infer<typeof replySchema>, 'type' | 'ref'>;
export type Surface = z.infer<typeof surfaceSchema>;
export type PeerStatus = z.infer<typeof peerStatusSchema>;
export type LoggedEvent = z.infer<typeof loggedEventSchema>;
export type Run = Pick<TaskFrame, 'id' | 'attempt'>;
export type Tokens = UsageFrame['tokens'];
