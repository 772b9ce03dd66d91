import * as z from 'zod';
import { AGENT_NAMES } from './agent-programs.ts';
import { MAX_CONCURRENCY } from './limits.ts';

/** Any MCP client, or Claude Code with the plugin. */
export const OPEN_PROGRAMS = ['mcp', 'claude-code'] as const;

const runtimeSchema = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('exec'), command: z.string() }),
  z.object({ kind: z.literal('anthropic'), model: z.string().optional() }),
  /** One of the two is set. */
  z.object({ kind: z.literal('acp'), agent: z.enum(AGENT_NAMES).optional(), command: z.string().optional() }),
  /** A program that a person has open. It starts `peerdeck mcp`, which is then the agent's peer. */
  z.object({ kind: z.literal('open'), program: z.enum(OPEN_PROGRAMS) }),
]);

/** What an agent is. The registry stores it, and the hub hands it to the agent's peer. */
export const definitionSchema = z.object({
  alias: z.string(),
  role: z.string(),
  cwd: z.string(),
  runtime: runtimeSchema,
  /** Null is unrestricted. */
  tools: z.array(z.string()).nullable(),
  disallowedTools: z.array(z.string()),
  /** Its own stdio servers, by name. Each command is run by a shell. */
  mcpServers: z.record(z.string(), z.object({ command: z.string() })),
  /** How many times an interrupted task is run again without asking. */
  retry: z.int().min(0),
  /** A lead's tasks for other agents go through with no yes from the operator, unless the screen holds them. */
  lead: z.boolean(),
  concurrency: z.int().min(1).max(MAX_CONCURRENCY),
});

export type Definition = z.infer<typeof definitionSchema>;

export function describeRuntime({ runtime }: Definition): string {
  if (runtime.kind === 'open') return `open: ${runtime.program}`;
  if (runtime.kind === 'acp') return `acp: ${runtime.agent ?? runtime.command}`;
  return runtime.kind === 'exec' ? `exec: ${runtime.command}` : `anthropic: ${runtime.model ?? 'default model'}`;
}
