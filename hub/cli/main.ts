import { Home } from '../../shared/home.ts';
import { MAX_TEXT_BYTES, tooLarge } from '../../shared/limits.ts';
import { codeOf, EXIT, type ExitCode, messageOf, Problem } from '../../shared/problem.ts';
import type { Surface } from '../../shared/protocol.ts';
import { VERSION } from '../../shared/version.ts';
import { readArguments } from '../commands/arguments.ts';
import type { PeerPrograms, Terminal } from '../commands/command.ts';
import { runLocal } from '../commands/run-local.ts';
import { findCommand } from '../commands/table.ts';
import { callHub } from './call.ts';
import { note, present, print } from './output.ts';

async function readStdin(): Promise<string> {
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

async function run([name = 'help', ...args]: string[], programs: PeerPrograms): Promise<ExitCode> {
  if (name === '--version' || name === '-V') {
    print([`${VERSION}\n`]);
    return EXIT.ok;
  }
  const command = findCommand(name === '--help' || name === '-h' ? 'help' : name);
  const { input, json, help } = readArguments(command, args);
  if (help) return run(['help', command.name], programs);
  const text = command.freeText ? command.args?.at(-1) : undefined;
  if (text && input[text] === '-') input[text] = await readStdin();

  const home = new Home();
  const surface: Surface = json ? 'json' : process.stdout.isTTY ? 'terminal' : 'pipe';
  if (command.runsIn === 'hub') {
    const reply = await callHub(home, { command: command.name, input }, surface, present);
    if (json && reply.value !== undefined) process.stdout.write(`${JSON.stringify(reply.value)}\n`);
    present(reply);
    return reply.exit;
  }
  const terminal: Terminal = {
    home,
    surface,
    programs,
    print,
    note,
    write: (raw) => process.stdout.write(raw),
    invoke: (invocation) => callHub(home, invocation, 'json', () => {}),
  };
  return runLocal(command, input, terminal);
}

function drained(stream: NodeJS.WriteStream): Promise<unknown> {
  return new Promise((resolve) => stream.write('', resolve));
}

export async function main(argv: string[], programs: PeerPrograms): Promise<never> {
  const lasting = ['hub', 'peer', 'up'].includes(argv[0] ?? '');
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error) => {
      // A reader that has had enough ends a command quietly. A process that serves must outlive its terminal.
      if (!lasting) process.exit(codeOf(error) === 'EPIPE' ? EXIT.ok : EXIT.failure);
    });
  }
  const exit = await run(argv, programs).catch((error: unknown) => {
    const expected = error instanceof Problem || codeOf(error) !== undefined;
    note(!expected && error instanceof Error && error.stack ? error.stack : messageOf(error));
    return error instanceof Problem ? error.exit : EXIT.failure;
  });
  await Promise.all([drained(process.stdout), drained(process.stderr)]);
  process.exit(exit);
}
