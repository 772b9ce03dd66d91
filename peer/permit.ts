import { homedir } from 'node:os';
import type { Home } from '../shared/home.ts';
import { MAX_NOTE_CHARS } from '../shared/limits.ts';
import { loadPolicy } from '../shared/policy/policy.ts';
import type { Policy, ToolCall } from '../shared/policy/tool-call.ts';
import type { Ruling } from '../shared/protocol.ts';
import { clip } from '../shared/text.ts';
import type { Job } from './runtimes/runtime.ts';

const APPROVED: Ruling = { decision: 'approved' };

function subjectOf(call: ToolCall): string {
  if (call.tool === 'Bash') return call.command;
  if (call.tool === 'Fetch') return call.url;
  return call.tool === 'Other' ? `${call.name} ${call.input}` : call.path;
}

/**
 * The tool policy, for one task of any runtime. It is applied here, where the paths are; the hub logs each denial,
 * and answers each question from what the operator has said or says.
 */
export class Permits {
  private readonly policy: Policy;

  constructor(
    private readonly job: Job,
    private readonly home: Home,
  ) {
    this.policy = loadPolicy(home.policy);
  }

  /** `vouched` waives the question for a call that no rule speaks of; `ownWords`, the operator's, may also discard work. */
  async check(call: ToolCall, { vouched, ownWords }: { vouched?: boolean; ownWords?: boolean } = {}): Promise<Ruling> {
    const { job, home } = this;
    if (!job.terms.guard.policy) return APPROVED;
    const place = { cwd: job.definition.cwd, userHome: homedir(), peerdeckHome: home.root };
    const { verdict, rule, reason, patterns } = this.policy(call, place);
    if (verdict === 'allow' || ((vouched || ownWords) && rule === 'default') || (ownWords && rule === 'discards-work'))
      return APPROVED;
    const why = clip(`${reason.replace(/\.$/, '')} (${rule})`, MAX_NOTE_CHARS);
    return job.request({ kind: 'tool', verdict, tool: call.tool, what: subjectOf(call), why, patterns });
  }
}
