import { spawnSync } from 'node:child_process';
import team from './starter-team.json';

export interface StarterTeam {
  /** Inputs for `add`. */
  agents: { alias: string; role: string; cwd: string; exec?: string }[];
  notices: string[];
}

function hasCommits(cwd: string): boolean {
  return spawnSync('git', ['rev-parse', '--verify', '--quiet', 'HEAD'], { cwd, stdio: 'ignore' }).status === 0;
}

/** A first team for an empty registry, working in `cwd`. */
export function starterTeam(cwd: string): StarterTeam {
  const hasKey = Boolean(process.env.ANTHROPIC_API_KEY?.trim());
  const chosen = hasKey ? team.withKey : [team.files, ...(hasCommits(cwd) ? [team.history] : [])];
  const names = chosen.map((agent) => agent.alias).join(', ');
  const notices = hasKey
    ? [
        `Added a starter team of Claude agents for ${cwd}: ${names}.`,
        'Try: /broadcast What makes a good commit message?',
      ]
    : [
        `Added a starter team for ${cwd}: ${names}. ANTHROPIC_API_KEY is not set, so they are keyword searches, with no model.`,
        'Try: /delegate files license   or: /broadcast test',
      ];
  return { agents: chosen.map((agent) => ({ ...agent, cwd })), notices };
}
