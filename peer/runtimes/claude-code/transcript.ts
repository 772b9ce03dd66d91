import { closeSync, openSync, readSync, statSync } from 'node:fs';
import * as z from 'zod';
import type { Job } from '../runtime.ts';

const count = z.int().min(0).catch(0);
const entrySchema = z.object({
  type: z.string(),
  subtype: z.string().optional(),
  message: z
    .object({
      id: z.string().default(''),
      model: z.string().default(''),
      content: z.array(z.object({ text: z.string().optional() })).catch([]),
      usage: z
        .object({
          input_tokens: count,
          output_tokens: count,
          cache_read_input_tokens: count,
          cache_creation_input_tokens: count,
        })
        .optional(),
    })
    .optional(),
});

type Entry = z.infer<typeof entrySchema>;

function entryOf(line: string): Entry | undefined {
  try {
    return entrySchema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

function sizeOf(path: string): number {
  return statSync(path, { throwIfNoEntry: false })?.size ?? 0;
}

/** Follows Claude Code's record of the conversation from where a task began, for what no hook tells. */
export class Transcript {
  wasInterrupted = false;
  hasEnded = false;
  /** The output tokens reported so far, by model call. A call has a line for each block of its content. */
  readonly counted = new Map<string, number>();
  private offset: number;

  constructor(
    private readonly path: string,
    private readonly job: Job,
  ) {
    this.offset = sizeOf(path);
  }

  catchUp(): void {
    const fresh = Buffer.alloc(Math.max(0, sizeOf(this.path) - this.offset));
    if (fresh.length === 0) return;
    const fd = openSync(this.path, 'r');
    try {
      readSync(fd, fresh, { position: this.offset });
    } finally {
      closeSync(fd);
    }
    const whole = fresh.lastIndexOf('\n') + 1;
    this.offset += whole;
    for (const entry of fresh.toString('utf8', 0, whole).split('\n').map(entryOf)) if (entry) this.read(entry);
  }

  private read({ type, subtype, message }: Entry): void {
    if (subtype === 'turn_duration') this.hasEnded = true;
    const said = message?.content.map((block) => block.text ?? '').join('') ?? '';
    if (type === 'user' && said.startsWith('[Request interrupted by user')) this.wasInterrupted = true;
    if (type !== 'assistant' || !message?.usage || message.model === '<synthetic>') return;
    this.hasEnded = false;
    if (said) this.job.output(`${said}\n`);
    const { id, model, usage } = message;
    const before = this.counted.get(id);
    const output = usage.output_tokens - (before ?? 0);
    if (before !== undefined && output <= 0) return;
    const share = before === undefined ? 1 : 0;
    this.counted.set(id, usage.output_tokens);
    this.job.used(model, {
      output,
      input: share * usage.input_tokens,
      cacheRead: share * usage.cache_read_input_tokens,
      cacheWrite: share * usage.cache_creation_input_tokens,
    });
  }
}
