import { accessSync, constants } from 'node:fs';
import { delimiter, join } from 'node:path';

export const AGENT_NAMES = ['claude', 'codex', 'gemini', 'opencode'] as const;
export type AgentName = (typeof AGENT_NAMES)[number];

interface AgentProgram {
  title: string;
  /** Starts it as an ACP agent. */
  argv: [program: string, ...args: string[]];
  install: string;
  login: string;
}

export const AGENT_PROGRAMS: Record<AgentName, AgentProgram> = {
  claude: {
    title: 'Claude Code',
    argv: ['claude-agent-acp'],
    install: 'npm install -g @agentclientprotocol/claude-agent-acp (needs Node 22)',
    login: 'set ANTHROPIC_API_KEY, or run "claude" and log in',
  },
  codex: {
    title: 'Codex',
    argv: ['codex-acp'],
    install: 'npm install -g @agentclientprotocol/codex-acp',
    login: 'run "codex login", or pipe a key into "codex login --with-api-key"',
  },
  gemini: {
    title: 'Gemini CLI',
    argv: ['gemini', '--acp'],
    install: 'npm install -g @google/gemini-cli',
    login: 'set GEMINI_API_KEY, or run "gemini" and log in',
  },
  opencode: {
    title: 'opencode',
    argv: ['opencode', 'acp'],
    install: 'npm install -g opencode-ai',
    login: 'run "opencode auth login"',
  },
};

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return true;
  } catch {
    return false;
  }
}

/** Where a shell would find a program. */
export function findProgram(
  name: string,
  folders: string[] = (process.env.PATH ?? '').split(delimiter),
): string | undefined {
  return folders
    .filter(Boolean)
    .map((folder) => join(folder, name))
    .find(isExecutable);
}
