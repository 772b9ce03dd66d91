import * as z from 'zod';
import { findProgram } from '../../shared/agent-programs.ts';
import { HUB } from '../../shared/alias.ts';
import { newId } from '../../shared/id.ts';
import type { Models } from '../../shared/model/models.ts';
import { Problem } from '../../shared/problem.ts';
import { redact } from '../../shared/secrets/redact.ts';
import type { Obstacle } from '../mesh/task.ts';
import type { Usage } from '../mesh/usage.ts';
import type { Question } from './question.ts';
import { apiKey } from '../../shared/model/api-key.ts';

/** The hub's own model, for work that needs a clean context and no tools. Its spend counts like any agent's. */
export class HubModel {
  /** Each may object to a call. */
  readonly gates: (() => Obstacle | undefined)[] = [];

  constructor(
    private readonly models: Models,
    private readonly usage: Usage,
  ) {}

  /** Why there is no model to ask, with the fix. */
  get absence(): string | undefined {
    if (this.models.hub === 'claude') {
      return findProgram('claude')
        ? undefined
        : 'config.yaml chooses the "claude" program, but it is not on the hub\'s PATH. Install it, or remove models.hub.';
    }
    if (apiKey()) return undefined;
    return 'Start the hub with ANTHROPIC_API_KEY set, or choose your own Claude Code with "models: { hub: claude }" in config.yaml.';
  }

  /** The answer, checked against the schema: neither route enforces all of one. */
  async ask<T>(question: Question<T>): Promise<T> {
    if (this.absence) throw new Problem(`This needs a model, and the hub has none. ${this.absence}`);
    for (const gate of this.gates) {
      const obstacle = gate();
      if (obstacle) throw new Problem(`${obstacle.why} See: ${obstacle.remedies.join(', or ')}`);
    }
    const route =
      this.models.hub === 'claude'
        ? (await import('./claude-route.ts')).askClaude
        : (await import('./api-route.ts')).askApi;
    const answer = await route(
      { ...question, prompt: redact(question.prompt).text },
      this.models.strongest,
      (model, tokens, usd) => this.usage.record(HUB, { call: newId(), model, tokens, usd }),
    );
    const parsed = question.schema.safeParse(answer);
    if (!parsed.success)
      throw new Problem(`The model's answer is not in the form asked for.\n${z.prettifyError(parsed.error)}`);
    return parsed.data;
  }
}
