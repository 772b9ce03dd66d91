import type { Arg } from './expand.ts';
import { KNOWN, type Program, programName, UNKNOWN_PROGRAM } from './programs.ts';

/** A command's words, sorted by what they mean to its program. */
export interface Invocation {
  /** Such as `cat` or `git:push`. */
  name: string;
  program: Program;
  /** The words after the name and the subcommand. */
  rest: Arg[];
  /** Git's own options, before the subcommand. */
  leading: Arg[];
  options: { flag: string; value?: Arg }[];
  operands: Arg[];
}

const GIT_VALUES = new Set(['-C', '-c', '--git-dir', '--work-tree', '--namespace', '--config-env']);

/** Where the operands start, for programs whose options all come first. */
export function firstOperand(args: Arg[], values: Set<string>): number {
  let at = 1;
  for (let text = args[at]?.text; text?.startsWith('-'); text = args[at]?.text) {
    if (text === '--') return at + 1;
    at += values.has(text) ? 2 : 1;
  }
  return at;
}

export function readInvocation(args: Arg[]): Invocation {
  const command = programName(args[0]?.text ?? '');
  const last = command === 'git' ? firstOperand(args, GIT_VALUES) : 0;
  const name = command === 'git' ? `git:${args[last]?.text ?? ''}` : command;
  const program = KNOWN.programs.get(name) ?? UNKNOWN_PROGRAM;
  const rest = args.slice(last + 1);
  const call: Invocation = { name, program, rest, leading: args.slice(1, last), options: [], operands: [] };
  const takesValue = (flag: string): boolean =>
    [program.text, program.reads, program.writes, program.mixed].some((s) => s.has(flag));

  const pending = rest.toReversed();
  let ended = false;
  for (let arg = pending.pop(); arg; arg = pending.pop()) {
    const { text } = arg;
    if (ended || !/^-./s.test(text)) call.operands.push(arg);
    else if (text === '--') ended = name !== 'find';
    else if (/^-\d+$/.test(text) && program.safe?.has('-NUMBER')) call.options.push({ flag: '-NUMBER' });
    else if (text.startsWith('--') || /^(find|test|\[)$/.test(name) || program === UNKNOWN_PROGRAM) {
      const [flag = ''] = text.split('=', 1);
      const attached = flag === text ? undefined : { ...arg, text: text.slice(flag.length + 1) };
      call.options.push({ flag, value: attached ?? (takesValue(flag) ? pending.pop() : undefined) });
    } else {
      for (let at = 1; at < text.length; at++) {
        const flag = `-${text[at]}`;
        if (takesValue(flag)) {
          call.options.push({
            flag,
            value: at + 1 < text.length ? { ...arg, text: text.slice(at + 1) } : pending.pop(),
          });
          break;
        }
        call.options.push({ flag });
      }
    }
  }
  return call;
}

export function hasOption({ options }: Invocation, flags: Set<string> | RegExp): boolean {
  return options.some(({ flag }) => (flags instanceof Set ? flags.has(flag) : flags.test(flag)));
}

export function isReadOnly(call: Invocation): boolean {
  const { name, program, leading, options, operands } = call;
  // sed can write and run programs, so only the printing of a range of lines passes.
  if (name === 'sed')
    return options.every(({ flag }) => flag === '-n') && /^\d+(,(\d+|\$))?p$/.test(operands[0]?.text ?? '');
  const { safe, text, reads, most } = program;
  if (!safe || operands.length > most || leading.some((arg) => arg.text !== '--no-pager')) return false;
  return safe.has('any') || options.every(({ flag }) => safe.has(flag) || text.has(flag) || reads.has(flag));
}
