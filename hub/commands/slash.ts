import { usageProblem } from '../../shared/problem.ts';
import { type Arguments, optionsOf, readArguments } from './arguments.ts';
import type { Command } from './command.ts';
import { findCommand } from './table.ts';

const WORD = /(?:"[^"]*"|'[^']*'|[^\s"'])+/y;
const QUOTED = /"([^"]*)"|'([^']*)'/g;

/**
 * Reads a dashboard line such as `/delegate reviewer don't touch "main"`. Words are split as a shell would, up to a
 * command's free text, which is taken as typed. Options go before that text, so `--yes` inside it approves nothing.
 */
export function readSlashLine(typed: string): Arguments & { command: Command } {
  const line = typed.replace(/^\s*[@＠]/, '/delegate ');
  const [start = '', name = ''] = /^\s*[/／]?(\S*)/.exec(line) ?? [];
  const command = findCommand(name);
  const options = optionsOf(command);
  const optionIn = (text: string) => options.find(({ flag }) => /^--([\w-]+)/.exec(text)?.[1] === flag);
  const args: string[] = [];
  let wordsBeforeText = command.freeText ? (command.args?.length ?? 0) - 1 : Infinity;
  let awaitsValue = false;

  for (let rest = line.slice(start.length).trim(); rest; ) {
    const isOption = optionIn(rest) !== undefined || /^--help$/.test(rest);
    if (wordsBeforeText === 0 && !isOption && !awaitsValue) {
      args.push('--', /^"([^"]*)"$/.exec(rest)?.[1] ?? rest);
      break;
    }
    WORD.lastIndex = 0;
    const word = WORD.exec(rest)?.[0] ?? '';
    if (/^["']/.test(rest.slice(word.length))) throw usageProblem(`A quote is not closed in: ${rest.slice(0, 60)}`);
    args.push(word.replace(QUOTED, '$1$2'));
    if (!isOption && !awaitsValue) wordsBeforeText--;
    awaitsValue = !awaitsValue && optionIn(word)?.placeholder !== undefined && !word.includes('=');
    rest = rest.slice(word.length).trimStart();
  }
  return { command, ...readArguments(command, args) };
}
