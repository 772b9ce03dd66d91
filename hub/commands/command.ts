import * as z from 'zod';
import type { Home } from '../../shared/home.ts';
import { type ExitCode, usageProblem } from '../../shared/problem.ts';
import type { Invocation, Progress, Reply, Surface } from '../../shared/protocol.ts';
import type { Seat, SeatOptions } from '../../shared/seat.ts';
import type { Text } from '../../shared/text.ts';
import type { Hub } from '../hub.ts';

export interface Caller {
  /** `operator`, or an agent's alias. */
  name: string;
  /** The task that an agent calls from. */
  task?: string;
}

/** The line back to whoever called. */
export interface Channel {
  caller: Caller;
  progress(progress: Progress): void;
  /** Hears that the caller has gone. */
  onEnd: Set<() => void>;
  /** No hub is running: the front end has opened the home for this one command. */
  offline?: boolean;
}

export interface Call extends Channel {
  hub: Hub;
  surface: Surface;
  /** The columns of the caller's terminal, if it has one. */
  width?: number;
  cwd: string;
}

/** What a command found. Of `value` and `show`, the caller gets the one that its surface wants. */
export interface Outcome {
  value: unknown;
  show?(): Pick<Reply, 'text' | 'raw' | 'bytes'>;
  notes?: string[];
  exit?: ExitCode;
  confirm?: Reply['confirm'];
}

/** The programs in `peer/`. The hub's code may not import them, so the entry point passes them in. */
export interface PeerPrograms {
  peer(home: Home, alias: string): Promise<ExitCode>;
  seat(home: Home, options: SeatOptions): Promise<Seat>;
  hook(home: Home, host: number): Promise<string>;
  search(where: 'files' | 'history', query: string): Promise<string>;
}

/** What a front end gives to a command that runs in the front end's own process. */
export interface Terminal {
  home: Home;
  surface: Surface;
  programs: PeerPrograms;
  print(text: Text): void;
  /** Writes JSON, or a piece of it, to the result stream. */
  write(raw: string): void;
  note(line: string): void;
  /** Runs another command of the table, and gives its reply as JSON. */
  invoke(invocation: Invocation): Promise<Reply>;
}

interface Description<Input extends z.ZodObject> {
  name: string;
  group: string;
  summary: string;
  /** Each field is an argument if `args` names it, and otherwise an option. */
  input: Input;
  args?: (keyof z.infer<Input> & string)[];
  /** The last argument takes all the remaining words, and `-` reads it from stdin. */
  freeText?: boolean;
  examples?: string[];
}

interface HubSpec<Input extends z.ZodObject> extends Description<Input> {
  /** With no hub running, the front end opens the home and runs it itself. */
  offline?: boolean;
  /** It changes nothing, and so works while the log can't be written. */
  readOnly?: boolean;
  /** Agents may run it, and not just the operator. */
  forAgents?: boolean;
  run(input: z.infer<Input>, call: Call): Outcome | Promise<Outcome>;
}

interface LocalSpec<Input extends z.ZodObject> extends Description<Input> {
  /** It takes over the terminal or stdin, and so is not offered in the dashboard. */
  shellOnly?: boolean;
  forAgents?: boolean;
  run(input: z.infer<Input>, terminal: Terminal): Promise<ExitCode>;
}

export type HubCommand = HubSpec<z.ZodObject> & { runsIn: 'hub' };
export type LocalCommand = LocalSpec<z.ZodObject> & { runsIn: 'front-end' };
export type Command = HubCommand | LocalCommand;

export function flagName(field: string): string {
  return field.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
}

function parseInput<Input extends z.ZodObject>(spec: Description<Input>, raw: Record<string, unknown>): z.infer<Input> {
  const parsed = spec.input.safeParse(raw);
  if (parsed.success) return parsed.data;
  const [issue] = parsed.error.issues;
  const field = String(issue?.path[0]);
  const name = spec.args?.includes(field) ? field.toUpperCase() : `--${flagName(field)}`;
  const cause =
    raw[field] === undefined
      ? `${name} is missing`
      : `${name} ${JSON.stringify(raw[field]).slice(0, 60)}: ${issue?.message}`;
  throw usageProblem(`${cause}. See "help ${spec.name}".`);
}

export function hubCommand<Input extends z.ZodObject>(spec: HubSpec<Input>): HubCommand {
  return { ...spec, runsIn: 'hub', run: (raw, call) => spec.run(parseInput(spec, raw), call) };
}

export function localCommand<Input extends z.ZodObject>(spec: LocalSpec<Input>): LocalCommand {
  return { ...spec, runsIn: 'front-end', run: (raw, terminal) => spec.run(parseInput(spec, raw), terminal) };
}

/** A command line as the caller would type it. */
export function spell(surface: Surface, line: string): string {
  return surface === 'dashboard' ? `/${line}` : `peerdeck ${line}`;
}

export function flag(description: string): z.ZodOptional<z.ZodBoolean> {
  return z.boolean().optional().describe(description);
}

/** A number as typed, in digits of either width, or as sent by a program. */
export function numeric(
  schema: z.ZodNumber,
  placeholder: string,
  description: string,
): z.ZodOptional<z.ZodType<number>> {
  const read = (value: unknown): unknown => {
    const number = typeof value === 'string' && value.trim() ? Number(value.normalize('NFKC')) : Number.NaN;
    return Number.isNaN(number) ? value : number;
  };
  return z.preprocess(read, schema).optional().meta({ title: placeholder, description });
}

export function words(placeholder: string, description: string): z.ZodOptional<z.ZodString> {
  return z.string().optional().meta({ title: placeholder, description });
}

export function operatorOnly(command: string, agent: string): string {
  return `Only the operator may run "${command}". Inside a task, peerdeck acts as the agent "${agent}".`;
}
