import * as z from 'zod';
import { AGENT_NAMES } from '../../shared/agent-programs.ts';
import type { Surface } from '../../shared/protocol.ts';
import { optionsOf } from './arguments.ts';
import type { Command } from './command.ts';
import { isOffered } from './help.ts';
import { COMMANDS } from './table.ts';

/** The names that only a front end can look up. */
export type Kind = 'aliases' | 'tasks' | 'broadcasts' | 'items';

export function offered(surface: Surface): Command[] {
  return COMMANDS.filter((command) => isOffered(command, surface));
}

/** The field that the word after `words` fills. */
function nextField(command: Command, words: string[]): string | undefined {
  const options = optionsOf(command);
  let position = 0;
  let awaited: string | undefined;
  for (const word of words) {
    if (!awaited && !word.startsWith('--')) position++;
    awaited = options.find(({ flag, placeholder }) => placeholder && word === `--${flag}`)?.field;
  }
  return awaited ?? command.args?.[position] ?? command.args?.find((field) => field === 'aliases');
}

/** What may follow `words` of a command: the choices themselves, or the kind of name to look up. */
export function expected(command: Command, words: string[], partial: string, surface: Surface): string[] | Kind {
  if (partial.startsWith('-')) {
    const json = surface !== 'dashboard' && command.runsIn === 'hub' ? ['--json'] : [];
    return [...optionsOf(command).map(({ flag }) => `--${flag}`), ...json];
  }
  const field = nextField(command, words) ?? '';
  const shape: z.core.$ZodShape = command.input.shape;
  const title = (shape[field] && z.globalRegistry.get(shape[field])?.title) ?? '';
  if (title.includes('|')) return title.split('|');
  if (title === 'ALIAS' || field === 'alias') return 'aliases';
  if (field === 'agent') return [...AGENT_NAMES];
  if (field === 'command') return offered(surface).map(({ name }) => name);
  if (field === 'task' && !command.freeText) return 'tasks';
  if (field !== 'id' || command.name === 'revoke') return [];
  if (command.group === 'Inbox') return 'items';
  return command.name === 'replies' ? 'broadcasts' : 'tasks';
}
