import { barredTools, type Dialect } from './dialect.ts';
import { plainGlobs } from './plain-globs.ts';

const tools: Dialect['tools'] = {
  Read: 'Read',
  Glob: 'Glob',
  Grep: 'Grep',
  Write: 'Write',
  Edit: 'Edit',
  NotebookEdit: 'Edit',
  Bash: 'Bash',
  Monitor: 'Bash',
  WebSearch: 'WebSearch',
  WebFetch: 'WebFetch',
};

/** These change the mode or the folder, or start work that would outlive the task. */
const UNFIT = ['EnterPlanMode', 'ExitPlanMode', 'EnterWorktree', 'ScheduleWakeup', 'CronCreate'];

export const claude: Dialect = {
  askingModes: ['default'],
  tools,
  harmless: ['ToolSearch', 'TodoWrite', 'TaskCreate', 'TaskGet', 'TaskList', 'TaskUpdate'],
  launch: ({ definition, deniedReads }) => ({
    env: {
      // Each command is judged as if it began in the agent's folder.
      CLAUDE_BASH_MAINTAIN_PROJECT_WORKING_DIR: '1',
      CLAUDE_CODE_DISABLE_BACKGROUND_TASKS: '1',
    },
    meta: {
      claudeCode: {
        options: {
          // Otherwise the adapter itself passes the flag that makes skipping possible.
          allowDangerouslySkipPermissions: false,
          tools: definition.tools?.filter((name) => name in tools),
          disallowedTools: [...UNFIT, ...barredTools(tools, definition), ...definition.disallowedTools],
          settings: {
            // An ask rule beats the allow rules of the user and the repository. An absolute path takes two slashes.
            permissions: { ask: ['*'], deny: plainGlobs(deniedReads).map((glob) => `Read(/${glob})`) },
            sandbox: { autoAllowBashIfSandboxed: false },
          },
        },
      },
    },
  }),
};
