import type Anthropic from '@anthropic-ai/sdk';
import { ToolError } from '@anthropic-ai/sdk/lib/tools/ToolError';
import { messageOf, Problem } from '../../../shared/problem.ts';
import { oneLine } from '../../../shared/text.ts';
import type { OpenCall } from './conversation.ts';
import { Halt } from './model.ts';
import notes from './prompts/notes.json';
import { type Output, outputOf, scrub } from './tools/output.ts';
import type { Tool } from './tools/tool.ts';
import type { Workplace } from './workplace.ts';
import { fill } from '../../../shared/template.ts';

const LINE_CHARS = 120;

/** The tools that one task was offered. No other can be called. */
export class Toolbox {
  readonly offered: Anthropic.Tool[];

  constructor(
    private readonly place: Workplace,
    private readonly tools: Tool[],
  ) {
    this.offered = tools.map(({ spec }) => spec);
  }

  /**
   * A call that is refused or fails is a result for the model. Only a task that must end throws, and leaves the call
   * open. `onStart` comes after any wait for the operator, and before the first effect.
   */
  async answer({ call, obstacle }: OpenCall, onStart: () => void): Promise<{ content: Output; failed: boolean }> {
    const { place } = this;
    const { job } = place;
    job.signal.throwIfAborted();
    try {
      if (obstacle) throw new Problem(obstacle);
      const tool = this.tools.find(({ spec }) => spec.name === call.name);
      if (!tool) throw new Problem(fill(notes.notOffered, { name: call.name }));
      const { subject, clear } = tool.plan(call.input);
      job.output(`▸ ${oneLine(scrub(`${call.name} ${subject}`), LINE_CHARS)}\n`);
      const act = await clear();
      await place.unpaused();
      job.signal.throwIfAborted();
      onStart();
      return { content: outputOf(await act()), failed: false };
    } catch (error) {
      if (error instanceof Halt || job.signal.aborted) throw error;
      return { content: outputOf(error instanceof ToolError ? error.content : messageOf(error)), failed: true };
    }
  }
}
