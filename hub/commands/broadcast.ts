import * as z from 'zod';
import { HUB } from '../../shared/alias.ts';
import { ID_SHAPE, newId } from '../../shared/id.ts';
import { EXIT, usageProblem } from '../../shared/problem.ts';
import { pasteable } from '../../shared/self-command.ts';
import type { Task } from '../mesh/task.ts';
import { type Call, type Command, hubCommand, numeric, type Outcome, spell } from './command.ts';
import { originOf, visibleTask } from './origin.ts';
import { advice, exitOf, taskCard, taskValue } from './task-view.ts';
import { afterSubmitting, confirmation, timeout, yes } from './tasks.ts';
import { follow } from './wait.ts';
import { emptyTeam } from './roster.ts';

const AT_ONCE = 5;

interface Broadcast {
  id: string;
  tasks: Task[];
  missed: string[];
}

function closingNotes(call: Call, { id, tasks, missed }: Broadcast): string[] {
  const [first] = tasks;
  if (!first) {
    const [alias] = missed;
    if (alias === undefined) return emptyTeam(call);
    return [
      `Nobody was asked, because nobody is active. Missed: ${missed.join(', ')}. Wake them all:\n  ${pasteable(call.hub.home, 'up')}`,
    ];
  }
  const later = `To see the answers later: ${spell(call.surface, `replies ${id}`)}`;
  if (first.hold?.item === id)
    return [advice(call, first)?.replace(/^Task .*? is held/, 'The broadcast is held') ?? '', later];
  const others = tasks.filter((task) => task.state !== 'done');
  const summary = [`${tasks.length - others.length} of ${tasks.length} answered.`];
  if (others.length > 0)
    summary.push(`Not done: ${others.map(({ alias, state }) => `${alias} (${state})`).join(', ')}.`);
  if (missed.length > 0) summary.push(`Missed, being dormant: ${missed.join(', ')}.`);
  const held = others.flatMap((task) => (task.hold ? (advice(call, task) ?? []) : []));
  return [summary.join(' '), ...held, ...(others.some((task) => exitOf(task) === EXIT.unfinished) ? [later] : [])];
}

/** Shows each answer as it comes, and then names everyone who gave none. */
async function gather(
  call: Call,
  broadcast: Broadcast,
  seconds: number | undefined,
  showsCards: boolean,
): Promise<Outcome> {
  const { id, tasks, missed } = broadcast;
  const value = (): unknown => ({ id, replies: tasks.map((task) => taskValue(call, task)), missed });
  const resume = { command: 'replies', input: { id, timeout: seconds } };
  call.progress({ resume, value: value() });
  await Promise.all(
    tasks.map(async (task) => {
      await follow(call, task, { timeout: seconds, untilStalled: true });
      if (showsCards && task.hold?.item !== id)
        call.progress({ key: `${task.id} ${task.state}`, text: taskCard(call, task) });
    }),
  );
  const exits = tasks.map(exitOf);
  const failed = tasks.length === 0 || exits.includes(EXIT.failure);
  const exit = failed ? EXIT.failure : exits.includes(EXIT.unfinished) ? EXIT.unfinished : EXIT.ok;
  return { value: value(), notes: closingNotes(call, broadcast), exit, confirm: confirmation(call, tasks[0], resume) };
}

export const broadcastCommands: Command[] = [
  hubCommand({
    name: 'broadcast',
    group: 'Work',
    summary: 'Ask every active peer, and gather the answers',
    input: z.object({
      question: z.string(),
      atOnce: numeric(z.int().min(1), 'N', `Ask N peers at a time (default ${AT_ONCE})`),
      timeout,
      yes,
    }),
    args: ['question'],
    freeText: true,
    forAgents: true,
    examples: ['broadcast "What would break if we dropped Node 20?"'],
    run(input, call) {
      const { hub, caller, surface } = call;
      const team = hub.registry
        .all()
        .map((agent) => agent.alias)
        .filter((alias) => alias !== caller.name);
      const missed = team.filter((alias) => !hub.presence.active(alias));
      const asked = team.filter((alias) => hub.presence.active(alias));
      const id = newId();
      // Every task is on record from the start, so a hub that dies halfway asks the rest when it is back.
      const tasks = hub.tasks.submit(originOf(call), asked, input.question, {
        broadcast: id,
        atOnce: input.atOnce ?? AT_ONCE,
      });
      const ids = tasks.map((task) => task.id);
      hub.store.emit({
        type: 'broadcast.started',
        sender: caller.name,
        recipient: HUB,
        broadcast: id,
        tasks: ids,
        missed,
      });
      afterSubmitting(call, tasks[0], input.yes);
      return gather(call, { id, tasks, missed }, input.timeout, surface === 'pipe' || surface === 'terminal');
    },
  }),

  hubCommand({
    name: 'replies',
    group: 'Work',
    summary: "Show a broadcast's answers again, or wait for them",
    examples: ['replies 7hq2mxk4tb --timeout 60'],
    input: z.object({ id: z.string(), timeout }),
    args: ['id'],
    readOnly: true,
    forAgents: true,
    async run({ id, timeout }, call) {
      const { historyOf } = await import('../../audits/history.ts');
      const isStart = ({ type }: { type: string }): boolean => type === 'broadcast.started';
      const [start] = ID_SHAPE.test(id) ? await historyOf(call.hub.home, 'broadcast', id, isStart) : [];
      if (start?.type !== 'broadcast.started')
        throw usageProblem(`No broadcast has the id ${JSON.stringify(id.slice(0, 40))}.`);
      const tasks = await Promise.all(start.tasks.map((task) => visibleTask(call, task)));
      return gather(call, { id, tasks, missed: start.missed }, timeout, call.surface !== 'json');
    },
  }),
];
