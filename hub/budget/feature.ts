import * as z from 'zod';
import { Problem } from '../../shared/problem.ts';
import type { Span, Text } from '../../shared/text.ts';
import { type Call, type Command, hubCommand, numeric, type Outcome, spell, words } from '../commands/command.ts';
import type { Feature } from '../features.ts';
import type { Hub } from '../hub.ts';
import { describeCap, describeCost, grouped } from './amounts.ts';
import { Budget } from './budget.ts';
import { type AccountName, type Cap, type Scope, scopeOf } from './ledger.ts';

const TASKS_SHOWN = 10;

const budgets = new WeakMap<Hub, Budget>();

function budgetOf({ hub }: Call): Budget {
  const budget = budgets.get(hub);
  if (!budget) throw new Problem('This hub has no budget.');
  return budget;
}

/** A cap as people type it: `5`, `$5`, `2,000,000`, or `none`. */
function limit(unit: 'usd' | 'tokens', description: string): z.ZodOptional<z.ZodType<number | null>> {
  const tidy = (value: unknown): unknown => {
    if (typeof value !== 'string') return value;
    const typed = value.normalize('NFKC').trim().toLowerCase();
    return typed === 'none' ? null : typed.replace(/^\$|[,_](?=\d{3}(\D|$))/g, '');
  };
  const amount = numeric(
    (unit === 'usd' ? z.number('write a number, or "none"') : z.int('write a whole number, or "none"')).min(0),
    'N',
    description,
  ).unwrap();
  return z.preprocess(tidy, amount.nullable()).optional().meta({ title: 'N', description });
}

const input = z.object({
  dayUsd: limit('usd', 'Cap the dollars a day (default 20); "none" lifts any cap'),
  dayTokens: limit('tokens', 'Cap the tokens a day'),
  agentUsd: limit('usd', "Cap each agent's dollars a day"),
  agentTokens: limit('tokens', "Cap each agent's tokens a day"),
  agent: words('ALIAS', 'Apply --agent-usd and --agent-tokens to this agent alone'),
  taskUsd: limit('usd', "Cap each task's dollars"),
  taskTokens: limit('tokens', "Cap each task's tokens"),
});

function changedCaps(given: z.infer<typeof input>, call: Call): Record<string, Cap> {
  const caps: Record<string, Cap> = {};
  for (const scope of ['day', 'agent', 'task'] as const) {
    const [usd, tokens] = [given[`${scope}Usd`], given[`${scope}Tokens`]];
    const key = scope === 'agent' && given.agent ? `agent:${call.hub.presence.resolve(given.agent).alias}` : scope;
    if (usd !== undefined) caps[key] = { usd };
    if (tokens !== undefined) caps[key] = { ...caps[key], tokens };
  }
  return caps;
}

function accountsIn(budget: Budget, scope: Scope): AccountName[] {
  const { accounts, caps } = budget.ledger;
  const names = [...new Set([...accounts.keys(), ...caps.keys()])].filter((name) => name.startsWith(`${scope}:`));
  return names.toSorted((a, b) => budget.account(b).tokens - budget.account(a).tokens);
}

async function report(call: Call): Promise<Outcome> {
  const budget = budgetOf(call);
  const figures = (name: AccountName): object => {
    const account = budget.account(name);
    const { tokens, usd, unpricedTokens } = account;
    const cost = describeCost(account);
    return {
      tokens,
      usd: account.unpricedCalls > 0 ? null : usd,
      knownUsd: usd,
      unpricedTokens,
      cost,
      cap: budget.cap(name),
    };
  };
  const bare = (name: AccountName): string => name.replace(/^\w+:/, '');
  const [agents, tasks] = [accountsIn(budget, 'agent'), accountsIn(budget, 'task')];
  const pausedBy = budget.ledger.paused ? 'operator' : budget.isAtCap('day') ? 'cap' : null;
  const value = {
    ...figures('day'),
    paused: pausedBy !== null,
    pausedBy,
    day: budget.ledger.day,
    caps: Object.fromEntries(budget.ledger.caps),
    agents: agents.map((name) => ({ alias: bare(name), ...figures(name) })),
    tasks: tasks.map((name) => ({ id: bare(name), ...figures(name) })),
  };
  if (call.surface === 'json') return { value };

  const { columns } = await import('../commands/columns.ts');
  const row = (name: AccountName): Span[] => [
    name === 'day' ? ['bold', 'today'] : `${scopeOf(name)} ${bare(name)}`,
    grouped(budget.account(name).tokens),
    describeCost(budget.account(name)),
    describeCap(budget.cap(name)),
    ['warn', budget.isAtCap(name) ? 'at its cap' : ''],
  ];
  const text: Text = columns(
    ['SPENT BY', 'TOKENS', 'COST', 'CAP', ''],
    ['day', ...agents, ...tasks.slice(0, TASKS_SHOWN)].map(row),
  );
  text.push(
    `Cap for each agent: ${describeCap(budget.baseCap('agent:'))}. For each task: ${describeCap(budget.baseCap('task:'))}.\n`,
  );
  const notes = [
    tasks.length > TASKS_SHOWN
      ? `These are the ${TASKS_SHOWN} largest of ${tasks.length} tasks; --json has them all.`
      : [],
    budget.account('day').unpricedCalls > 0
      ? `A model's price is unknown. Give it under "models" in ${call.hub.home.config}.`
      : [],
    pausedBy === 'operator' ? `The team is paused. To go on: ${spell(call.surface, 'resume')}` : [],
  ].flat();
  return { value, show: () => ({ text }), notes };
}

function pauseCommand(name: string, paused: boolean, summary: string, said: string): Command {
  return hubCommand({
    name,
    summary,
    group: 'Spend',
    input: z.object({}),
    offline: true,
    run(_input, call) {
      const budget = budgetOf(call);
      budget.setPaused(paused);
      const capped = budget.isAtCap('day');
      const notes =
        capped && !paused ? [`Model work still waits, at the day's cap. See ${spell(call.surface, 'budget')}.`] : [];
      const line = call.offline ? `Recorded. No hub is running, so peers learn of it only when one is back.` : said;
      return { value: { paused: paused || capped }, show: () => ({ text: [`${line}\n`] }), notes };
    },
  });
}

export const budgetFeature: Feature = {
  install: (hub) => budgets.set(hub, new Budget(hub)),
  commands: [
    hubCommand({
      name: 'budget',
      group: 'Spend',
      summary: "Show today's spend, or set the caps",
      input,
      offline: true,
      readOnly: true,
      examples: ['budget', 'budget --day-usd 5 --task-usd 1', 'budget --agent reviewer --agent-tokens 500000'],
      run(given, call) {
        const caps = changedCaps(given, call);
        if (Object.keys(caps).length > 0) {
          call.hub.store.assertWritable();
          budgetOf(call).setCaps(caps);
        }
        return report(call);
      },
    }),
    pauseCommand(
      'pause',
      true,
      'Stop the whole team where it is',
      'Paused. Commands are suspended, and no model call or task starts.',
    ),
    pauseCommand('resume', false, 'Let a paused team go on', 'Resumed.'),
  ],
};
