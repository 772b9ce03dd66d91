import { aliasKey } from '../../../shared/alias.ts';
import { optionsOf } from '../../commands/arguments.ts';
import type { Command } from '../../commands/command.ts';
import { isOffered } from '../../commands/help.ts';
import { COMMANDS } from '../../commands/table.ts';
import { type Line, replace } from './line.ts';

/** The names that the dashboard has heard of. */
export interface Known {
  aliases: string[];
  tasks: string[];
  broadcasts: string[];
  items: string[];
}

export interface Completion {
  line: Line;
  choices: string[];
}

const OFFERED: Command[] = COMMANDS.filter((command) => isOffered(command, 'dashboard'));
const NAMES: string[] = OFFERED.map((command) => command.name);

/** The field that the word after `words` fills. */
function nextField(command: Command, words: string[]): string | undefined {
  const options = optionsOf(command);
  let position = 0;
  let awaited: string | undefined;
  for (const word of words) {
    if (!awaited && !word.startsWith('--')) position++;
    awaited = options.find(({ flag, placeholder }) => placeholder && word === `--${flag}`)?.field;
  }
  return awaited ?? command.args?.[position];
}

function candidates([first, ...words]: string[], partial: string, known: Known): string[] {
  if (first === undefined) return [...NAMES, 'quit'].map((name) => `/${name}`);
  const command = OFFERED.find(({ name }) => `/${name}` === aliasKey(first));
  if (!command) return [];
  if (partial.startsWith('-')) return optionsOf(command).map(({ flag }) => `--${flag}`);
  const field = nextField(command, words);
  if (field === 'alias' || field === 'peer') return known.aliases;
  if (field === 'command') return NAMES;
  if (field === 'task' && !command.freeText) return known.tasks;
  if (field !== 'id') return [];
  if (command.group === 'Inbox') return known.items;
  return command.name === 'replies' ? known.broadcasts : known.tasks;
}

function commonStart([first = '', ...others]: string[]): string {
  let shared = '';
  for (const character of first) {
    if (!others.every((other) => other.startsWith(shared + character))) break;
    shared += character;
  }
  return shared;
}

/** Completes the word before the cursor as far as all its choices agree. */
export function complete(line: Line, known: Known): Completion {
  const words = line.text.slice(0, line.cursor).trimStart().split(/\s+/);
  const partial = words.pop() ?? '';
  const typed = words.length === 0 ? aliasKey(partial).replace(/^\/?/, '/') : aliasKey(partial);
  const choices = [...new Set(candidates(words, partial, known))].filter((name) => aliasKey(name).startsWith(typed));
  const completed = choices.length === 1 ? `${choices[0]} ` : commonStart(choices);
  if (completed.length < partial.length) return { line, choices };
  return { line: replace(line, line.cursor - partial.length, line.cursor, completed), choices };
}
