import { aliasKey } from '../../../shared/alias.ts';
import { expected, type Kind, offered } from '../../commands/completion.ts';
import { OWN_COMMANDS } from '../own-commands.ts';
import { type Line, replace } from './line.ts';

/** The names that the dashboard has heard of. */
export type Known = Record<Kind, string[]>;

export interface Completion {
  line: Line;
  choices: string[];
}

function candidates([first, ...words]: string[], partial: string, known: Known): string[] {
  const commands = offered('dashboard');
  if (first === undefined && aliasKey(partial).startsWith('@')) return known.aliases.map((alias) => `@${alias}`);
  if (first === undefined) return [...commands, ...OWN_COMMANDS].map(({ name }) => `/${name}`);
  if (aliasKey(first) === '/filter') return known.aliases;
  const command = commands.find(({ name }) => `/${name}` === aliasKey(first));
  const wanted = command ? expected(command, words, partial, 'dashboard') : [];
  return typeof wanted === 'string' ? known[wanted] : wanted;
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
  const typed = words.length === 0 ? aliasKey(partial).replace(/^(?![/@])/, '/') : aliasKey(partial);
  const choices = [...new Set(candidates(words, partial, known))].filter((name) => aliasKey(name).startsWith(typed));
  const completed = choices.length === 1 ? `${choices[0]} ` : commonStart(choices);
  if (completed.length < partial.length) return { line, choices };
  return { line: replace(line, line.cursor - partial.length, line.cursor, completed), choices };
}
