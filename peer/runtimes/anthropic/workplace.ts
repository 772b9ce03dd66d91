import { EventEmitter, once } from 'node:events';
import { homedir } from 'node:os';
import type { Home } from '../../../shared/home.ts';
import { readText } from '../../../shared/files.ts';
import { MIB } from '../../../shared/limits.ts';
import { judgePath } from '../../../shared/policy/judge-path.ts';
import { siteOf } from '../../../shared/policy/path-glob.ts';
import { from, isInside, realPath, statOf } from '../../../shared/policy/paths.ts';
import { loadRules, Rules } from '../../../shared/policy/rule-file.ts';
import type { ToolCall } from '../../../shared/policy/tool-call.ts';
import { Problem } from '../../../shared/problem.ts';
import type { Ruling } from '../../../shared/protocol.ts';
import { Permits } from '../../permit.ts';
import type { Job } from '../runtime.ts';
import { taskEnvironment } from '../task-environment.ts';
import notes from './prompts/notes.json';
import { fill } from '../../../shared/template.ts';

export function insistOn({ decision, reason = 'The operator did not allow it.' }: Ruling): void {
  if (decision !== 'approved') throw new Problem(fill(notes.refused, { reason }));
}

/** Where one task's tools work: the folder, the policy over it, and what must be cleared away afterwards. */
export class Workplace {
  /** With its links resolved. */
  readonly cwd: string;
  /** The peer's own, secrets included. */
  readonly env: NodeJS.ProcessEnv;
  readonly rules: Rules;
  readonly pauses = new EventEmitter<{ change: [] }>();
  paused = false;
  private readonly permits: Permits;
  private readonly cleanUps: (() => Promise<void>)[] = [];

  constructor(
    readonly job: Job,
    readonly home: Home,
  ) {
    const { cwd, env } = taskEnvironment(job, home);
    this.cwd = realPath(cwd);
    this.env = env;
    this.permits = new Permits(job, home);
    this.rules = this.rulesFor(cwd);
    job.onPause((paused) => {
      this.paused = paused;
      this.pauses.emit('change');
    });
  }

  /** The policy as it would be for an agent in `cwd`. With the policy off, only the folder's bounds are left. */
  rulesFor(cwd: string): Rules {
    const all = loadRules(this.home.policy).filter(({ id }) => this.job.terms.guard.policy || id === 'inside-folder');
    return new Rules(all, siteOf({ cwd, userHome: homedir(), peerdeckHome: this.home.root }));
  }

  async permit(call: ToolCall, options?: { vouched: boolean }): Promise<void> {
    insistOn(await this.permits.check(call, options));
  }

  /** Clears a path for a file tool, and gives it with its links resolved. */
  async reach(tool: 'Read' | 'Edit', given: string): Promise<string> {
    const path = from(this.cwd, given.replace(/^~(?=\/|$)/, homedir));
    const real = realPath(path);
    if (!isInside(real, this.cwd) && judgePath(tool, path, this.rules).verdict === 'ask')
      throw new Problem(fill(notes.outside, { path: given }));
    await this.permit({ tool, path });
    if (realPath(path) !== real) throw new Problem(`${given} was moved while the call waited.`);
    return real;
  }

  /** Whether a file may be shown with no question. */
  mayShow(path: string, rules: Rules = this.rules): boolean {
    return judgePath('Read', path, rules).verdict === 'allow';
  }

  /** For files that no tool call names, and that a repository could have linked to a secret. */
  readIfAllowed(path: string, rules: Rules = this.rules): string | undefined {
    const real = realPath(path);
    const stats = statOf(real);
    return stats?.isFile() && stats.size <= MIB && this.mayShow(path, rules) ? readText(real) : undefined;
  }

  async unpaused(): Promise<void> {
    while (this.paused) await once(this.pauses, 'change', { signal: this.job.signal });
  }

  onLeave(cleanUp: () => Promise<void>): void {
    this.cleanUps.push(cleanUp);
  }

  async leave(): Promise<void> {
    await Promise.allSettled(this.cleanUps.map((cleanUp) => cleanUp()));
  }
}
