import type { Reply } from '../../shared/protocol.ts';
import { show } from '../../shared/terminal-text.ts';
import { disarmJson, type Text } from '../../shared/text.ts';

export function print(text: Text): void {
  show(process.stdout, text);
}

export function printJson(json: string): void {
  process.stdout.write(disarmJson(json));
}

export function note(line: string): void {
  show(process.stderr, [`${line}\n`]);
}

/** Results go to stdout, and all else to stderr. */
export function present({ text, raw, bytes, notes = [] }: Omit<Reply, 'exit'>): void {
  if (text) print(text);
  if (raw) process.stdout.write(raw);
  if (bytes) process.stdout.write(Buffer.from(bytes, 'base64'));
  for (const line of notes) note(line);
}
