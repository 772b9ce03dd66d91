import type { Command } from '../commands/command.ts';
import { delegateCommand, taskCommands } from '../commands/tasks.ts';

/** Scripts run the commands on tasks again and again, so those start without the rest of the table. */
export async function commandNamed(name: string): Promise<Command> {
  const common = [delegateCommand, ...taskCommands].find((command) => command.name === name);
  return common ?? (await import('../commands/table.ts')).findCommand(name);
}
