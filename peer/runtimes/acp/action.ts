import { resolve } from 'node:path';
import type { ToolKind } from '@agentclientprotocol/sdk';
import picomatch from 'picomatch';
import * as z from 'zod';
import type { ToolCall } from '../../../shared/policy/tool-call.ts';
import { shellWord } from '../../../shared/text.ts';
import type { Dialect, ToolName } from './dialects/dialect.ts';
import type { SeenCall } from './transcript.ts';

/** A permission request in our terms. */
export interface Action {
  /** The names that tool limits know it by. */
  names: string[];
  /** Never empty. All must pass. */
  calls: ToolCall[];
}

const TOOL_OF_KIND: Partial<Record<ToolKind, ToolName>> = {
  read: 'Read',
  edit: 'Edit',
  delete: 'Edit',
  move: 'Edit',
  execute: 'Bash',
  fetch: 'WebFetch',
};

const PATH_KEYS = ['file_path', 'filePath', 'notebook_path', 'path'];
const wordsSchema = z.array(z.string());

function strings(input: SeenCall['input'], ...keys: string[]): string[] {
  return keys.flatMap((key) => wordsSchema.safeParse([input[key]].flat()).data ?? []).filter(Boolean);
}

function commandCalls({ input }: SeenCall, cwd: string): ToolCall[] {
  const words = strings(input, 'command');
  const command = Array.isArray(input.command) ? words.map(shellWord).join(' ') : words[0];
  if (!command) return [];
  const folder = resolve(cwd, strings(input, 'workdir', 'cwd')[0] ?? '');
  return [{ tool: 'Bash', command: folder === cwd ? command : `cd ${shellWord(folder)} || exit\n${command}` }];
}

function callsOf(tool: ToolName, call: SeenCall, cwd: string): ToolCall[] {
  const { input } = call;
  const diffs = call.content.flatMap((part) => (part.type === 'diff' ? part.path : []));
  const paths = [...new Set([...strings(input, ...PATH_KEYS), ...call.paths, ...diffs])];
  const fetches = strings(input, 'url', 'urls').map((url): ToolCall => ({ tool: 'Fetch', url }));
  const [pattern] = strings(input, 'pattern');
  const roots = paths.length > 0 ? paths : [cwd];
  switch (tool) {
    case 'Bash': {
      const commands = commandCalls(call, cwd);
      return commands.length > 0 && !input.additionalPermissions ? [...commands, ...fetches] : [];
    }
    case 'Read':
      return paths.map((path) => ({ tool, path }));
    case 'Write':
    case 'Edit':
      return paths.map((path) => ({ tool: 'Edit', path }));
    case 'Glob':
      return pattern
        ? roots.map((root) => ({ tool: 'Read', path: resolve(cwd, root, picomatch.scan(pattern).base) }))
        : [];
    case 'Grep':
      // As a command, so that the policy looks for protected files in the folders.
      return pattern
        ? [{ tool: 'Bash', command: `grep -r -e ${[pattern, '--', ...roots].map(shellWord).join(' ')}` }]
        : [];
    case 'WebFetch':
      return fetches;
    case 'WebSearch':
      return [{ tool: 'Other', name: tool, input: shown(call) }];
  }
}

function shown({ title, input, paths, content }: SeenCall): string {
  const details = Object.keys(input).length > 0 ? input : { paths, content };
  return `${title} ${JSON.stringify(details)}`.trim();
}

/** One patch may both create and change files. */
function editNames({ content }: SeenCall): string[] {
  const names = content.flatMap((part) => (part.type === 'diff' ? (part.oldText ? 'Edit' : 'Write') : []));
  return names.length > 0 ? names : ['Edit', 'Write'];
}

export function actionOf(call: SeenCall, { tools }: Dialect, cwd: string): Action {
  const { name, kind } = call;
  const named = Object.entries(tools).find(([own]) => own === name)?.[1];
  const tool = name?.startsWith('mcp__') ? undefined : (named ?? (kind && TOOL_OF_KIND[kind]));
  if (!tool && name) return { names: [name], calls: [{ tool: 'Other', name, input: shown(call) }] };
  const calls = tool ? callsOf(tool, call, cwd) : [];
  // The policy offers to remember no name with a space, and a yes to one such call says nothing of the next.
  const unclear: ToolCall = { tool: 'Other', name: `${tool ?? kind ?? 'tool'} call`, input: shown(call) };
  return {
    names: tool === 'Edit' && !named ? editNames(call) : [tool ?? unclear.name],
    calls: calls.length > 0 ? calls : [unclear],
  };
}
