import type Anthropic from '@anthropic-ai/sdk';
import type { MessageStream } from '@anthropic-ai/sdk/lib/MessageStream';
import type { Tokens } from '../protocol.ts';
import { tokensOf } from './client.ts';

/** Errs toward more tokens for English and code. */
const CHARS_PER_TOKEN = 3;

export interface Seen {
  message: Anthropic.Message;
  tokens: Tokens;
}

/**
 * Follows a call, and returns a function that gives what has been seen of it. A call that breaks off is billed too,
 * but the API counts its output only at the end; until then the output is estimated from what has arrived.
 */
export function watchUsage(stream: MessageStream, onStart?: (seen: Seen) => void): () => Seen | undefined {
  let latest: Anthropic.Message | undefined;
  let uncounted = 0;
  const seen = (message: Anthropic.Message): Seen => {
    const tokens = tokensOf(message);
    return { message, tokens: { ...tokens, output: tokens.output + Math.ceil(uncounted / CHARS_PER_TOKEN) } };
  };
  stream.on('streamEvent', (event, snapshot) => {
    latest = snapshot;
    if (event.type === 'message_start') onStart?.(seen(snapshot));
    else if (event.type === 'message_delta') uncounted = 0;
    else if (event.type === 'content_block_delta') {
      const { delta } = event;
      uncounted += (
        'text' in delta
          ? delta.text
          : 'thinking' in delta
            ? delta.thinking
            : 'partial_json' in delta
              ? delta.partial_json
              : ''
      ).length;
    }
  });
  return () => latest && seen(latest);
}
