import { existsSync } from 'node:fs';
import * as z from 'zod';
import { aliasKey } from '../../shared/alias.ts';
import { EXIT, type ExitCode } from '../../shared/problem.ts';
import type { Invocation } from '../../shared/protocol.ts';
import type { Terminal } from '../commands/command.ts';
import { expected, type Kind, offered } from '../commands/completion.ts';
import scripts from './completion-scripts.json';

const SOURCES: Record<Kind, [Invocation, field: string]> = {
  aliases: [{ command: 'peer-status', input: {} }, 'alias'],
  items: [{ command: 'inbox', input: { brief: true } }, 'id'],
  tasks: [{ command: 'tasks', input: {} }, 'id'],
  broadcasts: [{ command: 'tasks', input: {} }, 'broadcast'],
};

async function lookUp(kind: Kind, { home, invoke }: Terminal): Promise<string[]> {
  // A key that is only pressed to look must not make a home.
  if (!existsSync(home.registry)) return [];
  const [invocation, field] = SOURCES[kind];
  const rows = z.array(z.record(z.string(), z.unknown())).safeParse((await invoke(invocation)).value).data ?? [];
  return rows.map((row) => row[field]).filter((name) => typeof name === 'string');
}

/** `peerdeck completion`. The script only passes the line back, so it never goes out of date. */
export async function completion(
  { shell, line }: { shell: keyof typeof scripts; line?: string },
  terminal: Terminal,
): Promise<ExitCode> {
  if (line === undefined) {
    terminal.print([`${scripts[shell].join('\n')}\n`]);
    return EXIT.ok;
  }
  const words = line.trimStart().split(/\s+/).slice(1);
  const partial = words.pop() ?? '';
  const [name, ...rest] = words;
  const commands = offered('terminal');
  const command = commands.find((each) => each.name === name);
  const wanted = command ? expected(command, rest, partial, 'terminal') : name ? [] : commands.map((each) => each.name);
  const choices = new Set(typeof wanted === 'string' ? await lookUp(wanted, terminal) : wanted);
  terminal.print(
    [...choices].filter((choice) => aliasKey(choice).startsWith(aliasKey(partial))).map((choice) => `${choice}\n`),
  );
  return EXIT.ok;
}
