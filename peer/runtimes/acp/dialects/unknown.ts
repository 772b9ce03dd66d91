import { Problem } from '../../../../shared/problem.ts';
import type { Dialect } from './dialect.ts';

/** An `--acp` program, of which only the protocol is known. */
export const unknown: Dialect = {
  askingModes: ['ask', 'manual', 'approve', 'read-only', 'default'],
  tools: {},
  harmless: [],
  launch({ definition: { alias, tools, disallowedTools } }) {
    // A whole server is the one thing that can be kept from it for certain.
    if (tools || disallowedTools.some((name) => !/^mcp__(?!.*__)/.test(name)))
      throw new Problem(
        `${alias} has tool limits, which can't be enforced on an --acp program: it may use a tool without asking. ` +
          'Lift the limits, or use --agent.',
      );
    return {};
  },
};
