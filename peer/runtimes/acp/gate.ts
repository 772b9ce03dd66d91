import type { Home } from '../../../shared/home.ts';
import type { Ruling } from '../../../shared/protocol.ts';
import { mayUse } from '../../../shared/tool-limits.ts';
import { Permits } from '../../permit.ts';
import type { Job } from '../runtime.ts';
import { actionOf } from './action.ts';
import type { Dialect } from './dialects/dialect.ts';
import { OWN_SERVER } from './mcp-servers.ts';
import type { SeenCall } from './transcript.ts';

/** Rules on an agent's tool calls: first its tool limits, then the tool policy. */
export class Gate {
  private readonly permits: Permits;
  /** An agent may ask twice about one call, say for the folder and then for the file. */
  private readonly approved = new Set<string>();

  constructor(
    private readonly job: Job,
    home: Home,
    private readonly dialect: Dialect,
    private readonly servers: string[],
  ) {
    this.permits = new Permits(job, home);
  }

  async rule(seen: SeenCall): Promise<Ruling> {
    const { job, dialect } = this;
    const call = dialect.explain?.(seen, this.servers) ?? seen;
    if (dialect.harmless.includes(call.name ?? '')) return { decision: 'approved' };
    if (call.kind === 'switch_mode') return this.block('Mode', call, 'The agent stays in the mode in which it asks');
    const { names, calls } = actionOf(call, dialect, job.definition.cwd);
    const barred = names.find((name) => !mayUse(job.definition, name));
    if (barred) return this.block(barred, call, `${job.definition.alias} may not use this tool (tool-limits)`);
    // The hub screens what goes through its own server.
    const vouched = call.name?.startsWith(`mcp__${OWN_SERVER}__`);
    for (const each of calls) {
      const key = JSON.stringify([call.id, each]);
      const ruling = this.approved.has(key) ? undefined : await this.permits.check(each, { vouched });
      if (ruling && ruling.decision !== 'approved') return ruling;
      this.approved.add(key);
    }
    return { decision: 'approved' };
  }

  /** Through the hub, so that it is in the log. */
  private async block(tool: string, { title }: SeenCall, why: string): Promise<Ruling> {
    await this.job.request({ kind: 'tool', verdict: 'deny', tool: tool.slice(0, 100), what: title, why, patterns: [] });
    return { decision: 'denied', reason: `${why}.` };
  }
}
