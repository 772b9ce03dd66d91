import type { Reply } from '../../shared/protocol.ts';
import { disarm, paint, type Text, wantsColor } from '../../shared/text.ts';

export function print(text: Text): void {
  process.stdout.write(paint(text, wantsColor(process.stdout)));
}

export function note(line: string): void {
  process.stderr.write(`${disarm(line)}\n`);
}

/** Results go to stdout, and all else to stderr. */
export function present({ text, raw, bytes, notes = [] }: Omit<Reply, 'exit'>): void {
  if (text) print(text);
  if (raw) process.stdout.write(raw);
  if (bytes) process.stdout.write(Buffer.from(bytes, 'base64'));
  for (const line of notes) note(line);
}
