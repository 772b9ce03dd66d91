import * as z from 'zod';
import type { Home } from '../../../shared/home.ts';
import { markTurn, turnOf } from '../../../shared/host-files.ts';
import { newId } from '../../../shared/id.ts';

export const hookEventSchema = z.object({
  hook_event_name: z.enum(['UserPromptSubmit', 'PreToolUse', 'PermissionRequest', 'Stop', 'StopFailure']),
  prompt_id: z.string().optional(),
  transcript_path: z.string().optional(),
  cwd: z.string().optional(),
  prompt: z.string().default(''),
  tool_name: z.string().default(''),
  tool_input: z.record(z.string(), z.unknown()).default({}),
  last_assistant_message: z.string().nullish(),
  error: z.string().optional(),
});

export type HookEvent = z.infer<typeof hookEventSchema>;

/** What a hook prints. An empty one leaves Claude Code to do as it would have. */
export type HookReply = Record<string, unknown>;

const HEADING = /^\[Peerdeck task \w+, delivery \w+\]/;

/** Each is new, because Claude Code drops a message that is the same as an earlier one. */
export function newHeading(task: string): string {
  return `[Peerdeck task ${task}, delivery ${newId()}]`;
}

export function headingOf({ prompt }: HookEvent): string | undefined {
  return HEADING.exec(prompt)?.[0];
}

export function isToolEvent({ hook_event_name: name }: HookEvent): boolean {
  return name === 'PreToolUse' || name === 'PermissionRequest';
}

export function toolReply(
  { hook_event_name: hookEventName }: HookEvent,
  verdict: 'allow' | 'deny',
  why?: string,
): HookReply {
  const fields =
    hookEventName === 'PreToolUse'
      ? { permissionDecision: verdict, permissionDecisionReason: why }
      : { decision: { behavior: verdict, message: why } };
  return { hookSpecificOutput: { hookEventName, ...fields } };
}

/** Refuses the call, and ends the turn. */
export function halt(event: HookEvent, why: string): HookReply {
  return { ...toolReply(event, 'deny', why), continue: false, stopReason: why };
}

/** The reply when no task of ours is being followed. One that has lost its MCP server may use no more tools. */
export function unattended(home: Home, host: number, event: HookEvent): HookReply {
  if (isToolEvent(event)) {
    const turn = turnOf(home, host);
    return turn ? halt(event, `Peerdeck has lost hold of task ${turn.task}, so its work stops here.`) : {};
  }
  if (headingOf(event)) return { decision: 'block', reason: 'Peerdeck took this task back before it began.' };
  markTurn(home, host, undefined);
  return {};
}
