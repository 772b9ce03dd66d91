import type { McpServer, RegisteredTool } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { EXIT } from '../../shared/problem.ts';
import { findCommand } from '../commands/table.ts';
import type { Acting } from './acting.ts';
import { textResult } from './peer-tools.ts';
import texts from './tool-texts.json' with { type: 'json' };

/** Many clients give up on a call after 60 seconds. */
const LONGEST_WAIT_SECONDS = 45;

const COMMAND_OF = [
  ['delegate', 'delegate'],
  ['broadcast', 'broadcast'],
  ['task_status', 'task'],
] as const;

const timeout = z
  .number()
  .min(0)
  .optional()
  .describe(`Seconds to wait, up to ${LONGEST_WAIT_SECONDS}, which is the default. The work goes on afterwards.`);

/** Commands of the table as tools. The hub checks for itself that the caller is a lead. */
export function addLeadTools(server: McpServer, acting: Acting): RegisteredTool[] {
  return COMMAND_OF.map(([tool, command]) => {
    const { yes: _yes, ...fields } = findCommand(command).input.shape;
    const inputSchema = z.object({ ...fields, timeout });
    return server.registerTool(tool, { description: texts[tool], inputSchema }, async (given, { mcpReq }) => {
      const input = { ...given, timeout: Math.min(given.timeout ?? Infinity, LONGEST_WAIT_SECONDS) };
      // The notes are left out: they are for the operator, and spell out how to approve what is held.
      const { value, exit } = await acting.call({ command, input }, mcpReq.signal);
      const advice = exit === EXIT.unfinished ? [texts.unfinished] : [];
      return { ...textResult(JSON.stringify(value), ...advice), isError: exit === EXIT.failure };
    });
  });
}
