import { RequestError } from '@agentclientprotocol/sdk';
import { AGENT_PROGRAMS, type AgentName, findProgram } from '../../../shared/agent-programs.ts';
import { messageOf, Problem } from '../../../shared/problem.ts';
import { shellWord } from '../../../shared/text.ts';
import { claude } from './dialects/claude.ts';
import { codex } from './dialects/codex.ts';
import type { Dialect } from './dialects/dialect.ts';
import { gemini } from './dialects/gemini.ts';
import { opencode } from './dialects/opencode.ts';
import { unknown } from './dialects/unknown.ts';

const DIALECTS: Record<AgentName, Dialect> = { claude, codex, gemini, opencode };
const LOGIN_REQUIRED = RequestError.authRequired().code;

export interface Choice {
  agent?: AgentName;
  command?: string;
}

export interface Program {
  title: string;
  /** For a shell. */
  command: string;
  login: string;
  dialect: Dialect;
}

export function programOf({ agent, command = '' }: Choice): Program {
  if (!agent) return { title: `"${command}"`, command, login: 'run it yourself and log in', dialect: unknown };
  const { title, argv, install, login } = AGENT_PROGRAMS[agent];
  if (!findProgram(argv[0]))
    throw new Problem(`${title} is not installed: there is no ${argv[0]} on the PATH. Run: ${install}`);
  return { title, command: `exec ${argv.map(shellWord).join(' ')}`, login, dialect: DIALECTS[agent] };
}

/** Words for an error that the agent answered a request with. */
export function explainError({ title, login }: Program, error: RequestError): string {
  const said = `${messageOf(error)} ${error.data ? JSON.stringify(error.data) : ''}`.trim();
  if (error.code !== LOGIN_REQUIRED) return `${title} failed: ${said}`;
  return `${title} is not logged in. To fix that, ${login}; then start the peer again. It said: ${said}`;
}
