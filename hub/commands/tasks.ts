import * as z from 'zod';
import { OPERATOR } from '../../shared/alias.ts';
import { Problem } from '../../shared/problem.ts';
import type { Invocation } from '../../shared/protocol.ts';
import { itemCard } from '../inbox/item-card.ts';
import { redactionNotice } from '../mesh/checkpoint.ts';
import { isFinal, type Task } from '../mesh/task.ts';
import { type Call, type Command, flag, hubCommand, numeric, type Outcome, spell } from './command.ts';
import { originOf, visibleTask } from './origin.ts';
import { advice, taskOutcome, taskValue } from './task-view.ts';
import { follow, waitFor } from './wait.ts';

const STOP_CONFIRMATION_MS = 5000;

export const timeout = numeric(z.number().min(0), 'SECONDS', 'Stop waiting after this long; the work goes on');
export const yes = flag('Approve it if the screen holds it');
const noWait = flag('Return as soon as the task is on record');
const oneId = { input: z.object({ id: z.string() }), args: ['id' as const] };

/** Tells the sender what the check did to their text. `--yes` is the operator's answer in advance, and nobody else's. */
export function afterSubmitting(call: Call, task: Task | undefined, saidYes?: boolean): void {
  if (task?.redacted) call.progress({ notes: [redactionNotice('your text', task.redacted)] });
  if (saidYes && task?.hold && call.caller.name === OPERATOR) call.hub.inbox.decide(task.hold.item, 'approved');
}

/** Offers the operator to settle their own held text on the spot. */
export function confirmation({ hub, caller }: Call, task: Task | undefined, next: Invocation): Outcome['confirm'] {
  if (!task?.hold || task.answer || caller.name !== OPERATOR) return undefined;
  const { item } = hub.inbox.find(task.hold.item);
  return { item: item.id, card: itemCard(item), next };
}

async function launched(
  call: Call,
  task: Task | undefined,
  input: { noWait?: boolean; timeout?: number; yes?: boolean },
): Promise<Outcome> {
  if (!task) throw new Problem('The task could not be recorded.');
  const { noWait, timeout } = input;
  afterSubmitting(call, task, input.yes);
  const resume = { command: 'task', input: { id: task.id, wait: !noWait, timeout } };
  const confirm = confirmation(call, task, resume);
  // The dashboard shows every task as it goes, so there the command is over once the task is on record.
  if (call.surface === 'dashboard')
    return { value: taskValue(call, task), notes: task.hold ? [] : [advice(call, task) ?? []].flat(), confirm };
  if (noWait) return { ...taskOutcome(call, task, false), show: () => ({ text: [`${task.id}\n`] }), confirm };
  call.progress({ resume, value: taskValue(call, task) });
  await follow(call, task, { timeout });
  return { ...taskOutcome(call, task, true), confirm };
}

export const delegateCommand: Command = hubCommand({
  name: 'delegate',
  group: 'Work',
  summary: 'Give an agent a task, and print its result',
  input: z.object({ alias: z.string(), task: z.string(), noWait, timeout, yes }),
  args: ['alias', 'task'],
  freeText: true,
  forAgents: true,
  examples: ['delegate reviewer "Is the lock in src/db.ts safe?"', 'delegate reviewer --no-wait "Read every file"'],
  run(input, call) {
    const { presence, tasks } = call.hub;
    const { alias } = presence.resolve(input.alias);
    const [task] = tasks.submit(originOf(call, alias), [alias], input.task);
    return launched(call, task, input);
  },
});

export const taskCommands: Command[] = [
  hubCommand({
    name: 'reply',
    group: 'Work',
    summary: "Go on with a finished task's conversation",
    input: z.object({ id: z.string().meta({ title: 'TASK' }), text: z.string(), noWait, timeout, yes }),
    args: ['id', 'text'],
    freeText: true,
    forAgents: true,
    examples: ['reply 7hq2mxk4tb "Now fix the first one"'],
    async run(input, call) {
      const { presence, tasks } = call.hub;
      const earlier = await visibleTask(call, input.id);
      const { alias, runtime } = presence.resolve(earlier.alias);
      if (runtime.kind === 'exec')
        throw new Problem(`${alias} is a command, and keeps no conversation. Delegate a new task.`);
      const thread = earlier.thread ?? earlier.id;
      const busy = [...(tasks.open.byAlias.get(alias) ?? [])].find(
        (task) => (task.thread ?? task.id) === thread && task.state !== 'interrupted',
      );
      if (busy)
        throw new Problem(`Task ${busy.id} of that conversation is still ${busy.state}. Reply when it has finished.`);
      const [task] = tasks.submit(originOf(call, alias), [alias], input.text, { thread });
      return launched(call, task, input);
    },
  }),

  hubCommand({
    ...oneId,
    name: 'task',
    group: 'Work',
    summary: "Show a task's state and result",
    examples: ['task 7hq2mxk4tb', 'task 7hq2mxk4tb --wait'],
    input: oneId.input.extend({ wait: flag('Wait until it has finished'), timeout }),
    offline: true,
    readOnly: true,
    forAgents: true,
    async run({ id, wait, timeout }, call) {
      const task = await visibleTask(call, id);
      if (wait) {
        call.progress({ resume: { command: 'task', input: { id, wait, timeout } }, value: taskValue(call, task) });
        await follow(call, task, { timeout, forPeople: true });
      }
      return taskOutcome(call, task, wait === true);
    },
  }),

  hubCommand({
    ...oneId,
    name: 'cancel',
    group: 'Work',
    summary: 'Stop a task and all its child processes',
    examples: ['cancel 7hq2mxk4tb'],
    forAgents: true,
    offline: true,
    async run({ id }, call) {
      const { tasks, presence, store } = call.hub;
      const task = await visibleTask(call, id);
      if (task.state !== 'cancelled' && (isFinal(task) || task.answer)) {
        throw new Problem(`Task ${task.id} has finished already, and is ${task.state}.`);
      }
      const wasOut = tasks.open.inFlight.has(task);
      if (task.state !== 'cancelled') tasks.cancel(task, call.caller.name);
      const peer = presence.active(task.alias);
      if (peer?.runs.has(task.id)) {
        await waitFor(call, STOP_CONFIRMATION_MS, (done) => {
          const check = (): unknown => peer.runs.has(task.id) || done();
          store.onSynced.add(check);
          return () => store.onSynced.delete(check);
        });
      }
      const unconfirmed = peer ? peer.runs.has(task.id) : wasOut;
      const outlook = peer?.hello.open
        ? "An open program can't be stopped from outside: it is told at its next call, and what it has begun goes on."
        : 'It stops the work as soon as it hears.';
      const notes = unconfirmed ? [`${task.alias} has not confirmed that yet. ${outlook}`] : [];
      const text = call.surface === 'dashboard' ? [] : [`Cancelled task ${task.id}.\n`];
      return { value: taskValue(call, task), show: () => ({ text }), notes };
    },
  }),

  hubCommand({
    ...oneId,
    name: 'retry',
    group: 'Work',
    summary: 'Run an interrupted, failed or cancelled task again',
    examples: ['retry 7hq2mxk4tb'],
    input: oneId.input.extend({ noWait, timeout }),
    async run(input, call) {
      const { tasks, presence } = call.hub;
      const task = await tasks.find(input.id);
      const { id, state } = task;
      if (!['interrupted', 'failed', 'cancelled', 'expired'].includes(state)) {
        const next = isFinal(task)
          ? 'To run its text again, delegate it.'
          : `To start it over, first: ${spell(call.surface, `cancel ${id}`)}`;
        throw new Problem(`Task ${id} is ${state}, so it can't be retried. ${next}`);
      }
      return launched(call, tasks.retry(task, call.caller.name, presence.resolve(task.alias).alias), input);
    },
  }),
];
