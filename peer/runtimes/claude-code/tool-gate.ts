import { resolve } from 'node:path';
import type { Home } from '../../../shared/home.ts';
import type { ToolCall } from '../../../shared/policy/tool-call.ts';
import type { Ruling } from '../../../shared/protocol.ts';
import { shellWord } from '../../../shared/text.ts';
import { mayUse } from '../../../shared/tool-limits.ts';
import { Permits } from '../../permit.ts';
import type { Job } from '../runtime.ts';
import { type HookEvent, type HookReply, toolReply } from './hook-event.ts';

/** The hub checks these itself. */
const OWN_TOOLS = 'mcp__plugin_peerdeck_team__';
const BOOKKEEPING = new Set(['ToolSearch', 'TodoWrite', 'TaskCreate', 'TaskGet', 'TaskList', 'TaskUpdate']);
/** Harmless in themselves: what they lead to comes through here too. */
const VOUCHED = new Set(['WebSearch', 'Skill', 'Agent']);
const NEEDS_PERSON = new Set(['AskUserQuestion', 'EnterPlanMode', 'ExitPlanMode']);
const OUTLIVES_TURN = new Set(['Monitor', 'CronCreate', 'ScheduleWakeup', 'Workflow']);
const EDITS = new Set(['Write', 'Edit', 'MultiEdit', 'NotebookEdit']);

function callOf({ tool_name: name, tool_input: input, cwd }: HookEvent, agentFolder: string): ToolCall {
  const here = cwd ?? agentFolder;
  const { command, url, file_path, notebook_path, path } = input;
  const file = file_path ?? notebook_path ?? path ?? (name === 'Glob' || name === 'Grep' ? '.' : undefined);
  // The policy reads a command from the agent's folder, and Claude Code's shell may have moved.
  if (name === 'Bash' && typeof command === 'string')
    return { tool: 'Bash', command: here === agentFolder ? command : `cd ${shellWord(here)}\n${command}` };
  if (name === 'WebFetch' && typeof url === 'string') return { tool: 'Fetch', url };
  if (typeof file === 'string' && (EDITS.has(name) || ['Read', 'Glob', 'Grep'].includes(name)))
    return { tool: EDITS.has(name) ? 'Edit' : 'Read', path: file.startsWith('~') ? file : resolve(here, file) };
  return { tool: 'Other', name, input: JSON.stringify(input) };
}

/** Rules on the tool calls that Claude Code makes for one task. */
export class ToolGate {
  private readonly permits: Permits;

  constructor(
    private readonly job: Job,
    home: Home,
  ) {
    this.permits = new Permits(job, home);
  }

  async judge(event: HookEvent): Promise<HookReply> {
    const { job } = this;
    const { tool_name: name, hook_event_name: moment } = event;
    if (name.startsWith(OWN_TOOLS) || BOOKKEEPING.has(name)) return toolReply(event, 'allow');
    const call = callOf(event, job.definition.cwd);
    const objection = this.objection(event);
    let ruling: Ruling;
    if (objection) ruling = await this.request(event, 'deny', objection);
    else if (moment === 'PermissionRequest')
      ruling = await this.request(event, 'ask', "Claude Code's own settings ask about this.");
    // With no policy to vouch for the call, an "allow" would only switch off Claude Code's own questions.
    else if (!job.terms.guard.policy) return {};
    else ruling = await this.permits.check(call, { vouched: VOUCHED.has(name) });
    return ruling.decision === 'approved' ? toolReply(event, 'allow') : toolReply(event, 'deny', ruling.reason);
  }

  private objection({ tool_name: name, tool_input: input }: HookEvent): string | undefined {
    const { definition } = this.job;
    const limitedAs = name === 'MultiEdit' || name === 'NotebookEdit' ? 'Edit' : name;
    if (!mayUse(definition, limitedAs)) return `${definition.alias} may not use ${name}.`;
    if (NEEDS_PERSON.has(name)) return 'Nobody may be at the terminal. Decide for yourself, and say so in your answer.';
    // A subagent runs in the background unless it is told not to.
    if (OUTLIVES_TURN.has(name) || (input.run_in_background ?? name === 'Agent'))
      return 'No work may outlive the task. Do it in this turn, with run_in_background set to false.';
    return undefined;
  }

  private request(
    { tool_name: tool, tool_input: input }: HookEvent,
    verdict: 'ask' | 'deny',
    why: string,
  ): Promise<Ruling> {
    return this.job.request({ kind: 'tool', verdict, tool, what: JSON.stringify(input), why, patterns: [] });
  }
}
