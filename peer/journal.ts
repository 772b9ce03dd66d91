import { closeSync, fdatasyncSync, ftruncateSync, openSync, writeFileSync } from 'node:fs';
import { uptime } from 'node:os';
import * as z from 'zod';
import { readText, replaceFile } from '../shared/files.ts';
import { taskSchema } from '../shared/frames/from-hub.ts';
import { toHubSchema } from '../shared/frames/to-hub.ts';
import { newId } from '../shared/id.ts';
import { MIB } from '../shared/limits.ts';
import type { ResultFrame, Run, TaskFrame, UsageFrame } from '../shared/protocol.ts';

const SETTLE_MS = 100;
const SAME_BOOT_SECONDS = 5;

const headerSchema = z.object({ epoch: z.string(), boot: z.number(), closed: z.boolean() });
const entrySchema = z.union([toHubSchema, taskSchema, z.object({ type: z.literal('forget'), key: z.string() })]);

/** A whole task stands for a run that the next process can take up. */
type Entry = ({ type: 'started' } & Run) | TaskFrame | ResultFrame | UsageFrame;

function keyOf(entry: Entry): string {
  return entry.type === 'usage' ? entry.call : entry.id;
}

function parseLine<T>(schema: z.ZodType<T>, line = ''): T | undefined {
  try {
    return schema.parse(JSON.parse(line));
  } catch {
    return undefined;
  }
}

/**
 * What this peer has started, and the results and usage that the hub has yet to record.
 *
 * A start is written but not synced: that survives the death of the process, which is the common case, and costs no
 * wait. Where writes may have been lost (a power cut, damage), the epoch changes, and the hub then takes every task
 * that it sent under the old one for interrupted, rather than sending it again.
 */
export class Journal {
  readonly epoch: string;
  readonly entries = new Map<string, Entry>();
  private readonly boot = Date.now() / 1000 - uptime();
  private fd?: number;
  private unwritten = '';
  private size = 0;
  private headerSize = 0;
  private rewriteAt = 0;
  private timer?: NodeJS.Timeout;

  constructor(private readonly path: string) {
    const [first, ...lines] = readText(path)?.split('\n').filter(Boolean) ?? [];
    const header = parseLine(headerSchema, first);
    let whole = header !== undefined && (header.closed || Math.abs(header.boot - this.boot) < SAME_BOOT_SECONDS);
    for (const line of lines) {
      const entry = parseLine(entrySchema, line);
      if (entry?.type === 'forget') this.entries.delete(entry.key);
      else if (
        entry?.type === 'started' ||
        entry?.type === 'task' ||
        entry?.type === 'result' ||
        entry?.type === 'usage'
      )
        this.entries.set(keyOf(entry), entry);
      else whole = false;
    }
    for (const [key, entry] of this.entries) {
      if (entry.type !== 'started') continue;
      this.entries.set(key, { ...entry, type: 'result', outcome: 'interrupted' });
    }
    this.epoch = header && whole ? header.epoch : newId();
    this.rewrite(false);
  }

  put(entry: Entry): void {
    this.entries.set(keyOf(entry), entry);
    this.append(entry);
  }

  forget(key: string): void {
    if (this.entries.delete(key)) this.append({ type: 'forget', key });
  }

  /** Hands all entries so far to the system, or throws. */
  flush(): void {
    const { fd, unwritten } = this;
    this.unwritten = '';
    if (fd === undefined || this.size > this.rewriteAt) return this.rewrite(false);
    if (!unwritten) return;
    try {
      writeFileSync(fd, unwritten);
      this.size += Buffer.byteLength(unwritten);
    } catch (error) {
      // The file now lacks entries, so the next flush writes it afresh.
      ftruncateSync(fd, this.size);
      this.closeFile();
      throw error;
    }
  }

  /** Like `flush`, for entries that are still safe in memory if the disk is full. */
  tryFlush(): boolean {
    try {
      this.flush();
      return true;
    } catch {
      return false;
    }
  }

  close(): void {
    clearTimeout(this.timer);
    this.rewrite(true);
    this.closeFile();
  }

  private append(entry: object): void {
    this.unwritten += `${JSON.stringify(entry)}\n`;
    this.timer ??= setTimeout(() => this.settle(), SETTLE_MS).unref();
  }

  /** The hub usually has a result on its own disk at once. What it has not taken by now is synced here. */
  private settle(): void {
    this.timer = undefined;
    if (!this.tryFlush() || this.fd === undefined) return;
    if (this.entries.size > 0) return fdatasyncSync(this.fd);
    ftruncateSync(this.fd, this.headerSize);
    this.size = this.headerSize;
  }

  private rewrite(closed: boolean): void {
    const header = `${JSON.stringify({ epoch: this.epoch, boot: this.boot, closed })}\n`;
    const content = header + [...this.entries.values()].map((entry) => `${JSON.stringify(entry)}\n`).join('');
    this.closeFile();
    replaceFile(this.path, content);
    this.fd = openSync(this.path, 'a');
    this.headerSize = header.length;
    this.size = Buffer.byteLength(content);
    this.rewriteAt = 2 * content.length + 16 * MIB;
  }

  private closeFile(): void {
    if (this.fd !== undefined) closeSync(this.fd);
    this.fd = undefined;
  }
}
