import * as z from 'zod';
import { OPERATOR } from '../../../../shared/alias.ts';
import { readText, replaceFile } from '../../../../shared/files.ts';
import { Problem } from '../../../../shared/problem.ts';
import { clip, count } from '../../../../shared/text.ts';
import descriptions from '../prompts/tools.json';
import type { Workplace } from '../workplace.ts';
import { scrub } from './output.ts';
import { defineTool, type Tool } from './tool.ts';

const MEMORY_CHARS = 4000;

function fileOf({ home, job }: Workplace): string {
  return home.peerFile(job.definition.alias, 'memory.md');
}

/** The operator may have edited the file, and made it any size. */
export function readMemory(place: Workplace): string {
  return clip(readText(fileOf(place))?.trim() ?? '', MEMORY_CHARS);
}

/** An agent has one peer process and this never yields, so concurrent tasks can't lose each other's notes. */
function change(place: Workplace, { add, remove }: { add?: string; remove?: string }): string {
  const before = readText(fileOf(place)) ?? '';
  const lines = before.split(/\r?\n/).filter((line) => line.trim());
  const kept = lines.filter((line) => !remove || !line.includes(remove));
  const removed = lines.length - kept.length;
  if (remove && removed !== 1)
    throw new Problem(`That text is in ${count(removed, 'note')}, and must be in one. Your notes:\n${before}`);
  const { from } = place.job;
  const source = from === OPERATOR ? '' : ` (noted in a task from the agent ${from})`;
  const added = add ? [`- ${scrub(add).replace(/\s+/g, ' ')}${source}`] : [];
  const after = [...new Set([...kept, ...added])].map((line) => `${line}\n`).join('');
  if (add && after.length > MEMORY_CHARS)
    throw new Problem(`Your memory holds ${MEMORY_CHARS} characters. Shorten the note, or remove one of:\n${before}`);
  replaceFile(fileOf(place), after);
  return `Saved. ${after.length} of ${MEMORY_CHARS} characters are used.`;
}

export function memoryTool(place: Workplace): Tool {
  const text = z.string().trim().optional();
  return defineTool('Memory', descriptions.Memory, { add: text, remove: text }, (input) => ({
    subject: input.add || `forget ${input.remove ?? ''}`,
    async clear() {
      if (!input.add && !input.remove) throw new Problem('Give add, remove or both.');
      await place.permit({ tool: 'Other', name: 'Memory', input: JSON.stringify(input) }, { vouched: true });
      return () => change(place, input);
    },
  }));
}
