import { aliasKey } from '../../../shared/alias.ts';
import type { Text } from '../../../shared/text.ts';
import { synopsis } from '../../commands/arguments.ts';
import { offered } from '../../commands/completion.ts';
import { OWN_COMMANDS } from '../own-commands.ts';

const NAMES_SHOWN = 8;

/** The commands that the line may become, or how the one that it names is used. */
export function inlineHelp(text: string): Text | undefined {
  const [, sign, name = '', after] = /^\s*([/／@＠])(\S{0,40})(\s?)/.exec(text.slice(0, 100)) ?? [];
  if (!sign) return undefined;
  if (aliasKey(sign) === '@') return ['  ', ['name', '@ALIAS TASK'], ['dim', '  Short for /delegate']];
  const typed = aliasKey(name);
  const all = [
    ...offered('dashboard').map((command) => ({ ...command, usage: () => synopsis(command) })),
    ...OWN_COMMANDS.map((command) => ({
      ...command,
      usage: () => [command.name, command.argument ?? []].flat().join(' '),
    })),
  ];
  const matches = all.filter((command) => (after ? command.name === typed : command.name.startsWith(typed)));
  const [only, ...others] = matches;
  if (!only) return undefined;
  if (others.length === 0) return ['  ', ['name', `/${only.usage()}`], ['dim', `  ${only.summary}`]];
  const names = matches.slice(0, NAMES_SHOWN).map((command) => `/${command.name}`);
  return ['  ', ['dim', names.join(' ') + (matches.length > NAMES_SHOWN ? ' …' : '')]];
}
