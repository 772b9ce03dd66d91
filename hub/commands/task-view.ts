import { OPERATOR } from '../../shared/alias.ts';
import type { Answer } from '../../shared/events.ts';
import { fence } from '../../shared/fence.ts';
import { EXIT, type ExitCode } from '../../shared/problem.ts';
import { howToStart } from '../../shared/self-command.ts';
import { QUOTE_BAR, quote, type Style, type Text } from '../../shared/text.ts';
import type { Hub } from '../hub.ts';
import { reasons } from '../inbox/held-tasks.ts';
import { redactionNotice } from '../mesh/checkpoint.ts';
import { isFinal, type Obstacle, spoken, type Task, type TaskState } from '../mesh/task.ts';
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
  waitsFor?: string;
  /** The kinds of secret that were taken out of its text or its answer. */
  redacted?: string[];
}

/** A flagged answer is for a person to read. No pipe, program or agent gets it before a yes. */
function isWithheld({ surface, caller }: Call, task: Task): boolean {
  return task.flags !== undefined && (surface === 'json' || surface === 'pipe' || caller.name !== OPERATOR);
}

export function obstacleOf({ requests, dispatch, registry }: Hub, task: Task): Obstacle | undefined {
  const definition = task.state === 'queued' && task.sentTo === undefined ? registry.find(task.alias) : undefined;
  return definition ? dispatch.obstacleOf(task, definition) : requests.obstacleOf(task);
}

/** An agent's answer as the caller gets it: fenced, if the caller is an agent with a model. */
function handedOver({ hub, caller }: Call, task: Task): Answer | undefined {
  const { answer, alias } = task;
  const isModel = caller.name !== OPERATOR && hub.registry.find(caller.name)?.runtime.kind !== 'exec';
  if (!answer || !isModel || !hub.config.guard.boundary) return answer;
  return { result: answer.result && fence(alias, answer.result), error: answer.error && fence(alias, answer.error) };
}

export function taskValue(call: Call, task: Task): TaskValue {
  const { id, alias, state, attempt, hold, reason } = task;
  const answer = isWithheld(call, task) ? undefined : handedOver(call, task);
  const error = answer?.error ?? (task.flags ? undefined : reason);
  const obstacle = obstacleOf(call.hub, task);
  const redacted = task.answer?.redacted ?? task.redacted;
  const item = hold?.item ?? obstacle?.item;
  return {
    id,
    alias,
    state,
    result: answer?.result ?? null,
    base64: answer?.bytes,
    error,
    attempt,
    item,
    waitsFor: obstacle?.why,
    redacted,
  };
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
  const obstacle = obstacleOf(hub, task);
  if (obstacle)
    return `Task ${id} waits. ${obstacle.why}\n  ${obstacle.remedies.map((line) => spell(surface, line)).join('  or  ')}`;
  const definition = hub.registry.find(alias);
  if (task.state !== 'queued' || hub.presence.active(alias) || !definition) return undefined;
  const { command, where } = howToStart(hub.home, definition);
  return `${alias} is dormant, so task ${id} waits for it. Wake it ${where}:\n  ${command}`;
}

function closingNote(call: Call, task: Task, followed: boolean): string | undefined {
  const { id, alias, state } = task;
  if (state === 'done') return undefined;
  if (state === 'expired') return `Task ${id} for ${alias} expired in the inbox with no answer, which is a no.`;
  if (isFinal(task)) {
    const cause = isWithheld(call, task)
      ? 'Its answer was flagged, and is shown only on a terminal.'
      : (handedOver(call, task)?.error ?? task.reason);
    return `Task ${id} for ${alias} ${state === 'failed' ? '' : 'was '}${state}${cause ? `: ${cause.replaceAll('\n', `\n${QUOTE_BAR}`)}` : '.'}`;
  }
  // A wait has told of these delays as they came.
  const why = followed && state !== 'held' && state !== 'interrupted' ? undefined : advice(call, task);
  if (why || call.surface === 'dashboard') return why;
  return `Task ${id} for ${alias} is ${state}. To wait for it: ${spell(call.surface, `task ${id} --wait`)}`;
}

function styleOf(task: Task): Style {
  return (['good', 'bad', 'bad', 'warn'] as const)[exitOf(task)];
}

/** A heading, and under it the answer, quoted. */
export function taskCard(call: Call, task: Task): Text {
  const { id, alias, state, flags, reason } = task;
  const answer = handedOver(call, task);
  const heading: Text = [['name', alias], ' ', [styleOf(task), state], ['dim', ` ${id}\n`]];
  if (isWithheld(call, task)) return [...heading, '  Its answer is withheld until it is approved.\n'];
  const said = answer ? spoken(answer) : reason;
  return said ? [...heading, ...quote(said, flags)] : heading;
}

/** A task as the result of a command: for a pipe, its result and nothing else. */
export function taskOutcome(call: Call, task: Task, followed: boolean): Outcome {
  const note = closingNote(call, task, followed);
  const show: Outcome['show'] = () => {
    const { result, bytes } = handedOver(call, task) ?? {};
    if (call.surface === 'dashboard' || (task.flags && !isWithheld(call, task))) return { text: taskCard(call, task) };
    if (!result || isWithheld(call, task)) return {};
    if (call.surface === 'pipe') return bytes ? { bytes } : { raw: result };
    return { text: [result.endsWith('\n') ? result : `${result}\n`] };
  };
  const redacted = task.answer?.redacted;
  const notes = [redacted ? redactionNotice('the answer', redacted) : [], note ?? []].flat();
  return { value: taskValue(call, task), show, notes, exit: exitOf(task) };
}
