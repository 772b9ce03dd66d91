import { suggestion } from '../../shared/alias.ts';
import { usageProblem } from '../../shared/problem.ts';
import { FEATURES } from '../features.ts';
import { inboxCommands } from '../inbox/commands.ts';
import { modelCommand } from '../model/command.ts';
import { mcpCommands } from '../mcp/commands.ts';
import { auditCommand } from './audit.ts';
import { broadcastCommands } from './broadcast.ts';
import type { Command } from './command.ts';
import { doctorCommand } from './doctor.ts';
import { helpCommand } from './help.ts';
import { launchCommands, searchCommand } from './launch.ts';
import { registrationCommands } from './registration.ts';
import { rosterCommands } from './roster.ts';
import { screenCommand } from './screen.ts';
import { completionCommand } from './shell-completion.ts';
import { taskListCommand } from './task-list.ts';
import { delegateCommand, taskCommands } from './tasks.ts';

/** Every command, for the shell and the dashboard alike. */
export const COMMANDS: readonly Command[] = [
  ...launchCommands,
  delegateCommand,
  ...broadcastCommands,
  ...taskCommands,
  taskListCommand,
  ...registrationCommands,
  ...rosterCommands,
  ...inboxCommands,
  screenCommand,
  ...FEATURES.flatMap((feature) => feature.commands),
  ...mcpCommands,
  auditCommand,
  doctorCommand,
  modelCommand,
  searchCommand,
  completionCommand,
  helpCommand(
    () => COMMANDS,
    (name) => findCommand(name),
  ),
];

const BY_NAME = new Map(COMMANDS.map((command) => [command.name, command]));

export function findCommand(name: string): Command {
  const command = BY_NAME.get(name) ?? BY_NAME.get(name.normalize('NFKC').toLowerCase());
  if (command) return command;
  const hint = suggestion(name, BY_NAME.keys()) || ' "help" lists them.';
  throw usageProblem(`There is no command ${JSON.stringify(name.slice(0, 40))}.${hint}`);
}
