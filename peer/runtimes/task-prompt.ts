import { OPERATOR } from '../../shared/alias.ts';
import { fence } from '../../shared/fence.ts';
import agentRequest from './agent-request.md?raw';
import type { Job } from './runtime.ts';

/** A task as any model gets it: the operator's as it is, and another agent's fenced. */
export function taskPrompt({ from, text, terms }: Job): string {
  return from === OPERATOR || !terms.guard.boundary ? text : `${fence(from, text)}\n\n${agentRequest.trim()}`;
}
