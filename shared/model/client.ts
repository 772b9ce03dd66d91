import Anthropic, { APIConnectionError, APIError } from '@anthropic-ai/sdk';
import { messageOf, Problem } from '../problem.ts';
import type { Tokens } from '../protocol.ts';
import { apiKey } from './api-key.ts';

/** Thinking counts against it too. */
export const MAX_OUTPUT_TOKENS = 32_000;

/** A client with the key of `ANTHROPIC_API_KEY` and no other credentials. It honours `ANTHROPIC_BASE_URL`. */
export function modelClient(): Anthropic {
  const key = apiKey();
  if (!key)
    throw new Problem(
      'ANTHROPIC_API_KEY is not set. Set it in the terminal that starts this peer, and start it again.',
    );
  // The HTTP client would quote a value that it can't send in its error, and so put the key in the log.
  if (!/^[!-~]+$/.test(key))
    throw new Problem('ANTHROPIC_API_KEY has a space or another character that no key has. Copy it again.');
  return new Anthropic({ apiKey: key, authToken: null });
}

export function tokensOf({ usage }: Anthropic.Message): Tokens {
  return {
    input: usage.input_tokens,
    output: usage.output_tokens,
    cacheRead: usage.cache_read_input_tokens ?? 0,
    cacheWrite: usage.cache_creation_input_tokens ?? 0,
  };
}

/** What went wrong with a call, and what to do about it. The SDK has retried what is worth retrying. */
export function explainFailure(error: unknown, client: Anthropic, model: string): string {
  if (error instanceof APIConnectionError) {
    return `The Anthropic API at ${new URL(client.baseURL).host} can't be reached (${error.message}). Check the network, then retry.`;
  }
  if (!(error instanceof APIError)) return `The answer broke off before its end (${messageOf(error)}). Retry the task.`;
  const said = error.apiMessage ?? error.message;
  const headers: unknown = error.headers;
  const wait = headers instanceof Headers ? headers.get('retry-after') : null;
  switch (error.type ?? error.status) {
    case 'authentication_error':
    case 401:
      return `The Anthropic API rejected the key (${said}). Correct ANTHROPIC_API_KEY, and start again what uses it.`;
    case 'permission_error':
      return `The key is not allowed to do this (${said}).`;
    case 'billing_error':
      return `The Anthropic account has a billing problem (${said}).`;
    case 'not_found_error':
      return `The Anthropic API has no model "${model}" for this key (${said}). Set another with: add ALIAS --update --model ID`;
    case 'rate_limit_error':
    case 429:
      return `The Anthropic API's rate limit was reached (${said}). Retry the task ${wait ? `in ${wait} s` : 'later'}.`;
    case 'overloaded_error':
      return `The Anthropic API is overloaded (${said}). Retry the task later.`;
    case 'invalid_request_error':
    case 413:
      return `The Anthropic API rejected the request: ${said}`;
    default:
      return `The Anthropic API failed (${error.message}). Retry the task.`;
  }
}

/** Why a message is no whole answer, or undefined if it is one. */
export function explainStop({
  stop_reason: reason,
  stop_details: details,
  usage,
}: Anthropic.Message): string | undefined {
  switch (reason) {
    case 'end_turn':
    case 'stop_sequence':
      return undefined;
    case 'refusal': {
      const refusal = details?.type === 'refusal' ? details : undefined;
      return `The model refused this task${refusal?.category ? ` (${refusal.category})` : ''}. ${refusal?.explanation ?? ''}`.trim();
    }
    case 'max_tokens':
      return `The answer was cut off at the limit of ${usage.output_tokens} output tokens. Ask for less at a time.`;
    case 'model_context_window_exceeded':
      return "The answer was cut off, because it and the task filled the model's context window. Send a smaller task.";
    default:
      return `The model stopped before it had answered (${reason ?? 'no reason given'}). Retry the task.`;
  }
}
