import type { RawData, WebSocket } from 'ws';
import * as z from 'zod';
import { MIB } from './limits.ts';
import { Problem } from './problem.ts';

export const PROTOCOL_VERSION = 1;

/** Sends frames in as few messages as will fit: one message costs far more than one frame. */
export function sendFrames(socket: WebSocket, frames: readonly object[]): void {
  let batch = '';
  const send = (): void => socket.send(`{"v":${PROTOCOL_VERSION},"frames":[${batch}]}`);
  for (const frame of frames) {
    const json = JSON.stringify(frame);
    if (batch && batch.length + json.length > MIB) {
      send();
      batch = '';
    }
    batch += batch ? `,${json}` : json;
  }
  if (batch) send();
}

/** Makes a reader of messages that hold frames of `schema`. It throws on anything else. */
export function frameReader<T>(schema: z.ZodType<T>): (data: RawData) => T[] {
  const envelope = z.object({
    v: z.literal(PROTOCOL_VERSION, `this Peerdeck speaks protocol version ${PROTOCOL_VERSION}`),
    frames: z.array(z.unknown()),
  });
  const check = <U>(against: z.ZodType<U>, value: unknown): U => {
    const parsed = against.safeParse(value);
    if (parsed.success) return parsed.data;
    const [issue] = parsed.error.issues;
    throw new Problem(`${issue?.path.join('.') || 'message'}: ${issue?.message}`);
  };
  return (data) => {
    const message: unknown = JSON.parse(Buffer.isBuffer(data) ? data.toString() : '');
    // One by one, so that a message of a million bad frames costs one error.
    return check(envelope, message).frames.map((frame) => check(schema, frame));
  };
}
