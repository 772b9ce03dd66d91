import { dirname, relative } from 'node:path';
import {
  type AgentToolContext,
  betaEditTool,
  betaGlobTool,
  betaReadTool,
  betaWriteTool,
} from '@anthropic-ai/sdk/tools/agent-toolset/node';
import * as z from 'zod';
import { MIB } from '../../../../shared/limits.ts';
import { from, isFolder, isInside, statOf } from '../../../../shared/policy/paths.ts';
import { Problem } from '../../../../shared/problem.ts';
import notes from '../prompts/notes.json';
import descriptions from '../prompts/tools.json';
import type { Workplace } from '../workplace.ts';
import { scrub } from './output.ts';
import { type Act, defineTool, type Plan, type Tool } from './tool.ts';

const file_path = z.string().min(1);
const line = z.int().min(1).optional();

/** The SDK's file tools, behind the policy and under Claude Code's names. */
export function fileTools(place: Workplace): Tool[] {
  const onPath = (
    access: 'Read' | 'Edit',
    given: string,
    act: (context: AgentToolContext, path: string) => ReturnType<Act>,
  ): Plan => ({
    subject: given,
    async clear() {
      const path = await place.reach(access, given);
      // A path gets here from outside the folder only by a rule of the operator's.
      const allowedRoots = isInside(path, place.cwd) ? [] : [nearestFolder(path)];
      return () => act({ workdir: place.cwd, allowedRoots, maxPdfBytes: 5 * MIB }, path);
    },
  });

  return [
    defineTool('Read', descriptions.Read, { file_path, offset: line, limit: line }, (input) =>
      onPath('Read', input.file_path, async (context, path) => {
        const { offset = 1, limit } = input;
        const range = offset > 1 || limit ? [offset, limit ? offset + limit - 1 : -1] : undefined;
        try {
          const read = await betaReadTool(context).run({ file_path: path, view_range: range });
          return range && typeof read === 'string' ? withoutPartsOfSecrets(read, place.readIfAllowed(path)) : read;
        } catch (error) {
          // The SDK's advice names a parameter that this tool doesn't have.
          if (!(error instanceof Error && error.message.includes('view_range'))) throw error;
          throw new Problem(
            'That is too much, or not text. Read text in parts with offset and limit, and images whole.',
          );
        }
      }),
    ),
    defineTool('Write', descriptions.Write, { file_path, content: z.string() }, ({ file_path: given, content }) =>
      onPath('Edit', given, async (context, path) => {
        const before = content.includes('[redacted: ') ? (place.readIfAllowed(path) ?? '') : '';
        if (scrub(before) !== before) throw new Problem(notes.overwritesSecret);
        return betaWriteTool(context).run({ file_path: path, content });
      }),
    ),
    defineTool(
      'Edit',
      descriptions.Edit,
      { file_path, old_string: z.string().min(1), new_string: z.string(), replace_all: z.boolean().optional() },
      (input) =>
        onPath('Edit', input.file_path, async (context, path) =>
          betaEditTool({ ...context, maxFileBytes: 8 * MIB }).run({ ...input, file_path: path }),
        ),
    ),
    defineTool('Glob', descriptions.Glob, { pattern: z.string().min(1), path: z.string().optional() }, (input) => ({
      ...onPath('Read', input.path || '.', async (context, path) =>
        shownOf(place, await betaGlobTool(context).run({ pattern: input.pattern, path })),
      ),
      subject: input.pattern,
    })),
  ];
}

/** A few lines of a key don't look like one, so they are known by what redaction does to the whole file. */
function withoutPartsOfSecrets(part: string, whole = ''): string {
  const kept = new Set(scrub(whole).split('\n'));
  const secret = new Set(whole.split('\n').filter((text) => !kept.has(text) && scrub(text) === text));
  return part.replace(/[^\n]+/g, (text) => (secret.has(text) ? '[redacted: part of a secret]' : text));
}

function nearestFolder(path: string): string {
  return isFolder(path) ? path : nearestFolder(dirname(path));
}

const GLOB_LIMIT = 200;

function shownOf(place: Workplace, listing: string | object[]): string {
  const lines = typeof listing === 'string' ? listing.split('\n') : [];
  const paths = lines.filter((path) => path.startsWith('/') && statOf(path) && place.mayShow(from(place.cwd, path)));
  const shown = paths.map((path) => relative(place.cwd, path)).join('\n') || 'No files match.';
  return lines.length >= GLOB_LIMIT ? `${shown}\n[There may be more. Narrow the pattern.]` : shown;
}
