import { MAX_TEXT_BYTES, tooLarge } from '../../shared/limits.ts';
import { Problem } from '../../shared/problem.ts';

export async function readStdin(): Promise<string> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  const stdin: AsyncIterable<Uint8Array> = process.stdin;
  for await (const chunk of stdin) {
    size += chunk.length;
    if (size > MAX_TEXT_BYTES) throw new Problem(tooLarge('The text on stdin'));
    chunks.push(chunk);
  }
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(Buffer.concat(chunks));
  } catch {
    throw new Problem('The text on stdin is not UTF-8. Save it as UTF-8, or send the path of the file.');
  }
}

const TYPE_AHEAD_MS = 100;

/** Asks, and gives the next key. What was typed before the question, or pasted, is no answer to it. */
export async function askKey(question: string): Promise<string> {
  const { stdin, stderr } = process;
  stdin.setRawMode(true).setEncoding('utf8').resume();
  await new Promise((resolve) => setTimeout(resolve, TYPE_AHEAD_MS));
  stderr.write(question);
  const key = await new Promise<string>((resolve) => stdin.once('data', resolve).once('end', () => resolve('')));
  stdin.setRawMode(false).pause();
  stderr.write('\n');
  return key.normalize('NFKC').toLowerCase();
}
