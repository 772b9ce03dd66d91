import { parseArgs } from 'node:util';
import * as z from 'zod';
import { suggestion } from '../../shared/alias.ts';
import { usageProblem } from '../../shared/problem.ts';
import { type Command, flagName } from './command.ts';

export interface Option {
  field: string;
  flag: string;
  /** Absent for a switch. */
  placeholder?: string;
  description: string;
}

export interface Arguments {
  input: Record<string, unknown>;
  json: boolean;
  help: boolean;
}

export function optionsOf(command: Command): Option[] {
  const fields = Object.entries<z.core.$ZodType>(command.input.shape).filter(
    ([field]) => !command.args?.includes(field),
  );
  return fields.map(([field, schema]) => {
    const { title, description = '' } = z.globalRegistry.get(schema) ?? {};
    return { field, flag: flagName(field), placeholder: title, description };
  });
}

/** Reads a command's words. The values are checked later, by the command itself. */
export function readArguments(command: Command, args: string[]): Arguments {
  const options = optionsOf(command);
  const config = Object.fromEntries(
    options.map(({ flag, placeholder }) => [flag, { type: placeholder ? 'string' : 'boolean' } as const]),
  );
  // An option's name has no space in it, so such a word is text: "- fix this". NUL can't occur in an argument.
  const guarded = args.map((word) => (/^-[^=\s]*\s/.test(word) ? `\0${word}` : word));
  const unguard = (word: string): string => word.replace(/^\0/, '');
  const { tokens } = parseArgs({ args: guarded, options: config, strict: false, tokens: true });

  const found: Arguments = { input: {}, json: false, help: false };
  const positionals: string[] = [];
  const wrong = (cause: string): Error => usageProblem(`${cause} See "help ${command.name}".`);
  for (const token of tokens) {
    if (token.kind === 'positional') positionals.push(unguard(token.value));
    if (token.kind !== 'option') continue;
    const option = options.find(({ flag }) => `--${flag}` === token.rawName);
    if (token.rawName === '--json') found.json = true;
    else if (token.rawName === '--help' || token.rawName === '-h') found.help = true;
    else if (!option) {
      const near = suggestion(
        token.rawName,
        options.map(({ flag }) => `--${flag}`),
      );
      throw wrong(
        `"${command.name}" has no option ${token.rawName}.${near || (command.freeText ? ' Put the text in quotes.' : '')}`,
      );
    } else if (!option.placeholder) {
      if (token.value !== undefined) throw wrong(`${token.rawName} takes no value.`);
      found.input[option.field] = true;
    } else if (token.value === undefined || (!token.inlineValue && token.value.startsWith('--'))) {
      throw wrong(`${token.rawName} needs a value: ${token.rawName} ${option.placeholder}.`);
    } else found.input[option.field] = unguard(token.value);
  }

  for (const [index, field] of (command.args ?? []).entries()) {
    if (positionals.length === 0) break;
    if (takesList(command, field)) found.input[field] = positionals.splice(0);
    else if (command.freeText && index + 1 === command.args?.length)
      found.input[field] = positionals.splice(0).join(' ');
    else found.input[field] = positionals.shift();
  }
  if (positionals.length > 0 && !found.help)
    throw wrong(`${JSON.stringify(positionals[0]?.slice(0, 40))} is one word too many.`);
  return found;
}

function schemaOf(command: Command, field: string): z.core.$ZodType {
  const shape: z.core.$ZodShape = command.input.shape;
  return shape[field] ?? z.never();
}

function takesList(command: Command, field: string): boolean {
  return z.safeParse(schemaOf(command, field), []).success;
}

/** Such as `delegate ALIAS TASK`. */
export function synopsis(command: Command): string {
  const args = (command.args ?? []).map((field) => {
    const schema = schemaOf(command, field);
    const name = `${z.globalRegistry.get(schema)?.title ?? field.toUpperCase()}${takesList(command, field) ? '...' : ''}`;
    return z.safeParse(schema, undefined).success ? `[${name}]` : name;
  });
  return [command.name, ...args].join(' ');
}
