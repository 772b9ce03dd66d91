import { spawnSync } from 'node:child_process';
import { hash } from 'node:crypto';
import { join } from 'node:path';
import { findProgram } from '../../shared/agent-programs.ts';
import { type Definition, definitionSchema } from '../../shared/definition.ts';
import { replaceFile } from '../../shared/files.ts';
import type { Home } from '../../shared/home.ts';
import { EXIT, type ExitCode, Problem } from '../../shared/problem.ts';
import { howToStart, selfScript } from '../../shared/self-command.ts';
import { shellWord } from '../../shared/text.ts';
import { VERSION } from '../../shared/version.ts';
import type { Terminal } from '../commands/command.ts';

/** A hook that times out lets the call through, so a question must expire first. This is near the longest timer. */
const TOOL_HOOK_SECONDS = 24 * 24 * 60 * 60;

function hooksOf(home: Home): object {
  const relay = `PEERDECK_HOME=${shellWord(home.root)} ${shellWord(process.execPath)} ${shellWord(selfScript())} hook "$PPID"`;
  // In the person's own turns no process of ours is started. In a task, a hook that fails blocks the call.
  const guarded = `[ -e ${shellWord(home.hosts)}/"$PPID".turn ] || exit 0; ${relay} || exit 2`;
  const onTurn = [{ hooks: [{ type: 'command', command: relay }] }];
  const onTool = [{ hooks: [{ type: 'command', command: guarded, timeout: TOOL_HOOK_SECONDS }] }];
  return { UserPromptSubmit: onTurn, Stop: onTurn, StopFailure: onTurn, PreToolUse: onTool, PermissionRequest: onTool };
}

/** Writes the plugin, in a folder that is also a marketplace of one, and gives that marketplace's name. */
function writePlugin(home: Home, alias: string, folder: string): string {
  const digest = (text: string): string => hash('sha256', text).slice(0, 8);
  const hooks = hooksOf(home);
  const team = {
    command: process.execPath,
    args: [selfScript(), 'mcp', alias, '--plugin'],
    env: { PEERDECK_HOME: home.root },
  };
  const description = `Joins this Claude Code to a Peerdeck team as "${alias}".`;
  const author = { name: 'Peerdeck' };
  const marketplace = `peerdeck-${digest(folder)}`;
  // Claude Code caches an installed plugin by its version.
  const version = `${VERSION}-h${digest(JSON.stringify(hooks))}`;
  const files = {
    '.claude-plugin/plugin.json': { name: 'peerdeck', version, description, author },
    '.claude-plugin/marketplace.json': {
      name: marketplace,
      description,
      owner: author,
      plugins: [{ name: 'peerdeck', source: './', description }],
    },
    '.mcp.json': { mcpServers: { team } },
    'hooks/hooks.json': { hooks },
  };
  for (const [name, content] of Object.entries(files))
    replaceFile(join(folder, name), `${JSON.stringify(content, null, 2)}\n`);
  return marketplace;
}

/** Gives the reason if Claude Code's own CLI could not install it. */
function install({ cwd }: Definition, folder: string, marketplace: string): string | undefined {
  const claude = findProgram('claude');
  if (!claude) return '"claude" is not on the PATH.';
  const plugin = `peerdeck@${marketplace}`;
  for (const step of [
    ['marketplace', 'add', folder],
    ['install', plugin],
    ['update', plugin],
  ]) {
    const ran = spawnSync(claude, ['plugin', ...step, '--scope', 'local'], { cwd, encoding: 'utf8', timeout: 60_000 });
    if (ran.status !== 0) return ran.error?.message ?? `${ran.stdout}${ran.stderr}`.trim();
  }
  return undefined;
}

/** `peerdeck plugin`. */
export async function setUpPlugin(
  { install: wantsInstall, ...options }: Record<string, unknown>,
  { home, surface, invoke, print, write, note }: Terminal,
): Promise<ExitCode> {
  const added = await invoke({ command: 'add', input: { ...options, open: 'claude-code', update: true } });
  if (added.exit !== EXIT.ok) throw new Problem(added.notes?.join('\n') ?? '', added.exit);
  const definition = definitionSchema.parse(added.value);
  const { alias, cwd } = definition;
  const folder = home.peerFile(alias, 'plugin');
  const marketplace = writePlugin(home, alias, folder);
  const failure = wantsInstall ? install(definition, folder, marketplace) : undefined;
  const installed = Boolean(wantsInstall) && failure === undefined;
  const { command } = howToStart(home, definition);

  if (failure !== undefined) note(`The plugin was not installed. ${failure}`);
  note(
    installed
      ? `Claude Code now joins as ${alias} in ${cwd}. In one that is open there, type /reload-plugins.`
      : `${alias} is on the team. Open its Claude Code with this line; add --continue to keep your conversation.`,
  );
  if (surface === 'json') write(`${JSON.stringify({ alias, folder, installed, command })}\n`);
  else if (!installed) print([`${command}\n`]);
  return failure === undefined ? EXIT.ok : EXIT.failure;
}
