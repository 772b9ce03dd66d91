import * as z from 'zod';
import { type LocalCommand, localCommand } from './command.ts';

export const doctorCommand: LocalCommand = localCommand({
  name: 'doctor',
  group: 'Other',
  summary: 'Check this machine and the home, and give the fix for each fault',
  input: z.object({}),
  run: async (_input, terminal) => (await import('../cli/doctor.ts')).doctor(terminal),
});
