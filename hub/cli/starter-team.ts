import { spawnSync } from 'node:child_process';
import { AGENT_NAMES, AGENT_PROGRAMS, findProgram } from '../../shared/agent-programs.ts';
import team from './starter-team.json';
import { apiKey } from '../../shared/model/api-key.ts';

export interface StarterTeam {
  /** Inputs for `add`. */
  agents: { alias: string; role: string; cwd: string; exec?: string; tools?: string }[];
  notices: string[];
}

function hasCommits(cwd: string): boolean {
  return spawnSync('git', ['rev-parse', '--verify', '--quiet', 'HEAD'], { cwd, stdio: 'ignore' }).status === 0;
}

/** Offered and not added, because each spends under the user's own login. */
function offers(): string[] {
  return AGENT_NAMES.flatMap((name) => {
    const { title, argv, install } = AGENT_PROGRAMS[name];
    const add = `/add ${name} --agent ${name}`;
    if (findProgram(argv[0])) return `${title} is installed. To put it on the team: ${add}`;
    return findProgram(name) ? `${title} can join the team after "${install}": ${add}` : [];
  });
}

/** A first team for an empty registry, working in `cwd`. */
export function starterTeam(cwd: string): StarterTeam {
  const hasKey = Boolean(apiKey());
  const chosen = hasKey ? team.withKey : [team.files, ...(hasCommits(cwd) ? [team.history] : [])];
  const names = chosen.map((agent) => agent.alias).join(', ');
  const notices = hasKey
    ? [`Added a starter team of Claude agents for ${cwd}: ${names}.`, 'Try: /broadcast What does this project do?']
    : [
        `Added a starter team for ${cwd}: ${names}. ANTHROPIC_API_KEY is not set, so they are keyword searches, with no model.`,
        'Try: /delegate files license   or: /broadcast test',
      ];
  return { agents: chosen.map((agent) => ({ ...agent, cwd })), notices: notices.toSpliced(1, 0, ...offers()) };
}
