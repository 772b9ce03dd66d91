import { appendFileSync, readFileSync, truncateSync } from 'node:fs';
import type Anthropic from '@anthropic-ai/sdk';
import * as z from 'zod';
import { OWNER_ONLY, replaceFile, unlessMissing } from '../../../shared/files.ts';
import { Problem } from '../../../shared/problem.ts';
import { outputSchema } from './tools/output.ts';

const entrySchema = z.discriminatedUnion('type', [
  /** The frozen part of the system prompt. `basis` is a hash of what it may not outlive: role, folder and tools. */
  z.object({ type: z.literal('setup'), basis: z.string(), surroundings: z.string() }),
  z.object({ type: z.literal('task'), id: z.string(), text: z.string() }),
  z.object({
    type: z.literal('turn'),
    // Kept as the API sent it, whatever blocks it holds.
    content: z.custom<Anthropic.ContentBlock[]>(Array.isArray),
    /** The size of the conversation, this turn included. */
    tokens: z.number(),
    /** The tool call that the output limit cut short. */
    cutOff: z.string().optional(),
    ending: z
      .object({ outcome: z.enum(['done', 'failed']), result: z.string().optional(), error: z.string().optional() })
      .optional(),
  }),
  z.object({ type: z.literal('started'), call: z.string() }),
  z.object({ type: z.literal('result'), call: z.string(), content: outputSchema, failed: z.boolean() }),
  z.object({ type: z.literal('note'), text: z.string() }),
  /** Stands in for all messages before it. */
  z.object({ type: z.literal('summary'), text: z.string() }),
]);

export type Entry = z.infer<typeof entrySchema>;
export type EntryOf<Type extends Entry['type']> = Extract<Entry, { type: Type }>;

function lineOf(entry: Entry): string {
  return `${JSON.stringify(entry)}\n`;
}

/** One conversation on disk, a step a line. Each is synced before the work goes on. */
export class ThreadLog {
  entries: Entry[];

  constructor(private readonly path: string) {
    const bytes = unlessMissing(() => readFileSync(path)) ?? Buffer.alloc(0);
    const whole = bytes.lastIndexOf('\n') + 1;
    // A line that a crash cut short was never acted on.
    if (whole < bytes.length) truncateSync(path, whole);
    const lines = bytes.toString('utf8', 0, whole).split('\n').slice(0, -1);
    this.entries = lines.map((line, index) => {
      try {
        return entrySchema.parse(JSON.parse(line));
      } catch {
        throw new Problem(`Line ${index + 1} of ${path} is damaged. Delegate a new task, or delete that file.`);
      }
    });
  }

  append(entry: Entry): void {
    if (this.entries.length === 0) replaceFile(this.path, lineOf(entry));
    else appendFileSync(this.path, lineOf(entry), { mode: OWNER_ONLY, flush: true });
    this.entries.push(entry);
  }

  keepFirst(count: number): void {
    this.entries = this.entries.slice(0, count);
    replaceFile(this.path, this.entries.map(lineOf).join(''));
  }

  last<Type extends Entry['type']>(type: Type): EntryOf<Type> | undefined {
    return this.entries.findLast((entry): entry is EntryOf<Type> => entry.type === type);
  }

  /** What follows the last entry of a type, or everything if there is none. */
  since(type: Entry['type']): Entry[] {
    return this.entries.slice(this.entries.findLastIndex((entry) => entry.type === type) + 1);
  }
}
