import * as z from 'zod';
import { isFolder } from '../../registry/mismatches.ts';
import { AGENT_NAMES } from '../../shared/agent-programs.ts';
import { parseAlias, suggestion } from '../../shared/alias.ts';
import { type Definition, OPEN_PROGRAMS } from '../../shared/definition.ts';
import { resolvePath } from '../../shared/home.ts';
import { MAX_CONCURRENCY } from '../../shared/limits.ts';
import { usageProblem } from '../../shared/problem.ts';
import { parseToolList } from '../../shared/tool-limits.ts';
import { flag, numeric, words } from './command.ts';

export const agentInput = z.object({
  alias: z.string(),
  role: words('TEXT', 'What the agent is for; a model gets it as its system prompt'),
  cwd: words('DIR', 'The folder that it works in (default: this one)'),
  exec: words('CMD', 'Run this shell command for each task, with the task on stdin'),
  agent: words('NAME', `Drive an agent program: ${AGENT_NAMES.join(', ')}`),
  acp: words('CMD', 'Drive any other program that speaks the Agent Client Protocol'),
  open: words('KIND', 'It is a program that you keep open, and joins through "peerdeck mcp": give "mcp"'),
  model: words('ID', 'Use this model of the Anthropic API (the runtime when none is named)'),
  tools: words('LIST', 'Allow only these tools, such as "Read,Glob,Grep"; or "all", or "none"'),
  disallowedTools: words('LIST', 'Forbid these tools'),
  mcp: words('NAME=CMD', 'Give it an MCP server of its own; "NAME=" takes one away'),
  lead: flag('Let it give tasks to other agents with no yes from you'),
  noLead: flag('Take that right back'),
  retry: numeric(z.int().min(0).max(100), 'N', 'Run an interrupted task again, up to N times (default 0)'),
  concurrency: numeric(z.int().min(1).max(MAX_CONCURRENCY), 'N', 'Run up to N tasks at once (default 1)'),
});

type AgentInput = z.infer<typeof agentInput>;

function runtimeOf({ exec, agent, acp, open, model }: AgentInput): Definition['runtime'] | undefined {
  const given = Object.entries({ exec, agent, acp, open, model }).filter(([, value]) => value !== undefined);
  if (given.length > 1) throw usageProblem(`Give only one of ${given.map(([name]) => `--${name}`).join(' and ')}.`);
  const empty = given.find(([, value]) => !value?.trim());
  if (empty) throw usageProblem(`--${empty[0]} needs a value.`);
  if (exec) return { kind: 'exec', command: exec };
  if (acp) return { kind: 'acp', command: acp };
  const program = OPEN_PROGRAMS.find((name) => name === open);
  if (program) return { kind: 'open', program };
  if (open) throw usageProblem('--open takes "mcp". For Claude Code, use: peerdeck plugin ALIAS');
  if (!agent) return model ? { kind: 'anthropic', model } : undefined;
  const known = AGENT_NAMES.find((name) => name === agent.toLowerCase());
  if (known) return { kind: 'acp', agent: known };
  throw usageProblem(
    `--agent takes ${AGENT_NAMES.join(', ')}.${suggestion(agent, AGENT_NAMES) || ' For another, use --acp CMD.'}`,
  );
}

function withServer(servers: Definition['mcpServers'], given: string | undefined): Definition['mcpServers'] {
  if (given === undefined) return servers;
  const [, name, command = ''] = /^([a-z\d]+(?:[-_][a-z\d]+)*)=(.*)$/is.exec(given) ?? [];
  if (!name) throw usageProblem('--mcp takes NAME=CMD, with a NAME of letters, digits and single dashes.');
  const others = Object.entries(servers).filter(([other]) => other !== name);
  return Object.fromEntries(command.trim() ? [...others, [name, { command }]] : others);
}

/** The options laid over `base`, or over the defaults. `here` is the caller's folder. */
export function define(input: AgentInput, here: string, base?: Partial<Definition>): Definition {
  const cwd = input.cwd === undefined ? (base?.cwd ?? here) : resolvePath(input.cwd, here);
  if (input.cwd !== undefined && !isFolder(cwd)) throw usageProblem(`--cwd: ${cwd} is not a folder.`);
  const { tools, disallowedTools } = input;
  const definition: Definition = {
    alias: base?.alias ?? parseAlias(input.alias),
    role: input.role ?? base?.role ?? '',
    cwd,
    runtime: runtimeOf(input) ?? base?.runtime ?? { kind: 'anthropic' },
    tools: tools === undefined ? (base?.tools ?? null) : /^(all|\*)$/i.test(tools) ? null : parseToolList(tools),
    disallowedTools: disallowedTools === undefined ? (base?.disallowedTools ?? []) : parseToolList(disallowedTools),
    mcpServers: withServer(base?.mcpServers ?? {}, input.mcp),
    retry: input.retry ?? base?.retry ?? 0,
    lead: !input.noLead && (input.lead ?? base?.lead ?? false),
    concurrency: input.concurrency ?? base?.concurrency ?? 1,
  };
  if (definition.runtime.kind === 'exec' && (definition.tools || definition.disallowedTools.length > 0)) {
    throw usageProblem(
      'A command has no tools to limit, so a limit would protect nothing. Give --tools all --disallowed-tools none.',
    );
  }
  if (definition.runtime.kind === 'open') assertFitsOpen(definition, definition.runtime.program);
  return definition;
}

function assertFitsOpen({ tools, disallowedTools, concurrency, mcpServers }: Definition, program: string): void {
  if (concurrency > 1) throw usageProblem('An open program takes one task at a time. Give --concurrency 1.');
  if (Object.keys(mcpServers).length > 0)
    throw usageProblem('An open program has MCP settings of its own. Add the server there.');
  if (program === 'mcp' && (tools || disallowedTools.length > 0))
    throw usageProblem("An MCP server can't limit its client's tools. Give --tools all --disallowed-tools none.");
}
