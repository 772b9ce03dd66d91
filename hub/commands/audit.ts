import * as z from 'zod';
import { flag, type LocalCommand, localCommand, words } from './command.ts';

const input = z.object({
  action: z.enum(['verify', 'repair']).optional().meta({ title: 'verify|repair' }),
  date: words('D', 'YYYY-MM-DD, "yesterday" or "all" (default: today; all with --task)'),
  peer: words('ALIAS', 'Only what this peer sent or received'),
  task: words('ID', 'Only this task or broadcast'),
  grep: words('TEXT', 'Only events that contain this text, in any letter case'),
  follow: flag('Go on printing events as they come'),
});

export type AuditInput = z.infer<typeof input>;

export const auditCommand: LocalCommand = localCommand({
  name: 'audit',
  group: 'Log',
  summary: 'Read the audit log, or check its hash chain',
  input,
  args: ['action'],
  examples: ['audit --peer reviewer', 'audit --date yesterday --grep timeout', 'audit --json', 'audit verify'],
  run: async (given, terminal) => (await import('../cli/audit.ts')).audit(given, terminal),
});
