import { EXIT, type ExitCode } from '../../shared/problem.ts';
import type { Text } from '../../shared/text.ts';
import type { Terminal } from '../commands/command.ts';
import { type Check, runChecks } from './doctor-checks.ts';

const STYLES = { ok: 'good', note: 'warn', fault: 'bad' } as const;

function describe({ check, status, detail }: Check): Text {
  return [
    [STYLES[status], status.padEnd(6)],
    ['bold', check.padEnd(10)],
    `${detail.replaceAll('\n', `\n${' '.repeat(16)}`)}\n`,
  ];
}

/** `peerdeck doctor`. What is missing is a fault only if the team needs it. */
export async function doctor(terminal: Terminal): Promise<ExitCode> {
  const checks = await runChecks(terminal);
  if (terminal.surface === 'json') terminal.write(`${JSON.stringify(checks)}\n`);
  else terminal.print(checks.flatMap(describe));
  return checks.some((check) => check.status === 'fault') ? EXIT.failure : EXIT.ok;
}
