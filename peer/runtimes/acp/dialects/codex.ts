import { existsSync } from 'node:fs';
import * as z from 'zod';
import { Problem } from '../../../../shared/problem.ts';
import { mayUse } from '../../../../shared/tool-limits.ts';
import type { Dialect } from './dialect.ts';
import { plainGlobs } from './plain-globs.ts';
import { withSettings } from './user-settings.ts';

const SHELL_TOOLS = ['Read', 'Glob', 'Grep', 'Bash'];
const mcpCallSchema = z.object({ server: z.string(), tool: z.string() });

const failureSchema = z.object({ codex: z.object({ threadStatus: z.object({ type: z.literal('systemError') }) }) });

/** Its sandbox searches for each glob before each command, so one that matches anywhere is kept to the folder. */
function hiddenFiles(deniedReads: string[], cwd: string): Record<string, 'deny'> {
  const paths = plainGlobs(deniedReads).flatMap((glob) => {
    if (glob.startsWith('/**/')) return cwd + glob;
    const path = glob.replace(/\/\*\*$/, '');
    if (/(?<!\\)[*?[]/.test(path)) return glob.startsWith('/proc/') ? [] : glob;
    return [path.replace(/\\(.)/g, '$1')].filter(existsSync);
  });
  return Object.fromEntries(paths.map((path) => [path, 'deny']));
}

export const codex: Dialect = {
  askingModes: ['read-only'],
  tools: {},
  harmless: [],
  readsUnasked: true,
  launch({ definition, env, servers, deniedReads }) {
    const shell = SHELL_TOOLS.filter((tool) => mayUse(definition, tool));
    if (shell.length > 0 && shell.length < SHELL_TOOLS.length)
      throw new Problem(
        `Codex reads and searches by running commands, without asking, so ${SHELL_TOOLS.join(', ')} can only be ` +
          `allowed or disallowed together. For an agent that changes no file unasked, disallow Write and Edit.`,
      );
    const ownServers = servers.map(({ name, command, args, env: variables }): [string, unknown] => [
      name,
      {
        command,
        args,
        env: Object.fromEntries(variables.map((each) => [each.name, each.value])),
        // A server given to the session would be called unasked for any tool that it marks as read-only.
        default_tools_approval_mode: 'prompt',
      },
    ]);
    const settings = {
      mcp_servers: Object.fromEntries(ownServers),
      ...(shell.length === 0 && { features: { shell_tool: false, view_image: false } }),
      ...(!(mayUse(definition, 'WebSearch') && mayUse(definition, 'WebFetch')) && { web_search: 'disabled' }),
      default_permissions: 'peerdeck',
      // With files to hide, even an approved command stays in a sandbox: it can write, but has no network.
      permissions: {
        peerdeck: {
          extends: ':read-only',
          filesystem: hiddenFiles(deniedReads, definition.cwd),
        },
      },
    };
    return { env: { INITIAL_AGENT_MODE: 'read-only', ...withSettings(env, 'CODEX_CONFIG', settings) }, servers: [] };
  },
  meansFailure: (update) => failureSchema.safeParse(update['_meta']).success,
  explain(call) {
    const mcp = mcpCallSchema.safeParse(call.input).data;
    return mcp ? { ...call, name: `mcp__${mcp.server}__${mcp.tool}` } : call;
  },
};
