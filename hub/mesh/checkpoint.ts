import type { Answer } from '../../shared/events.ts';
import { MAX_TEXT_BYTES, tooLarge } from '../../shared/limits.ts';
import type { ResultFrame } from '../../shared/protocol.ts';
import type { Finding, Screen } from '../../shared/screening/finding.ts';
import { redact } from '../../shared/secrets/redact.ts';
import { spoken } from './task.ts';

// Everything that anybody says passes through here before it is logged. Secrets go first, so that the findings point
// into the text as it is kept.

function someOf(kinds: string[]): string[] | undefined {
  return kinds.length > 0 ? [...new Set(kinds)] : undefined;
}

export function checkText(screen: Screen, given: string): { text: string; redacted?: string[]; findings: Finding[] } {
  const { text, kinds } = redact(given);
  return { text, redacted: someOf(kinds), findings: screen(text) };
}

export function checkAnswer(
  screen: Screen,
  frame: ResultFrame,
): { outcome: 'done' | 'failed'; answer: Answer; findings: Finding[] } {
  const raw = frame.bytes === undefined ? undefined : Buffer.from(frame.bytes, 'base64');
  if (Buffer.byteLength(raw ?? frame.result ?? '') > MAX_TEXT_BYTES) {
    return { outcome: 'failed', answer: { error: tooLarge('The result') }, findings: [] };
  }
  const outcome = frame.outcome === 'done' ? 'done' : 'failed';
  const said = raw?.toString() ?? frame.result ?? (outcome === 'done' ? '' : undefined);
  const [result, error] = [said, frame.error].map((text) => (text === undefined ? undefined : redact(text)));
  const answer: Answer = {
    result: result?.text,
    bytes: result?.kinds.length ? undefined : frame.bytes,
    error: error?.text,
    redacted: someOf([...(result?.kinds ?? []), ...(error?.kinds ?? [])]),
  };
  return { outcome, answer, findings: screen(spoken(answer)) };
}

export function redactionNotice(where: string, kinds: string[]): string {
  return `Secrets in ${where} were replaced by a marker, and neither logged nor passed on: ${kinds.join(', ')}.`;
}
