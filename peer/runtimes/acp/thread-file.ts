import { join } from 'node:path';
import * as z from 'zod';
import { describeRuntime } from '../../../shared/definition.ts';
import { readText, replaceFile } from '../../../shared/files.ts';
import type { Home } from '../../../shared/home.ts';
import { Problem } from '../../../shared/problem.ts';
import type { Job } from '../runtime.ts';

const threadSchema = z.object({
  program: z.string(),
  sessionId: z.string(),
  /** The last running total of the session's cost. */
  usd: z.number(),
});

/** Which of the agent's own sessions holds a conversation. The agent keeps the words. */
export class ThreadFile {
  /** Undefined until a new conversation has its session. */
  sessionId?: string;
  usd = 0;
  private readonly path: string;
  private readonly program: string;

  constructor({ id, thread, resumes, definition }: Job, home: Home) {
    this.path = join(home.peerFile(definition.alias, 'threads'), `${thread}.acp.json`);
    this.program = `${describeRuntime(definition)} in ${definition.cwd}`;
    if (thread === id && !resumes) return;
    const kept = threadSchema.safeParse(JSON.parse(readText(this.path) ?? '{}')).data;
    if (kept?.program !== this.program)
      throw new Problem(
        `The conversation of task ${thread} ${kept ? `was with ${kept.program}` : 'was not kept'}. Delegate a new task.`,
      );
    ({ sessionId: this.sessionId, usd: this.usd } = kept);
  }

  save(): void {
    replaceFile(this.path, JSON.stringify({ program: this.program, sessionId: this.sessionId, usd: this.usd }));
  }
}
