import { barredTools, type Dialect } from './dialect.ts';
import { withSettings } from './user-settings.ts';

const MODE = 'peerdeck';
const harmless = ['todowrite'];

const tools: Dialect['tools'] = {
  read: 'Read',
  glob: 'Glob',
  grep: 'Grep',
  write: 'Write',
  edit: 'Edit',
  apply_patch: 'Edit',
  bash: 'Bash',
  websearch: 'WebSearch',
  webfetch: 'WebFetch',
};

export const opencode: Dialect = {
  askingModes: [MODE],
  tools,
  harmless,
  asksEarly: true,
  launch({ definition, env }) {
    const barred = barredTools(tools, definition);
    // One permission covers both writing and editing, so a limit on only one is left to the requests.
    const denied = barred.filter((tool) => tool !== 'edit' || barred.includes('write'));
    const permission = {
      '*': 'ask',
      ...Object.fromEntries(harmless.map((tool) => [tool, 'allow'])),
      // A subagent would have permissions of its own, and nobody is there to answer a question.
      ...Object.fromEntries([...denied, 'task', 'question'].map((tool) => [tool, 'deny'])),
    };
    // An agent's rules come after the user's and the repository's, and the last match wins.
    const agent = { [MODE]: { mode: 'primary', description: 'Asks Peerdeck before it acts', permission } };
    return { env: withSettings(env, 'OPENCODE_CONFIG_CONTENT', { agent }) };
  },
  explain(call, servers) {
    const own = call.firstTitle;
    const server = servers.toSorted().findLast((name) => own.startsWith(`${name}_`));
    return { ...call, name: server && !(own in tools) ? `mcp__${server}__${own.slice(server.length + 1)}` : own };
  },
};
