import * as z from 'zod';
import { parseAlias } from '../../shared/alias.ts';
import { lockHolder } from '../../shared/lock.ts';
import { EXIT, Problem } from '../../shared/problem.ts';
import { type Command, flag, localCommand, numeric } from './command.ts';
import { agentInput } from './definition-input.ts';

const headless = flag('Print a log and show no dashboard (the default with no terminal)');
const port = numeric(z.int().min(0).max(65_535), 'N', 'Listen on this port of 127.0.0.1 (default 0: any free one)');

export const launchCommands: Command[] = [
  localCommand({
    name: 'up',
    group: 'Start',
    summary: "Start the hub, the dashboard and the team's peers",
    input: z.object({ aliases: z.array(z.string()).default([]).meta({ title: 'ALIAS' }), headless, port }),
    args: ['aliases'],
    shellOnly: true,
    examples: ['up', 'up reviewer tester'],
    run: async (input, terminal) => (await import('../cli/up.ts')).up(input, terminal),
  }),

  localCommand({
    name: 'hub',
    group: 'Start',
    summary: 'Start the hub, or attach a dashboard to the running one',
    examples: ['hub', 'hub --headless --port 4100'],
    input: z.object({ headless, port }),
    shellOnly: true,
    run: async (input, terminal) => (await import('../cli/hub.ts')).hub(input, terminal),
  }),

  localCommand({
    name: 'peer',
    group: 'Start',
    summary: "Run one agent; given add's options, register it first",
    input: agentInput,
    args: ['alias'],
    shellOnly: true,
    examples: ['peer reviewer', 'peer shouter --exec "tr a-z A-Z"'],
    async run(input, { home, invoke, programs }) {
      const alias = parseAlias(input.alias);
      // A second process for a live alias is about to be refused, and must not change the first one's settings.
      if (Object.keys(input).length > 1 && !lockHolder(home.peerFile(alias, 'lock'))) {
        const { exit, notes = [] } = await invoke({ command: 'add', input: { ...input, update: true } });
        if (exit !== EXIT.ok) throw new Problem(notes.join('\n'), exit);
      }
      return programs.peer(home, alias);
    },
  }),
];

export const searchCommand: Command = localCommand({
  name: 'search',
  group: 'Other',
  summary: 'Search this folder by keyword, as the starter team does',
  input: z.object({ where: z.enum(['files', 'history']).meta({ title: 'files|history' }), words: z.string() }),
  args: ['where', 'words'],
  freeText: true,
  shellOnly: true,
  forAgents: true,
  examples: ['search files "retry limit"'],
  async run({ where, words }, { programs, print }) {
    print([await programs.search(where, words)]);
    return EXIT.ok;
  },
});
