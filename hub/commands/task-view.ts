import { OPERATOR } from '../../shared/alias.ts';
import { EXIT, type ExitCode } from '../../shared/problem.ts';
import { pasteable } from '../../shared/self-command.ts';
import { QUOTE_BAR, quote, type Style, type Text } from '../../shared/text.ts';
import { reasons } from '../inbox/held-tasks.ts';
import { isFinal, spoken, type Task, type TaskState } from '../mesh/task.ts';
import { type Call, type Outcome, spell } from './command.ts';

export interface TaskValue {
  id: string;
  alias: string;
  state: TaskState;
  result: string | null;
  /** Where the result is not UTF-8: its exact bytes. */
  base64?: string;
  error?: string;
  attempt: number;
  /** The inbox item that it waits on. */
  item?: string;
}

/** A flagged answer is for a person to read. No pipe, program or agent gets it before a yes. */
function isWithheld({ surface, caller }: Call, task: Task): boolean {
  return task.flags !== undefined && (surface === 'json' || surface === 'pipe' || caller.name !== OPERATOR);
}

export function taskValue(call: Call, task: Task): TaskValue {
  const { id, alias, state, attempt, hold, reason } = task;
  const answer = isWithheld(call, task) ? undefined : task.answer;
  const error = answer?.error ?? (task.flags ? undefined : reason);
  return { id, alias, state, result: answer?.result ?? null, base64: answer?.bytes, error, attempt, item: hold?.item };
}

export function exitOf(task: Task): ExitCode {
  if (task.state === 'done') return EXIT.ok;
  return isFinal(task) || task.state === 'interrupted' ? EXIT.failure : EXIT.unfinished;
}

/** Why a task is not moving, and what would move it. */
export function advice({ hub, surface }: Call, task: Task): string | undefined {
  const { id, alias, hold, reason } = task;
  if (hold) {
    const what = hold.outcome ? `The answer of ${alias} to task ${id}` : `Task ${id} for ${alias}`;
    const choice = `${spell(surface, `approve ${hold.item}`)} or ${spell(surface, `deny ${hold.item}`)}`;
    return `${what} is held: ${reasons(hold.findings)}.\nIt waits for ${choice}`;
  }
  if (task.state === 'stalled')
    return `Task ${id} is stalled. ${reason} A late result is kept; to give up: ${spell(surface, `cancel ${id}`)}`;
  if (task.state === 'interrupted')
    return `Task ${id} was interrupted. ${reason} To run it again: ${spell(surface, `retry ${id}`)}`;
  if (task.state !== 'queued' || hub.presence.active(alias)) return undefined;
  return `${alias} is dormant, so task ${id} waits for it. Wake it in another terminal:\n  ${pasteable(hub.home, 'peer', alias)}`;
}

function closingNote(call: Call, task: Task, followed: boolean): string | undefined {
  const { id, alias, state } = task;
  if (state === 'done') return undefined;
  if (isFinal(task)) {
    const cause = isWithheld(call, task)
      ? 'Its answer was flagged, and is shown only on a terminal.'
      : (task.answer?.error ?? task.reason);
    return `Task ${id} for ${alias} ${state === 'failed' || state === 'expired' ? '' : 'was '}${state}${cause ? `: ${cause.replaceAll('\n', `\n${QUOTE_BAR}`)}` : '.'}`;
  }
  // A wait has told of these delays as they came.
  const why = followed && (state === 'queued' || state === 'stalled') ? undefined : advice(call, task);
  if (why || call.surface === 'dashboard') return why;
  return `Task ${id} for ${alias} is ${state}. To wait for it: ${spell(call.surface, `task ${id} --wait`)}`;
}

function styleOf(task: Task): Style {
  return (['good', 'bad', 'bad', 'warn'] as const)[exitOf(task)];
}

/** A heading, and under it the answer, quoted. */
export function taskCard(call: Call, task: Task): Text {
  const { id, alias, state, answer, flags, reason } = task;
  const heading: Text = [['name', alias], ' ', [styleOf(task), state], ['dim', ` ${id}\n`]];
  if (isWithheld(call, task)) return [...heading, '  Its answer is withheld until it is approved.\n'];
  const said = answer ? spoken(answer) : reason;
  return said ? [...heading, ...quote(said, flags)] : heading;
}

/** A task as the result of a command: for a pipe, its result and nothing else. */
export function taskOutcome(call: Call, task: Task, followed: boolean): Outcome {
  const note = closingNote(call, task, followed);
  const show: Outcome['show'] = () => {
    const { result, bytes } = task.answer ?? {};
    if (call.surface === 'dashboard' || (task.flags && !isWithheld(call, task))) return { text: taskCard(call, task) };
    if (!result || isWithheld(call, task)) return {};
    if (call.surface === 'pipe') return bytes ? { bytes } : { raw: result };
    return { text: [result.endsWith('\n') ? result : `${result}\n`] };
  };
  return { value: taskValue(call, task), show, notes: note ? [note] : undefined, exit: exitOf(task) };
}
