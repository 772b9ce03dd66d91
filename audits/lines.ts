import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { unlessMissing } from '../shared/files.ts';
import { MIB } from '../shared/limits.ts';

const NEWLINE = 0x0a;

export function sizeOf(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.size ?? 0;
}

/** Differs after any write to the file. */
export function stampOf(file: string): string {
  const stats = statSync(file, { throwIfNoEntry: false, bigint: true });
  return `${stats?.size} ${stats?.ctimeNs}`;
}

export function readBytes(file: string, start: number, end: number): Buffer {
  const fd = unlessMissing(() => openSync(file, 'r'));
  if (fd === undefined) return Buffer.alloc(0);
  try {
    const bytes = Buffer.allocUnsafe(end - start);
    return bytes.subarray(0, readSync(fd, bytes, 0, bytes.length, start));
  } finally {
    closeSync(fd);
  }
}

/** Blocks of whole lines from `start` on, in constant memory. What follows the last newline is left out. */
export function* blocks(file: string, start = 0): Generator<Buffer> {
  for (let position = start, size = MIB; ; ) {
    const bytes = readBytes(file, position, position + size);
    const whole = bytes.lastIndexOf(NEWLINE) + 1;
    if (whole > 0) yield bytes.subarray(0, whole);
    if (bytes.length < size) return;
    position += whole;
    size = whole > 0 ? MIB : size * 2;
  }
}

/** Blocks of whole lines, from the end of the file to its start. */
export function* blocksBackward(file: string): Generator<Buffer> {
  for (let end = sizeOf(file), size = MIB / 16; end > 0; ) {
    const start = Math.max(0, end - size);
    const bytes = readBytes(file, start, end);
    const first = start === 0 ? 0 : bytes.indexOf(NEWLINE) + 1;
    const last = bytes.lastIndexOf(NEWLINE) + 1;
    if (last > first) yield bytes.subarray(first, last);
    if (start === 0) return;
    if (last > first) end = start + first;
    size = last > first ? MIB : size * 2;
  }
}

export function linesOf(block: Buffer): string[] {
  return block.toString('utf8', 0, block.length - 1).split('\n');
}

/** The lines of a block that contain `needle`, with no other line decoded. */
export function linesWith(block: Buffer, needle: string): string[] {
  const lines: string[] = [];
  for (let at = block.indexOf(needle); at >= 0; ) {
    const end = block.indexOf(NEWLINE, at);
    lines.push(block.toString('utf8', block.lastIndexOf(NEWLINE, at) + 1, end));
    at = block.indexOf(needle, end);
  }
  return lines;
}
