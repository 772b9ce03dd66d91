import * as z from 'zod';
import { definitionSchema } from '../definition.ts';
import { textSchema } from '../text.ts';
import { id, invocationSchema, run } from './fields.ts';

const rulingSchema = z.object({ decision: z.enum(['approved', 'denied', 'expired']), reason: z.string().optional() });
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

export type FromHub = z.infer<typeof fromHubSchema>;
export type Welcome = z.infer<typeof welcomeSchema>;
export type TaskFrame = z.infer<typeof taskSchema>;
export type Terms = z.infer<typeof termsSchema>;
export type Ruling = z.infer<typeof rulingSchema>;
export type Decision = Ruling['decision'];
export type Progress = Omit<z.infer<typeof progressSchema>, 'type' | 'ref'>;
export type Reply = Omit<z.infer<typeof replySchema>, 'type' | 'ref'>;
export type PeerStatus = z.infer<typeof peerStatusSchema>;
export type LoggedEvent = z.infer<typeof loggedEventSchema>;
export type Run = Pick<TaskFrame, 'id' | 'attempt'>;
