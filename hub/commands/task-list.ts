import * as z from 'zod';
import { latestTaskEvents } from '../../audits/history.ts';
import { MIB } from '../../shared/limits.ts';
import { clockTime, oneLine, type Span } from '../../shared/text.ts';
import type { Hub } from '../hub.ts';
import { isFinal, type Task } from '../mesh/task.ts';
import { isTaskEvent, step } from '../mesh/task-steps.ts';
import { type Command, hubCommand, numeric, spell } from './command.ts';

const DEFAULT_LIMIT = 50;
const EVENTS_PER_TASK = 6;
const SCANNED_BYTES = 16 * MIB;
const TEXT_CHARS = 200;

function latestFirst(tasks: Iterable<Task>): Task[] {
  return [...tasks].toSorted((a, b) => Date.parse(b.since) - Date.parse(a.since));
}

async function recentlyFinished({ home, store, tasks }: Hub, limit: number): Promise<Task[]> {
  store.sync();
  const seen = new Map<string, Task | undefined>();
  for (const event of await latestTaskEvents(home, limit * EVENTS_PER_TASK, SCANNED_BYTES)) {
    if (!isTaskEvent(event) || tasks.open.byId.has(event.task)) continue;
    const task = step(seen.get(event.task), event);
    seen.delete(event.task);
    seen.set(event.task, task);
  }
  // A task that began before these events is looked up by itself.
  const found = await Promise.all([...seen].slice(-limit).map(async ([id, task]) => task ?? tasks.find(id)));
  return latestFirst(found.filter(isFinal));
}

export const taskListCommand: Command = hubCommand({
  name: 'tasks',
  group: 'Work',
  summary: 'List the unfinished tasks, then the latest others',
  examples: ['tasks', 'tasks --limit 200 --json'],
  input: z.object({ limit: numeric(z.int().min(1).max(1000), 'N', `List at most N (default ${DEFAULT_LIMIT})`) }),
  offline: true,
  readOnly: true,
  async run({ limit = DEFAULT_LIMIT }, { hub, surface, width }) {
    const finished = hub.tasks.open.byId.size < limit ? await recentlyFinished(hub, limit) : [];
    const open = latestFirst(hub.tasks.open.byId.values());
    const value = [...open, ...finished]
      .slice(0, limit)
      .map(({ id, alias, from, state, since, attempt, broadcast, text }) => ({
        id,
        alias,
        from,
        state,
        since,
        attempt,
        broadcast,
        text: oneLine(text, TEXT_CHARS),
      }));
    if (value.length === 0)
      return { value, notes: [`No tasks yet. Give one: ${spell(surface, 'delegate ALIAS TASK')}`] };
    const { columns } = await import('./columns.ts');
    const rows = value.map((task): Span[] => [
      task.id,
      ['name', task.alias],
      task.state,
      clockTime(new Date(task.since)),
      task.text,
    ]);
    return {
      value,
      show: () => ({ text: columns(['ID', 'AGENT', 'STATE', 'SINCE', 'TASK'], rows, width) }),
      notes: open.length > limit ? [`${open.length - limit} more are unfinished. --limit lists more.`] : [],
    };
  },
});
