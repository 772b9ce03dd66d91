import * as z from 'zod';
import { replaceFile } from '../../../../shared/files.ts';
import { barredTools, type Dialect } from './dialect.ts';

const tools: Dialect['tools'] = {
  read_file: 'Read',
  read_many_files: 'Read',
  list_directory: 'Glob',
  glob: 'Glob',
  grep_search: 'Grep',
  write_file: 'Write',
  replace: 'Edit',
  run_shell_command: 'Bash',
  google_web_search: 'WebSearch',
  web_fetch: 'WebFetch',
};

/** A subagent's calls never reach the client, and plan mode is another mode. */
const UNFIT = ['invoke_agent', 'enter_plan_mode'];
const harmless = ['update_topic', 'write_todos'];

const mcpSchema = z.object({
  'gemini-cli': z.object({ mcp: z.object({ server_name: z.string(), tool_name: z.string() }) }),
});

function rule(toolName: string | string[], decision: string, priority: number): string {
  return `[[rule]]\ntoolName = ${JSON.stringify(toolName)}\ndecision = "${decision}"\npriority = ${priority}\n`;
}

export const gemini: Dialect = {
  askingModes: ['default'],
  tools,
  harmless,
  launch({ definition, configFile }) {
    const file = `${configFile}.toml`;
    const barred = [...UNFIT, ...barredTools(tools, definition)];
    replaceFile(file, rule('*', 'ask_user', 900) + rule(harmless, 'allow', 910) + rule(barred, 'deny', 920));
    // The second is for a machine with policies of its own, where the first is ignored.
    return { args: ['--admin-policy', file, '--policy', file] };
  },
  /** It reports no input, only words for people. */
  explain(call) {
    const mcp = mcpSchema.safeParse(call.meta).data?.['gemini-cli'].mcp;
    if (mcp) return { ...call, name: `mcp__${mcp.server_name}__${mcp.tool_name}` };
    const name = /^([a-z_]+?)(__|-\d+-\d+$)/.exec(call.id)?.[1];
    const note = call.content.flatMap((part) =>
      part.type === 'content' && part.content.type === 'text' ? part.content.text : [],
    );
    const [, cwd] = /^\[(?:in|current working directory) (.*?)\](?: \(| \[|$)/s.exec(note.join('')) ?? [];
    if (call.kind === 'execute' && cwd) return { ...call, name, input: { command: call.title, cwd } };
    // It searches only inside its folder, so the whole folder stands for any part.
    if (call.kind === 'search') return { ...call, name, input: { pattern: call.title } };
    return { ...call, name, input: call.kind === 'fetch' ? { urls: call.title.match(/\w+:\/\/[^\s"]+/g) } : {} };
  },
};
