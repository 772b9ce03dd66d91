import type { Terminal } from '../commands/command.ts';
import type { DashboardOptions } from './options.ts';

export async function showDashboard(_terminal: Terminal, options: DashboardOptions): Promise<void> {
  await options.stop;
}
