import * as z from 'zod';
import { styleOf } from '../../../audits/describe.ts';
import { taskHistory } from '../../../audits/history.ts';
import { clockTime, oneLine, type Text } from '../../../shared/text.ts';
import { Viewport } from '../activity/viewport.ts';
import type { Dashboard } from '../dashboard.ts';
import type { Binding } from '../input/bindings.ts';
import { fit, type Row, remark, type Size } from '../rows.ts';
import { ask, Fetched } from './fetched.ts';
import { emptyView, List, withDetail } from './list.ts';
import { timeline } from './timeline.ts';
import type { View } from './view.ts';

const LISTED = 200;
const ALIAS_WIDTH = 14;
const STATE_WIDTH = 12;
const RETRIABLE = ['interrupted', 'failed', 'cancelled', 'expired'];
const UNFINISHED = ['held', 'queued', 'delivered', 'running', 'stalled', 'interrupted'];

const listedSchema = z.object({
  id: z.string(),
  alias: z.string(),
  state: z.string(),
  since: z.string(),
  text: z.string(),
  broadcast: z.string().optional(),
});
type Listed = z.infer<typeof listedSchema>;

function taskLine({ id, alias, state, since, text }: Listed): Text {
  return [
    ['dim', `${clockTime(new Date(since))} ${id} `],
    ...fit([['name', alias]], ALIAS_WIDTH),
    [state === 'running' ? 'bold' : styleOf(`task.${state}`), ` ${state.padEnd(STATE_WIDTH)}`],
    oneLine(text, 200),
  ];
}

export class TasksView implements View {
  readonly name = 'Tasks';
  readonly reader: Viewport = new Viewport();
  readonly bindings: Binding[];
  private readonly list = new List<Listed>((task) => task.id);
  private readonly tasks: Fetched<Listed[]>;
  private readonly timeline: Fetched<Text>;

  constructor(dashboard: Dashboard) {
    const { list } = this;
    this.tasks = new Fetched(dashboard, () =>
      ask(dashboard, { command: 'tasks', input: { limit: LISTED } }, z.array(listedSchema)),
    );
    this.timeline = new Fetched(dashboard, async (id) => timeline(await taskHistory(dashboard.terminal.home, id)));
    const cancel = ({ id, alias }: Listed): void =>
      dashboard.offer(`/cancel ${id}`, `Enter stops this task of ${alias}. Esc leaves it.`);
    this.bindings = [
      list.action(['enter'], ['Enter', 'open'], ({ id }) => dashboard.command(`/task ${id}`)),
      list.action(
        ['c'],
        ['c', 'compare'],
        (task) => dashboard.command(`/replies ${task.broadcast}`),
        (task) => task.broadcast !== undefined,
      ),
      list.action(['x'], ['x', 'cancel'], cancel, ({ state }) => UNFINISHED.includes(state)),
      {
        ...list.action(
          ['R'],
          ['R', 'retry'],
          ({ id }) => dashboard.command(`/retry ${id}`),
          ({ state }) => RETRIABLE.includes(state),
        ),
        lone: true,
      },
      list.action(
        ['r'],
        ['r', 'reply'],
        ({ id }) => dashboard.offer(`/reply ${id} `),
        ({ state }) => state === 'done',
      ),
      list.binding(() => this.reader.toStart()),
    ];
  }

  rows(size: Size): Row[] {
    const tasks = this.tasks.get();
    this.list.update(tasks ?? []);
    const task = this.list.selected;
    const empty = tasks ? 'No tasks yet. Give one: @ALIAS TASK, or /broadcast QUESTION' : 'Loading…';
    if (!task) return emptyView(this.name, this.tasks.problem ?? empty, size.width);
    const list = this.list.rows(this.name, { ...size, height: Math.floor(size.height / 2) }, taskLine);
    const text =
      this.timeline.get(task.id, task.state + task.since) ?? remark(this.timeline.problem ?? 'Loading…', 'dim');
    return withDetail(list, `Timeline of ${task.id}`, text, this.reader, size);
  }
}
