import { type Arg, UNKNOWN } from './expand.ts';
import { firstOperand } from './invocation.ts';
import { KNOWN, programName } from './programs.ts';

/** What a command runs besides itself. */
export interface Inner {
  commands: Arg[][];
  /** Code given in the arguments, or the file that holds it. */
  code?: Arg;
  /** Whether `code`, or else the input, is a shell script. */
  isShell?: boolean;
  runsInput?: boolean;
  /** The outer command adds nothing, so only the inner one is judged. */
  plain?: boolean;
}

const UNKNOWN_ARG: Arg = { text: UNKNOWN, known: false };
const SHELL_VALUES = new Set(['-o', '+o', '-O', '--rcfile', '--init-file', '-euo', '-eo', '-euxo']);
const INTERPRETER_VALUES = new Set(['-W', '-X', '--require', '--import']);

export function unwrap(args: Arg[]): Inner {
  const name = programName(args[0]?.text ?? '');
  if (name === 'eval') return { commands: [], code: joined(args.slice(1)), isShell: true };
  if (name === 'find') return { commands: commandsOfFind(args) };
  if (KNOWN.shells.has(name) || KNOWN.interpreters.has(name) || name === 'su') return codeOf(name, args);

  const wrapper = KNOWN.wrappers.get(name);
  if (!wrapper || (name === 'command' && /^-[vV]$/.test(args[1]?.text ?? ''))) return { commands: [] };
  if (name === 'env' && /^(-S|--split-string)$/.test(args[1]?.text ?? '')) {
    return { commands: [], code: joined(args.slice(2)), isShell: true };
  }
  let start = firstOperand(args, wrapper.values) + wrapper.skip;
  while (/^\w+=/.test(args[start]?.text ?? '')) start++;
  const command = args.slice(start);
  if (command.length === 0) return { commands: [], runsInput: name === 'sudo' };
  const plain = wrapper.plain && args[0]?.text === name && start === 1 + wrapper.skip && args.every((arg) => arg.known);
  return { commands: [name === 'xargs' ? [...command, UNKNOWN_ARG] : command], plain };
}

function codeOf(name: string, args: Arg[]): Inner {
  const isShell = !KNOWN.interpreters.has(name);
  const start = firstOperand(args, isShell ? SHELL_VALUES : INTERPRETER_VALUES);
  const has = (flag: RegExp): boolean => args.slice(1, start).some(({ text }) => flag.test(text));
  const code = args[start];
  if (isShell && has(/^-(?=[a-zA-Z]*$).*c/)) return { commands: [], code, isShell };
  const isInline = !isShell && has(/^-[a-zA-Z]*[cemp]$|^--(eval|print|version|help|test)|^-m/);
  const namesInput = !code || has(isShell ? /^-$|^-(?=[a-z]*$).*s/ : /^-$/) || /^\/dev\/(stdin|fd\/0)$/.test(code.text);
  return namesInput && !isInline ? { commands: [], runsInput: true, isShell } : { commands: [], code };
}

function joined(args: Arg[]): Arg {
  return {
    text: args.map(({ text }) => text).join(' '),
    known: args.every(({ known }) => known),
    downloaded: args.some(({ downloaded }) => downloaded),
  };
}

function commandsOfFind(args: Arg[]): Arg[][] {
  const commands: Arg[][] = [];
  let open: Arg[] | undefined;
  for (const arg of args) {
    if (!open && /^-(exec|ok)(dir)?$/.test(arg.text)) commands.push((open = []));
    else if (arg.text === ';' || arg.text === '+') open = undefined;
    else open?.push(arg.text.includes('{}') ? { text: arg.text.replaceAll('{}', UNKNOWN), known: false } : arg);
  }
  return commands;
}
