import * as z from 'zod';
import { findProgram } from '../../../../shared/agent-programs.ts';
import { judgeScript } from '../../../../shared/policy/shell/judge-script.ts';
import { sandboxProblem } from '../../../../shared/sandbox-check.ts';
import { shellWord } from '../../../../shared/text.ts';
import { mayUse } from '../../../../shared/tool-limits.ts';
import { allowedEnvironment, trustedProgram } from '../programs.ts';
import descriptions from '../prompts/tools.json';
import { Sandbox } from '../sandbox/sandbox.ts';
import { insistOn, type Workplace } from '../workplace.ts';
import { runCommand } from './run-command.ts';
import { defineTool, type Tool } from './tool.ts';

const TIMEOUT_MS = { usual: 120_000, longest: 1_800_000 };
/** Systems limit one argument to 128 KiB, and quoting adds to it. */
const COMMAND_CHARS = 30_000;

const shape = {
  command: z.string().min(1).max(COMMAND_CHARS),
  timeout: z.int().min(1).max(TIMEOUT_MS.longest).optional(),
  network: z.boolean().optional(),
};

let hasSandbox: boolean | undefined;

/** Asks whatever the rules allow and whatever was remembered, in one question. A denial stays a denial. */
async function askAlways(place: Workplace, command: string, cause: string): Promise<void> {
  const { verdict, rule, reason } = judgeScript(command, place.rules);
  if (verdict === 'deny') return place.permit({ tool: 'Bash', command });
  const why = verdict === 'ask' && rule !== 'default' ? `${cause} ${reason}` : cause;
  insistOn(await place.job.request({ kind: 'tool', verdict: 'ask', tool: 'Bash', what: command, why, patterns: [] }));
}

export function bashTool(place: Workplace): Tool {
  const mayWrite = mayUse(place.job.definition, 'Write');
  // The sandbox can't keep a command from reading, or from one kind of writing.
  const keepsLimits = mayUse(place.job.definition, 'Read') && (!mayWrite || mayUse(place.job.definition, 'Edit'));
  // The check runs bwrap unconfined, so it must not be one that a command has left in the folder.
  hasSandbox ??= findProgram('bwrap') === trustedProgram('bwrap', place.cwd) && sandboxProblem() === undefined;
  const sandbox = hasSandbox ? new Sandbox(place, mayWrite) : undefined;
  const limits = sandbox
    ? `${descriptions.sandboxed} ${mayWrite ? descriptions.writable : descriptions.readOnly}`
    : descriptions.unsandboxed;

  return defineTool('Bash', `${descriptions.Bash} ${limits}`, shape, (input) => ({
    subject: input.command,
    async clear() {
      const { command, timeout = TIMEOUT_MS.usual, network = false } = input;
      const isTight = (await sandbox?.isTight()) ?? false;
      if (network) await askAlways(place, command, 'This command asks for the network, to any address.');
      else await place.permit({ tool: 'Bash', command }, { vouched: isTight && keepsLimits });
      const env = allowedEnvironment(place.env, { network: network || !sandbox });
      if (!sandbox) return () => runCommand(place, `exec bash -c ${shellWord(command)}`, env, timeout);
      return () =>
        sandbox.confine(command, network, (confined, more) =>
          runCommand(place, confined, { ...env, ...more }, timeout),
        );
    },
  }));
}
