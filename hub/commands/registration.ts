import { isDeepStrictEqual } from 'node:util';
import * as z from 'zod';
import { OPERATOR } from '../../shared/alias.ts';
import { type Definition, describeRuntime } from '../../shared/definition.ts';
import { resolvePath } from '../../shared/home.ts';
import { Problem } from '../../shared/problem.ts';
import { redact } from '../../shared/secrets/redact.ts';
import { howToStart } from '../../shared/self-command.ts';
import { count } from '../../shared/text.ts';
import { type Call, type Command, flag, hubCommand, spell } from './command.ts';
import { agentInput, define } from './definition-input.ts';
import { waitFor } from './wait.ts';

const ADOPTION_MS = 3000;

function register({ hub }: Call, definition: Definition): void {
  const { alias, role, cwd, lead } = definition;
  const type = hub.registry.find(alias) ? 'agent.updated' : 'agent.added';
  const runtime = redact(describeRuntime(definition)).text;
  hub.store.emit({ type, sender: OPERATOR, recipient: alias, role: redact(role).text, runtime, cwd, lead });
  hub.store.commit();
  hub.registry.put(definition);
  hub.presence.refresh(alias);
}

function startNote({ hub }: Call, definition: Definition): string {
  const { command, where } = howToStart(hub.home, definition);
  const lead = definition.runtime.kind === 'open' ? 'Start' : 'Unless "peerdeck up" is running the team, start';
  return `${lead} it ${where}:\n  ${command}`;
}

function summary(verb: string, definition: Definition): string {
  return `${verb} ${definition.alias} (${describeRuntime(definition)}) in ${definition.cwd}.\n`;
}

export const registrationCommands: Command[] = [
  hubCommand({
    name: 'add',
    group: 'Team',
    summary: 'Put an agent on the team',
    input: agentInput.extend({ update: flag('Change the given settings of an agent that is registered already') }),
    args: ['alias'],
    offline: true,
    examples: [
      'add reviewer --role "Review code for bugs"',
      'add counter --exec "wc -w"',
      'add counter --update --retry 2',
    ],
    run(input, call) {
      const { registry, presence, home } = call.hub;
      const old = registry.find(input.alias);
      const definition = define(input, call.cwd, old);
      const { alias } = definition;
      if (old && !input.update) {
        throw new Problem(
          `"${alias}" is registered already. To change it: ${spell(call.surface, `add ${alias} --update ...`)}`,
        );
      }
      if (!isDeepStrictEqual(old, definition) || !registry.hasTokenFile(alias)) register(call, definition);
      const start = howToStart(home, definition).command;
      const notes = presence.active(alias) ? [] : [startNote(call, definition)];
      return {
        value: { ...definition, start },
        show: () => ({ text: [summary(old ? 'Updated' : 'Added', definition)] }),
        notes,
      };
    },
  }),

  hubCommand({
    name: 'remove',
    group: 'Team',
    summary: 'Take an agent off the team and end its token',
    examples: ['remove reviewer'],
    input: z.object({ alias: z.string() }),
    args: ['alias'],
    offline: true,
    run(input, { hub, surface }) {
      const definition = hub.presence.resolve(input.alias);
      const { alias } = definition;
      // An answer that only waits to be read is work already done, and stays in the inbox.
      const open = [...(hub.tasks.open.byAlias.get(alias) ?? [])].filter((task) => !task.hold?.outcome);
      for (const task of open) hub.tasks.cancel(task, OPERATOR, 'Its agent was removed.');
      hub.store.emit({ type: 'agent.removed', sender: OPERATOR, recipient: alias });
      hub.store.commit();
      hub.registry.remove(definition);
      hub.presence.refresh(alias);
      const cancelled = open.map((task) => task.id);
      const text = [
        `Removed ${alias}${open.length > 0 ? ` and cancelled ${count(open.length, 'unfinished task')}` : ''}.\n`,
      ];
      return {
        value: { alias, cancelled },
        show: () => ({ text }),
        notes: [`To undo: ${spell(surface, `adopt ${alias}`)}`],
      };
    },
  }),

  hubCommand({
    name: 'adopt',
    group: 'Team',
    summary: 'Trust an external or orphan peer, or undo a removal',
    input: agentInput,
    args: ['alias'],
    offline: true,
    examples: ['adopt visitor', 'adopt visitor --exec ./answer.sh'],
    async run(input, call) {
      const { registry, presence } = call.hub;
      const registered = registry.find(input.alias);
      if (registered) throw new Problem(`"${registered.alias}" is on the team already.`);
      const stranger = presence.stranger(input.alias);
      // What to run is never taken from the peer, which nobody has trusted yet.
      const program = stranger?.hello.open;
      const runtime: Definition['runtime'] | undefined = program && { kind: 'open', program };
      const base =
        registry.findRemoved(input.alias) ??
        (stranger && { alias: stranger.alias, cwd: resolvePath(stranger.hello.cwd), runtime });
      const definition = define(input, call.cwd, base ?? presence.resolve(input.alias));
      const { alias } = definition;
      register(call, definition);
      if (stranger) {
        await waitFor(call, ADOPTION_MS, (done) => {
          const check = (): unknown => presence.active(alias) && done();
          presence.onReady.add(check);
          return () => presence.onReady.delete(check);
        });
      }
      const status = presence.active(alias) ? 'active' : 'dormant';
      const notes = status === 'active' ? [] : [startNote(call, definition)];
      return { value: { ...definition, status }, show: () => ({ text: [summary('Adopted', definition)] }), notes };
    },
  }),
];
