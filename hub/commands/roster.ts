import * as z from 'zod';
import { mismatches } from '../../registry/mismatches.ts';
import { OPERATOR } from '../../shared/alias.ts';
import { describeRuntime } from '../../shared/definition.ts';
import type { PeerStatus } from '../../shared/protocol.ts';
import { howToStart } from '../../shared/self-command.ts';
import { redact } from '../../shared/secrets/redact.ts';
import { count, type Span, type Style } from '../../shared/text.ts';
import { type Call, type Command, hubCommand, type Outcome, spell } from './command.ts';
import { type SeatView, seatViews } from './seat-view.ts';

export const STATUS_STYLES: Record<PeerStatus, Style> = {
  active: 'good',
  dormant: 'dim',
  orphan: 'bad',
  external: 'warn',
};

const reading = { group: 'Team', offline: true, readOnly: true, forAgents: true };
const oneAlias = { input: z.object({ alias: z.string() }), args: ['alias' as const] };

export function workload(view: Pick<SeatView, 'running' | 'stalled' | 'queued'>): string {
  return (['running', 'stalled', 'queued'] as const)
    .flatMap((state) => (view[state] > 0 ? `${view[state]} ${state}` : []))
    .join(', ');
}

export function emptyTeam({ surface }: Call): string[] {
  return [`The team is empty. Add an agent: ${spell(surface, 'add ALIAS --exec CMD')}`];
}

async function seatTable(views: SeatView[]): Promise<Span[]> {
  const { columns } = await import('./columns.ts');
  const row = (view: SeatView): Span[] => [
    ['name', view.alias],
    [STATUS_STYLES[view.status], view.status],
    view.tag,
    view.runtime ?? '',
    `${view.pid ?? ''}`,
    workload(view),
  ];
  return views.length > 0 ? columns(['ALIAS', 'STATUS', 'TAG', 'RUNTIME', 'PID', 'TASKS'], views.map(row)) : [];
}

/** A command line, or a role, may hold a key. An agent learns who its teammates are, and not how they are run. */
async function teamForAgents({ hub }: Call): Promise<Outcome> {
  const { columns } = await import('./columns.ts');
  const value = hub.registry
    .all()
    .map(({ alias, role, tools, disallowedTools }) => ({ alias, role: redact(role).text, tools, disallowedTools }));
  return {
    value,
    show: () => ({
      text: columns(
        ['ALIAS', 'ROLE'],
        value.map(({ alias, role }) => [alias, role]),
      ),
    }),
  };
}

export const rosterCommands: Command[] = [
  hubCommand({
    ...reading,
    name: 'peer-status',
    summary: 'Show who is active, dormant, orphan or external',
    input: z.object({}),
    async run(_input, call) {
      const value = seatViews(call, call.hub.presence.seats());
      const text = call.surface === 'json' ? [] : await seatTable(value);
      return {
        value,
        show: () => ({ text }),
        notes: [
          ...(value.length > 0 ? [] : emptyTeam(call)),
          ...(call.offline ? ['No hub is running, so nobody is connected.'] : []),
        ],
      };
    },
  }),

  hubCommand({
    ...reading,
    name: 'list-agents',
    summary: 'List the registered agents, and flag mismatches',
    input: z.object({}),
    async run(_input, call) {
      const { registry, presence, home } = call.hub;
      if (call.caller.name !== OPERATOR) return teamForAgents(call);
      const value = registry.all().map((definition) => {
        const { alias } = definition;
        const stranger = presence.stranger(alias);
        const problems = mismatches(registry, definition);
        if (stranger) problems.push(`process ${stranger.hello.pid} uses its alias without its token`);
        const status: PeerStatus = presence.active(alias) ? 'active' : 'dormant';
        const start = howToStart(home, definition).command;
        return { ...definition, status, start, problems };
      });
      const { columns } = await import('./columns.ts');
      const rows = value.map((agent): Span[] => [
        ['name', agent.alias],
        [STATUS_STYLES[agent.status], agent.status],
        describeRuntime(agent),
        agent.cwd,
        agent.role,
      ]);
      const flags = value.flatMap(({ alias, problems }) =>
        problems.map((problem): Span => ['warn', `! ${alias}: ${problem}\n`]),
      );
      if (value.length === 0) return { value, notes: emptyTeam(call) };
      return {
        value,
        show: () => ({
          text: [...columns(['ALIAS', 'STATUS', 'RUNTIME', 'FOLDER', 'ROLE'], rows, call.width), ...flags],
        }),
      };
    },
  }),

  hubCommand({
    ...reading,
    ...oneAlias,
    name: 'peer-resolve',
    summary: 'Show which peer an alias stands for right now',
    examples: ['peer-resolve reviewer'],
    async run({ alias }, call) {
      const { hub } = call;
      const stranger = hub.registry.find(alias) ? undefined : hub.presence.stranger(alias);
      const definition = stranger ? undefined : hub.presence.resolve(alias);
      const seats = hub.presence
        .seats()
        .filter((seat) => (stranger ? seat.peer === stranger : seat.definition === definition));
      const views = seatViews(call, seats);
      const text = await seatTable(views);
      return { value: views[0], show: () => ({ text }) };
    },
  }),

  hubCommand({
    ...reading,
    ...oneAlias,
    name: 'wake-agent',
    summary: "Print the command that starts an agent's peer",
    examples: ['wake-agent reviewer'],
    run(input, { hub }) {
      const definition = hub.presence.resolve(input.alias);
      const { alias, runtime } = definition;
      const { command, where } = howToStart(hub.home, definition);
      const peer = hub.presence.active(alias);
      const queued = hub.tasks.open.queues.get(alias)?.size;
      const note = peer
        ? `${alias} is awake already, as process ${peer.hello.pid}.`
        : `Run this ${where}.${queued ? ` ${alias} has ${count(queued, 'task')} waiting.` : ''}`;
      // Agents may ask too, and the rest of a runtime can be a command line with a key in it.
      const value = { alias, status: peer ? 'active' : 'dormant', command, runtime: { kind: runtime.kind } };
      return { value, show: () => ({ text: [`${command}\n`] }), notes: [note] };
    },
  }),
];
