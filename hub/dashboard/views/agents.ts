import * as z from 'zod';
import { oneLine, type Style, type Text } from '../../../shared/text.ts';
import { Viewport } from '../activity/viewport.ts';
import type { Dashboard } from '../dashboard.ts';
import type { Binding } from '../input/bindings.ts';
import { copy } from '../pager/export.ts';
import { fit, type Row, type Size } from '../rows.ts';
import { ask, Fetched } from './fetched.ts';
import { emptyView, List, withDetail } from './list.ts';
import type { View } from './view.ts';

const ALIAS_WIDTH = 16;

const agentSchema = z.object({
  alias: z.string(),
  status: z.string(),
  role: z.string(),
  cwd: z.string(),
  runtime: z.looseObject({ kind: z.string() }),
  tools: z.array(z.string()).nullish(),
  disallowedTools: z.array(z.string()).nullish(),
  start: z.string(),
  problems: z.array(z.string()),
});
const spendSchema = z.object({
  agents: z.array(z.object({ alias: z.string(), tokens: z.number(), cost: z.string() })),
});
type Agent = z.infer<typeof agentSchema> & { spend?: string };

async function loadAgents(dashboard: Dashboard): Promise<Agent[]> {
  const [agents, budget] = await Promise.all([
    ask(dashboard, { command: 'list-agents', input: {} }, z.array(agentSchema)),
    ask(dashboard, { command: 'budget', input: {} }, spendSchema),
  ]);
  const spend = new Map(
    budget.agents.map(({ alias, cost, tokens }) => [alias, `${cost}, ${tokens.toLocaleString('en')} tokens`]),
  );
  return agents.map((agent) => ({ ...agent, spend: spend.get(agent.alias) }));
}

function agentLine({ alias, status, runtime, role, problems }: Agent): Text {
  return [
    ...fit([['name', alias]], ALIAS_WIDTH),
    [status === 'active' ? 'good' : 'dim', ` ${status.padEnd(9)}`],
    `${runtime.kind.padEnd(12)} `,
    problems.length > 0 ? ['warn', `! ${oneLine(problems.join('; '), 200)}`] : ['dim', oneLine(role, 200)],
  ];
}

function field(name: string, value: string | undefined, style: Style = 'dim'): Text {
  return value ? [[style, `  ${name.padEnd(11)}  `], `${oneLine(value, 4000)}\n`] : [];
}

function definition({ status, role, cwd, runtime, tools, disallowedTools, start, problems, spend }: Agent): Text {
  const { kind, ...settings } = runtime;
  return [
    ...problems.flatMap((problem) => field('Problem', problem, 'warn')),
    ...field('Status', status),
    ...field('Role', role),
    ...field('Runtime', kind),
    ...Object.entries(settings).flatMap(([name, value]) =>
      field(name.charAt(0).toUpperCase() + name.slice(1), typeof value === 'string' ? value : JSON.stringify(value)),
    ),
    ...field('Folder', cwd),
    ...field('Tools', tools?.join(', ')),
    ...field('Never', disallowedTools?.join(', ')),
    ...field('Spent today', spend ?? 'nothing'),
    ...field('Wake line', start),
  ];
}

export class AgentsView implements View {
  readonly name = 'Agents';
  readonly reader: Viewport = new Viewport();
  readonly bindings: Binding[];
  private readonly list = new List<Agent>((agent) => agent.alias);
  private readonly agents: Fetched<Agent[]>;

  constructor(dashboard: Dashboard) {
    const { list } = this;
    this.agents = new Fetched(dashboard, () => loadAgents(dashboard));
    this.bindings = [
      list.action(['enter'], ['Enter', 'task'], ({ alias }) => dashboard.offer(`@${alias} `)),
      list.action(['f'], ['f', 'activity'], ({ alias }) => dashboard.views.activity.filter(alias)),
      list.action(['c'], ['c', 'copy wake line'], ({ start }) => copy(dashboard, start)),
      list.binding(() => this.reader.toStart()),
    ];
  }

  rows(size: Size): Row[] {
    const agents = this.agents.get();
    this.list.update(agents ?? []);
    const agent = this.list.selected;
    const empty = agents ? 'No agents yet. Add one: /add ALIAS --exec CMD' : 'Loading…';
    if (!agent) return emptyView(this.name, this.agents.problem ?? empty, size.width);
    const list = this.list.rows(this.name, { ...size, height: Math.floor(size.height / 2) }, agentLine);
    return withDetail(list, agent.alias, definition(agent), this.reader, size);
  }
}
