import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import * as z from 'zod';
import { readText } from './files.ts';
import type { Home } from './home.ts';

const addressSchema = z.object({ url: z.string(), pid: z.int(), key: z.string() });

/** Where the hub listens. `key` is new at each start, and knowing it proves access to the home. */
export type HubAddress = z.infer<typeof addressSchema>;

export const NONCE_HEADER = 'peerdeck-nonce';
export const PROOF_HEADER = 'peerdeck-proof';

export function readAddress(home: Home): HubAddress | undefined {
  const text = readText(home.address);
  try {
    return text === undefined ? undefined : addressSchema.parse(JSON.parse(text));
  } catch {
    // A hub replaces this file when it starts, so a damaged one only means that none is running.
    return undefined;
  }
}

export function newSecret(): string {
  return randomBytes(32).toString('base64url');
}

/** Each side proves that it knows the key, so a stranger on a dead hub's port gets no token and gives no task. */
export function proof(key: string, side: 'client' | 'hub', nonce: string): string {
  return createHmac('sha256', key).update(`${side}:${nonce}`).digest('hex');
}

export function sameSecret(given: unknown, expected: string): boolean {
  if (typeof given !== 'string') return false;
  const [a, b] = [Buffer.from(given), Buffer.from(expected)];
  return a.length === b.length && timingSafeEqual(a, b);
}
