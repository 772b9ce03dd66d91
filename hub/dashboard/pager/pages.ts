import * as z from 'zod';
import { styleOf } from '../../../audits/describe.ts';
import type { Text } from '../../../shared/text.ts';
import type { Dashboard } from '../dashboard.ts';
import { plain, remark } from '../rows.ts';
import type { Request } from '../run-command.ts';
import { ask, callHub } from '../views/fetched.ts';
import { helpPage } from './help-page.ts';

/** Text that is shown as it is, and under it a peer's answer, which may be Markdown. */
export interface Section {
  text: Text;
  answer?: string;
}

export interface Page {
  title: string;
  sections: Section[];
  /** What copy and save give. It is absent where there is no answer that the hub hands out. */
  exact?: { content: Buffer; file: string };
}

const taskSchema = z.object({
  id: z.string(),
  alias: z.string(),
  state: z.string(),
  result: z.string().nullable(),
  base64: z.string().optional(),
  error: z.string().optional(),
});
type TaskValue = z.infer<typeof taskSchema>;

export function textPage(title: string, text: Text): Page {
  return { title, sections: [{ text }], exact: { content: Buffer.from(plain(text)), file: 'peerdeck-output.txt' } };
}

/** The hub keeps a flagged answer out of a task's value, and shows it only as text for the operator to read. */
async function sectionOf(dashboard: Dashboard, { id, alias, state, result, error }: TaskValue): Promise<Section> {
  if (result) {
    const answer = error ? `${result}\n${error}` : result;
    return { text: [['name', alias], ' ', [styleOf(`task.${state}`), state], ['dim', ` ${id}\n`]], answer };
  }
  const { text = [], notes = [] } = await callHub(dashboard, { command: 'task', input: { id } }, 'dashboard');
  return { text: [...text, ...notes.flatMap((note) => remark(note))] };
}

async function taskPage(dashboard: Dashboard, id: unknown): Promise<Page> {
  const task = await ask(dashboard, { command: 'task', input: { id } }, taskSchema);
  const content = task.base64 ? Buffer.from(task.base64, 'base64') : Buffer.from(task.result ?? '');
  const exact = content.length > 0 ? { content, file: `${task.alias}-${task.id}.md` } : undefined;
  return { title: `Task ${task.id}`, sections: [await sectionOf(dashboard, task)], exact };
}

async function repliesPage(dashboard: Dashboard, typed: unknown): Promise<Page> {
  const schema = z.object({ id: z.string(), replies: z.array(taskSchema) });
  const { id, replies } = await ask(dashboard, { command: 'replies', input: { id: typed, timeout: 0 } }, schema);
  const joined = replies.flatMap(({ alias, result }) => (result ? `## ${alias}\n\n${result}\n` : [])).join('\n');
  return {
    title: `Broadcast ${id}`,
    sections: await Promise.all(replies.map((task) => sectionOf(dashboard, task))),
    exact: joined ? { content: Buffer.from(joined), file: `broadcast-${id}.md` } : undefined,
  };
}

/** The page for a command whose result is made to be read in the pager. One that waits has none. */
export function pageFor(dashboard: Dashboard, { command, input }: Request): Page | Promise<Page> | undefined {
  if (command.name === 'help' && input.command === undefined) return helpPage(dashboard, 'commands');
  if (command.name === 'task' && !input.wait) return taskPage(dashboard, input.id);
  if (command.name === 'replies' && input.timeout === undefined) return repliesPage(dashboard, input.id);
  return undefined;
}
