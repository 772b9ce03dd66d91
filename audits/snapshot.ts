import { readFileSync } from 'node:fs';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import { replaceFile } from '../shared/files.ts';
import type { Home } from '../shared/home.ts';
import { MIB } from '../shared/limits.ts';
import { logFile, loggedDays } from './days.ts';
import { readBytes, sizeOf, stampOf } from './lines.ts';
import type { Position } from './replay.ts';

/** The folds' states at one position of the log. It only saves time: any doubt about it means a full replay. */
export interface Snapshot {
  /** Names the program and the folds that wrote it. */
  writer: string;
  position: Position;
  /** Each fold's state, serialized, in the order of the folds. */
  states: Uint8Array[];
}

const thaw: (bytes: Uint8Array) => Snapshot = deserialize;

function crcOf(file: string, length: number): number {
  let crc = 0;
  for (let at = 0; at < length; at += MIB) crc = crc32(readBytes(file, at, Math.min(length, at + MIB)), crc);
  return crc;
}

/** Whether the log still begins with what the snapshot folded. Otherwise a snapshot would hide damage. */
function stillHolds(home: Home, { position: { extents } }: Snapshot): boolean {
  const days = loggedDays(home);
  return extents.every((extent, index) => {
    if (days[index] !== extent.day) return false;
    const file = logFile(home, extent.day);
    if (stampOf(file) === extent.stamp) return true;
    const mayHaveGrown = index === extents.length - 1;
    if (!mayHaveGrown && sizeOf(file) !== extent.bytes) return false;
    // The file was touched, so read it. A past day that passes is not read again.
    if (!mayHaveGrown) extent.stamp = stampOf(file);
    return crcOf(file, extent.bytes) === extent.crc;
  });
}

export function writeSnapshot(home: Home, snapshot: Snapshot): void {
  const body = serialize(snapshot);
  const check = Buffer.alloc(4);
  check.writeUInt32BE(crc32(body));
  replaceFile(home.snapshot, Buffer.concat([check, body]));
}

export function readSnapshot(home: Home, writer: string): Snapshot | undefined {
  let stored: Snapshot;
  try {
    const bytes = readFileSync(home.snapshot);
    if (bytes.readUInt32BE() !== crc32(bytes.subarray(4))) return undefined;
    stored = thaw(bytes.subarray(4));
  } catch {
    return undefined; // Missing, or written by a newer Node: the log has it all.
  }
  return stored.writer === writer && stillHolds(home, stored) ? stored : undefined;
}
