import * as z from 'zod';
import { aliasKey } from '../../shared/alias.ts';
import { HubClient } from '../../shared/hub-client.ts';
import { lockHolder } from '../../shared/lock.ts';
import { EXIT, type ExitCode, Problem } from '../../shared/problem.ts';
import type { Invocation } from '../../shared/protocol.ts';
import { pasteable } from '../../shared/self-command.ts';
import { stopRequested } from '../../shared/stop-signal.ts';
import type { Terminal } from '../commands/command.ts';
import { attend } from './attend.ts';
import { Child } from './children.ts';
import { reach } from './reach.ts';
import { starterTeam } from './starter-team.ts';

const SELF_START_MS = 1000;
const agentSchema = z.object({ alias: z.string(), runtime: z.object({ kind: z.string() }) });

/** A program that a person opens is left to that person. */
function startable(agents: z.infer<typeof agentSchema>[]): { aliases: string[]; notices: string[] } {
  const open = agents.filter(({ runtime }) => runtime.kind === 'open');
  return {
    aliases: agents.filter((agent) => !open.includes(agent)).map(({ alias }) => alias),
    notices: open.map(({ alias }) => `${alias} joins when you open its program. "wake-agent ${alias}" says how.`),
  };
}

async function ask({ invoke }: Terminal, invocation: Invocation): Promise<unknown> {
  const { exit, value, notes = [] } = await invoke(invocation);
  if (exit !== EXIT.ok) throw new Problem(notes.join('\n'), exit);
  return value;
}

async function startHub({ home }: Terminal, port: number): Promise<Child> {
  home.create();
  const hub = new Child(['hub', '--headless', '--port', `${port}`], home.hubLog);
  const outcome = await Promise.race([hub.ready, hub.ended]);
  if (typeof outcome === 'string') throw new Problem(`The hub did not start. ${outcome}`);
  return hub;
}

/** The aliases to start, and what to tell the operator about them. */
async function chooseTeam(terminal: Terminal, named: string[]): Promise<{ aliases: string[]; notices: string[] }> {
  if (named.length > 0) {
    const found = await Promise.all(named.map((alias) => ask(terminal, { command: 'wake-agent', input: { alias } })));
    return startable(z.array(agentSchema).parse(found));
  }
  const team = z.array(agentSchema).parse(await ask(terminal, { command: 'list-agents', input: {} }));
  if (team.length > 0) return startable(team);
  // npm runs scripts in the package's folder, and keeps the one that the user was in here.
  const cwd = process.env.npm_command && process.env.npm_package_name === 'peerdeck' ? process.env.INIT_CWD : undefined;
  const { agents, notices } = starterTeam(cwd ?? process.cwd());
  for (const input of agents) await ask(terminal, { command: 'add', input });
  return { aliases: agents.map((agent) => agent.alias), notices };
}

/** `peerdeck up`. It is the operator's hand: the hub itself never launches an agent. */
export async function up(
  input: { aliases: string[]; headless?: boolean; port?: number },
  terminal: Terminal,
): Promise<ExitCode> {
  const { home } = terminal;
  const stop = stopRequested();
  const onNotice = new Set<(notice: string) => void>();
  const peers = new Map<string, Child>();
  let quitting = false;
  const tell = (notice: string): void => {
    if (!quitting) for (const listener of onNotice) listener(notice);
  };

  const startPeer = (alias: string): void => {
    if (quitting || peers.has(aliasKey(alias)) || lockHolder(home.peerFile(alias, 'lock'))) return;
    const child = new Child(['peer', alias], home.peerFile(alias, 'peer.log'));
    peers.set(aliasKey(alias), child);
    void child.ended.then((why) => {
      peers.delete(aliasKey(alias));
      if (why) tell(`The peer ${alias} has ended. ${why}\nTo start it again: ${pasteable(home, 'peer', alias)}`);
    });
  };

  const running = await reach(home);
  const hub = running ? undefined : await startHub(terminal, input.port ?? 0);
  void hub?.ended.then((why) => tell(`The hub has ended. ${why}\nTo start it again: ${pasteable(home, 'hub')}`));
  const watcher = running instanceof HubClient ? running : await HubClient.connect(home);
  try {
    const { aliases, notices } = await chooseTeam(terminal, input.aliases);
    notices.unshift(...((await hub?.ready) ?? []));
    aliases.forEach(startPeer);
    watcher?.watch(
      (frame) => {
        if (frame.type !== 'events' || frame.past) return;
        for (const { type, recipient, runtime } of frame.events) {
          if (type === 'agent.removed') void peers.get(aliasKey(recipient))?.stop();
          if (type !== 'agent.added' || input.aliases.length > 0 || String(runtime).startsWith('open:')) continue;
          // "peerdeck peer ALIAS --exec ..." registers and then starts itself, so it gets a moment to do so.
          setTimeout(() => startPeer(recipient), SELF_START_MS);
        }
      },
      ['agent.added', 'agent.removed'],
    );
    await attend(terminal, { stop, notices, onNotice, headless: input.headless, ends: hub ? 'team' : 'peers' });
  } finally {
    quitting = true;
    watcher?.close();
    await Promise.all([...peers.values()].map((peer) => peer.stop()));
    await hub?.stop();
  }
  return EXIT.ok;
}
