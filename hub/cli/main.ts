import { Home } from '../../shared/home.ts';
import { codeOf, EXIT, type ExitCode, messageOf, Problem } from '../../shared/problem.ts';
import type { Invocation, Reply, Surface } from '../../shared/protocol.ts';
import { VERSION } from '../../shared/version.ts';
import { readArguments } from '../commands/arguments.ts';
import type { PeerPrograms, Terminal } from '../commands/command.ts';
import { callHub } from './call.ts';
import { commandNamed } from './command-named.ts';
import { confirm } from './confirm.ts';
import { note, present, print, printJson } from './output.ts';
import { StatusLine } from './status-line.ts';
import { readStdin } from './stdin.ts';

const STREAMS = ['audit', 'screen'];

function callShowingProgress(home: Home, invocation: Invocation, surface: Surface): Promise<Reply> {
  const statusLine = new StatusLine();
  return callHub(home, invocation, surface, (progress) => {
    if (progress.status) return statusLine.update(progress.status.subject, progress.status.state);
    statusLine.erase();
    present(progress);
  }).finally(() => statusLine.end());
}

async function run([name = 'help', ...args]: string[], programs: PeerPrograms): Promise<ExitCode> {
  if (name === '--version' || name === '-V') {
    print([`${VERSION}\n`]);
    return EXIT.ok;
  }
  const command = await commandNamed(name === '--help' || name === '-h' ? 'help' : name);
  const { input, json, help } = readArguments(command, args);
  if (help) return run(['help', command.name], programs);
  const text = command.freeText ? command.args?.at(-1) : undefined;
  if (text && input[text] === '-') input[text] = await readStdin();

  const home = new Home();
  const surface: Surface = json ? 'json' : process.stdout.isTTY ? 'terminal' : 'pipe';
  if (command.runsIn === 'hub') {
    const call = (invocation: Invocation): Promise<Reply> => callShowingProgress(home, invocation, surface);
    const reply = await confirm(await call({ command: command.name, input }), call);
    if (json && reply.value !== undefined) printJson(`${JSON.stringify(reply.value)}\n`);
    present(reply);
    return reply.exit;
  }
  const terminal: Terminal = {
    home,
    surface,
    programs,
    print,
    note,
    write: printJson,
    invoke: (invocation) => callHub(home, invocation, 'json', () => {}),
  };
  return (await import('../commands/run-local.ts')).runLocal(command, input, terminal);
}

function drained(stream: NodeJS.WriteStream): Promise<unknown> {
  return new Promise((resolve) => stream.write('', resolve));
}

function report(error: unknown): ExitCode {
  const expected = error instanceof Problem || codeOf(error) !== undefined;
  note(!expected && error instanceof Error && error.stack ? error.stack : messageOf(error));
  return error instanceof Problem ? error.exit : EXIT.failure;
}

export async function main(argv: string[], programs: PeerPrograms): Promise<never> {
  let unwritten = false;
  process.stderr.on('error', () => {});
  process.stdout.on('error', (error) => {
    unwritten ||= codeOf(error) !== 'EPIPE';
    // A reader that has had enough ends a stream quietly. Any other command still owes its own exit code.
    if (STREAMS.includes(argv[0] ?? '')) process.exit(unwritten ? EXIT.failure : EXIT.ok);
  });
  process.on('uncaughtException', (error) => process.exit(report(error)));
  const exit = await run(argv, programs).catch(report);
  await Promise.all([drained(process.stdout), drained(process.stderr)]);
  process.exit(unwritten && exit === EXIT.ok ? EXIT.failure : exit);
}
