import { suggestion } from './alias.ts';
import type { Definition } from './definition.ts';
import { usageProblem } from './problem.ts';

/** The names are Claude Code's, so that its agent files mean the same here. */
export const TOOL_NAMES = ['Read', 'Glob', 'Grep', 'Write', 'Edit', 'Bash', 'WebSearch', 'WebFetch'] as const;

/** Reads a list such as `Read, grep mcp__db`. A name that would limit nothing is an error. */
export function parseToolList(typed: string): string[] {
  const names = typed
    .normalize('NFKC')
    .split(/[\s,、]+/)
    .filter((name) => name && name !== 'none');
  const tools = names.map((name) => {
    const known = /^mcp__[\w-]+$/.test(name)
      ? name
      : TOOL_NAMES.find((tool) => tool.toLowerCase() === name.toLowerCase());
    if (known) return known;
    const hint =
      suggestion(name, TOOL_NAMES) || ` The tools are ${TOOL_NAMES.join(', ')}, mcp__SERVER and mcp__SERVER__TOOL.`;
    throw usageProblem(`There is no tool ${JSON.stringify(name.slice(0, 60))}.${hint}`);
  });
  return [...new Set(tools)];
}

/** Whether an agent's definition lets it use a tool. `mcp__db` stands for all of that server's tools. */
export function mayUse(
  { tools, disallowedTools }: Pick<Definition, 'tools' | 'disallowedTools'>,
  name: string,
): boolean {
  const covers = (entry: string): boolean => entry === name || name.startsWith(`${entry}__`);
  return (tools?.some(covers) ?? true) && !disallowedTools.some(covers);
}
