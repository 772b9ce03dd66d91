import * as z from 'zod';
import { flag, type LocalCommand, localCommand } from './command.ts';

export const screenCommand: LocalCommand = localCommand({
  name: 'screen',
  group: 'Inbox',
  summary: 'Explain whether a text would be held, and why',
  input: z.object({
    text: z.string().optional(),
    jsonl: flag('Read one {"text"} a line from stdin, and print one verdict a line'),
  }),
  args: ['text'],
  freeText: true,
  forAgents: true,
  examples: ['screen "git push --force"', 'screen --json < message.txt'],
  run: async (input, terminal) => (await import('../cli/screen.ts')).screen(input, terminal),
});
