import * as z from 'zod';
import { EXIT } from '../../shared/problem.ts';
import type { Surface } from '../../shared/protocol.ts';
import type { Text } from '../../shared/text.ts';
import { optionsOf, synopsis } from './arguments.ts';
import { type Command, localCommand, spell } from './command.ts';

export function isOffered(command: Command, surface: Surface): boolean {
  return surface !== 'dashboard' || command.runsIn === 'hub' || !command.shellOnly;
}

const PAGE_WIDTH = 79;
const TERM_WIDTH = 20;

/** A term that is too long for its column gets a line of its own. */
export function definitionList(rows: [term: string, meaning: string][]): Text {
  const indent = ' '.repeat(TERM_WIDTH + 4);
  const line = new RegExp(`(.{1,${PAGE_WIDTH - indent.length}})(?: |$)`, 'g');
  return rows.flatMap(
    ([term, meaning]): Text => [
      ['name', `  ${term.padEnd(TERM_WIDTH)}`],
      term.length > TERM_WIDTH ? `\n${indent}` : '  ',
      `${meaning.replace(line, `$1\n${indent}`).trimEnd()}\n`,
    ],
  );
}

export function overview(commands: readonly Command[], surface: Surface): Text {
  const prefix = surface === 'dashboard' ? '/' : '';
  const offered = commands.filter((command) => isOffered(command, surface));
  const text: Text = prefix
    ? []
    : ['Peerdeck runs a team of AI agents from one terminal.\n\nUsage: peerdeck COMMAND\n\n'];
  for (const group of new Set(offered.map((command) => command.group))) {
    const members = offered.filter((command) => command.group === group);
    text.push(
      ['bold', `${group}\n`],
      ...definitionList(members.map((each) => [prefix + synopsis(each), each.summary])),
    );
  }
  text.push(`\n"${spell(surface, 'help COMMAND')}" gives a command's options and examples.\n`);
  return text;
}

function page(command: Command, surface: Surface): Text {
  const rows = optionsOf(command).map(({ flag, placeholder, description }): [string, string] => [
    placeholder ? `--${flag} ${placeholder}` : `--${flag}`,
    description,
  ]);
  if (command.runsIn === 'hub' && surface !== 'dashboard') rows.push(['--json', 'Print one JSON value']);
  const text: Text = [['bold', `Usage: ${spell(surface, synopsis(command))}\n`], `${command.summary}\n`];
  if (rows.length > 0) text.push('\nOptions\n', ...definitionList(rows));
  if (command.examples) text.push('\nExamples\n', ...command.examples.map((line) => `  ${spell(surface, line)}\n`));
  return text;
}

export function helpCommand(all: () => readonly Command[], find: (name: string) => Command): Command {
  return localCommand({
    name: 'help',
    group: 'Other',
    summary: 'List the commands, or explain one',
    examples: ['help delegate'],
    input: z.object({ command: z.string().optional() }),
    args: ['command'],
    forAgents: true,
    async run({ command }, { print, surface }) {
      print(command ? page(find(command.replace(/^\//, '')), surface) : overview(all(), surface));
      return EXIT.ok;
    },
  });
}
