import { accessSync, constants, statSync } from 'node:fs';
import * as z from 'zod';
import { replay } from '../../audits/replay.ts';
import { engines } from '../../package.json';
import { AGENT_NAMES, AGENT_PROGRAMS, type AgentName, findProgram } from '../../shared/agent-programs.ts';
import { definitionSchema } from '../../shared/definition.ts';
import type { Home } from '../../shared/home.ts';
import { readAddress } from '../../shared/hub-address.ts';
import { HubClient } from '../../shared/hub-client.ts';
import { lockHolder } from '../../shared/lock.ts';
import { loadPolicy } from '../../shared/policy/policy.ts';
import { messageOf, Problem } from '../../shared/problem.ts';
import { sandboxProblem } from '../../shared/sandbox-check.ts';
import { loadScreen } from '../../shared/screening/screen.ts';
import { count, shellWord } from '../../shared/text.ts';
import type { Terminal } from '../commands/command.ts';
import { layersOff, readConfig } from '../config.ts';
import { apiKey } from '../../shared/model/api-key.ts';

const KEY_CHECK_MS = 10_000;

export interface Check {
  check: string;
  status: 'ok' | 'note' | 'fault';
  /** What was found and, unless all is well, the fix. */
  detail: string;
}

type Finding = [status: Check['status'], detail: string];

const teamSchema = z.array(definitionSchema.extend({ problems: z.array(z.string()) }));
type Team = z.infer<typeof teamSchema>;

function node(): Finding {
  const floor = engines.node.replace('>=', '');
  const isOld = process.versions.node.localeCompare(floor, 'en', { numeric: true }) < 0;
  return isOld ? ['fault', `${process.version} is too old. Install Node ${floor} or later.`] : ['ok', process.version];
}

function folder({ root }: Home): Finding {
  const stats = statSync(root, { throwIfNoEntry: false });
  if (!stats) return ['ok', `${root} will be made at the first start.`];
  if (!stats.isDirectory()) return ['fault', `${root} is not a folder. Move it away, or set PEERDECK_HOME.`];
  accessSync(root, constants.R_OK | constants.W_OK);
  return stats.mode & 0o077 ? ['fault', `Others can open ${root}. Run: chmod 700 ${shellWord(root)}`] : ['ok', root];
}

function settings(home: Home): Finding {
  loadScreen(home.screening);
  loadPolicy(home.policy);
  const off = layersOff(readConfig(home));
  if (off.length > 0)
    return ['note', `These layers of the guard are off: ${off.join(', ')}. Remove them from ${home.config}.`];
  return ['ok', 'The settings, the screening rules and the tool policy can be read.'];
}

async function hub(home: Home): Promise<Finding> {
  const client = await HubClient.connect(home);
  if (!client) {
    const holder = lockHolder(home.lock);
    if (holder?.purpose === 'hub')
      return ['fault', `Process ${holder.pid} is the hub, but does not answer. Resume or end it.`];
    return ['note', 'None is running. Start one: peerdeck up'];
  }
  const { value } = await client.call({ command: 'model', input: {} }, 'json').finally(() => client.close());
  const { detail, available } = z.object({ detail: z.string(), available: z.boolean() }).parse(value);
  const { pid, url } = readAddress(home) ?? {};
  return ['ok', `Process ${pid}, on ${url}.\n${available ? `Its model is ${detail}` : detail}`];
}

/** Listing the models proves a key, and costs nothing. */
async function key(team: Team): Promise<Finding> {
  const users = team.filter((agent) => agent.runtime.kind === 'anthropic').map((agent) => agent.alias);
  if (!apiKey()) {
    const who = users.length > 0 ? users.join(', ') : 'agents on the Anthropic API';
    return [users.length > 0 ? 'fault' : 'note', `ANTHROPIC_API_KEY is not set. Export it where you start ${who}.`];
  }
  const { explainFailure, modelClient } = await import('../../shared/model/client.ts');
  const client = modelClient();
  try {
    await client.models.list({ limit: 1 }, { maxRetries: 0, timeout: KEY_CHECK_MS });
    return ['ok', `${new URL(client.baseURL).host} accepts ANTHROPIC_API_KEY.`];
  } catch (error) {
    // A gateway may pass on messages and nothing else.
    const unlisted = error instanceof Error && 'status' in error && error.status === 404;
    if (unlisted)
      return [
        'note',
        `${new URL(client.baseURL).host} lists no models, so the key is unproven. Try: peerdeck model --check`,
      ];
    return ['fault', explainFailure(error, client, '')];
  }
}

function sandbox(): Finding {
  const problem = sandboxProblem();
  return problem
    ? ['note', `${problem}\nUntil then, agents on the Anthropic API ask before each command.`]
    : ['ok', 'Commands can be confined.'];
}

function program(name: AgentName, team: Team): Finding {
  const { title, argv, install, login } = AGENT_PROGRAMS[name];
  const path = findProgram(argv[0]);
  if (path) return ['ok', `${path}\nIf its first task asks for a login: ${login}.`];
  const users = team
    .filter(({ runtime }) => runtime.kind === 'acp' && runtime.agent === name)
    .map((agent) => agent.alias);
  return [
    users.length > 0 ? 'fault' : 'note',
    `${argv[0]} is not on the PATH. For ${users.join(', ') || title}: ${install}`,
  ];
}

export async function runChecks({ home, invoke }: Terminal): Promise<Check[]> {
  const checks: Check[] = [];
  const run = async (check: string, look: () => Finding | Promise<Finding>): Promise<Check['status']> => {
    const [status, detail] = await Promise.resolve()
      .then(look)
      .catch((error: unknown): Finding => ['fault', messageOf(error)]);
    checks.push({ check, status, detail });
    return status;
  };

  await run('node', node);
  const atHome = [
    await run('home', () => folder(home)),
    await run('settings', () => settings(home)),
    await run('log', () => ['ok', `The chain of ${count(replay(home, () => {}).end.seq, 'event')} is whole.`]),
    await run('hub', () => hub(home)),
  ];
  let team: Team = [];
  // Opening the home would only fail for the same cause again, or make a home where there is none.
  if (!atHome.includes('fault') && statSync(home.registry, { throwIfNoEntry: false })) {
    await run('team', async () => {
      const { value, notes = [] } = await invoke({ command: 'list-agents', input: {} });
      if (value === undefined) throw new Problem(notes.join('\n'));
      team = teamSchema.parse(value);
      const problems = team.flatMap(({ alias, problems }) => problems.map((problem) => `${alias}: ${problem}`));
      return problems.length > 0 ? ['fault', problems.join('\n')] : ['ok', count(team.length, 'agent')];
    });
  }
  await run('key', () => key(team));
  await run('sandbox', sandbox);
  for (const name of AGENT_NAMES) await run(name, () => program(name, team));
  return checks;
}
