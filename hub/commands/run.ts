import { HUB, OPERATOR } from '../../shared/alias.ts';
import { EXIT, messageOf, Problem, usageProblem } from '../../shared/problem.ts';
import type { CallFrame, Reply } from '../../shared/protocol.ts';
import { redact } from '../../shared/secrets/redact.ts';
import { clip } from '../../shared/text.ts';
import type { Hub } from '../hub.ts';
import { type Channel, operatorOnly } from './command.ts';
import { findCommand } from './table.ts';

/** The one way into the hub for every front end. A failure is a reply, never an exception. */
export async function runCommand(hub: Hub, frame: Omit<CallFrame, 'type' | 'ref'>, channel: Channel): Promise<Reply> {
  const { surface, width, cwd = hub.home.root } = frame;
  const { caller, progress, onEnd, offline } = channel;
  let worthLogging = false;
  try {
    const command = findCommand(frame.command);
    if (command.runsIn !== 'hub') throw usageProblem(`"${command.name}" does not run in the hub.`);
    const forbidden = caller.name !== OPERATOR && !command.forAgents;
    worthLogging = forbidden || !command.readOnly;
    if (forbidden) throw new Problem(operatorOnly(command.name, caller.name));
    if (!command.readOnly) hub.store.assertWritable();
    const outcome = await command.run(frame.input, {
      hub,
      caller,
      surface,
      width: width || undefined,
      cwd,
      progress,
      onEnd,
      offline,
    });
    const { notes, confirm, exit = EXIT.ok } = outcome;
    return surface === 'json' ? { exit, notes, value: outcome.value } : { exit, notes, confirm, ...outcome.show?.() };
  } catch (error) {
    const reason = messageOf(error);
    if (worthLogging) {
      const { command } = frame;
      hub.store.emit({
        type: 'command.refused',
        sender: HUB,
        recipient: caller.name,
        command,
        reason: clip(redact(reason).text, 500),
      });
    }
    return { exit: error instanceof Problem ? error.exit : EXIT.failure, notes: [reason] };
  }
}
