import * as z from 'zod';
import { type LocalCommand, localCommand, words } from './command.ts';

export const completionCommand: LocalCommand = localCommand({
  name: 'completion',
  group: 'Other',
  summary: 'Print the script that makes Tab work in a shell',
  input: z.object({
    shell: z.enum(['bash', 'zsh', 'fish']).meta({ title: 'bash|zsh|fish' }),
    line: words('TEXT', 'Print the choices for the last word of this command line; the script calls it'),
  }),
  args: ['shell'],
  shellOnly: true,
  examples: [
    'completion bash >> ~/.bashrc',
    'completion zsh >> ~/.zshrc',
    'completion fish > ~/.config/fish/completions/peerdeck.fish',
  ],
  run: async (input, terminal) => (await import('../cli/completion.ts')).completion(input, terminal),
});
