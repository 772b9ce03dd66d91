import { execFile } from 'node:child_process';
import { tmpdir } from 'node:os';
import * as z from 'zod';
import { MIB } from '../../shared/limits.ts';
import { Problem } from '../../shared/problem.ts';
import { oneLine } from '../../shared/text.ts';
import type { Route } from './question.ts';

/** The program retries a rejected key for a long time, and says nothing meanwhile. */
const PATIENCE_MS = 10 * 60_000;

const tokens = z.number().default(0);
const outputSchema = z.object({
  is_error: z.boolean(),
  result: z.string().default(''),
  structured_output: z.unknown().optional(),
  modelUsage: z
    .record(
      z.string(),
      z.object({
        inputTokens: tokens,
        outputTokens: tokens,
        cacheReadInputTokens: tokens,
        cacheCreationInputTokens: tokens,
        costUSD: z.number().optional(),
      }),
    )
    .default({}),
});

function readOutput(stdout: string): z.infer<typeof outputSchema> | undefined {
  try {
    return outputSchema.parse(JSON.parse(stdout));
  } catch {
    return undefined;
  }
}

/** Through the user's own `claude` program, and so under whatever login it has. Peerdeck never sees that. */
export const askClaude: Route = async ({ system, prompt, schema, signal }, model, meter) => {
  const jsonSchema = JSON.stringify(z.toJSONSchema(schema, { target: 'draft-7' }));
  const args = [
    '-p',
    '--output-format',
    'json',
    '--json-schema',
    jsonSchema,
    '--tools',
    '',
    '--system-prompt',
    system,
    '--model',
    model,
  ];
  args.push('--safe-mode', '--strict-mcp-config', '--no-session-persistence');
  const { output, complaint } = await new Promise<{ output?: z.infer<typeof outputSchema>; complaint: string }>(
    (resolve) => {
      const options = { cwd: tmpdir(), signal, timeout: PATIENCE_MS, maxBuffer: 32 * MIB };
      const child = execFile('claude', args, options, (error, stdout, stderr) => {
        const complaint = error?.killed
          ? 'It gave no answer in time.'
          : stderr || stdout || `It ended with ${error?.code ?? 0}.`;
        resolve({ output: readOutput(stdout), complaint });
      });
      child.stdin?.on('error', () => {}).end(prompt);
    },
  );

  for (const [name, used] of Object.entries(output?.modelUsage ?? {})) {
    const {
      inputTokens: input,
      outputTokens,
      cacheReadInputTokens: cacheRead,
      cacheCreationInputTokens: cacheWrite,
    } = used;
    meter(name, { input, output: outputTokens, cacheRead, cacheWrite }, used.costUSD);
  }
  // It reports an error as a success with a flag, and can succeed with no answer in the form asked for.
  if (!output || output.is_error) {
    throw new Problem(
      `The claude program failed: ${oneLine(output?.result || complaint, 500)} Run "claude" to check its login.`,
    );
  }
  if (output.structured_output === undefined)
    throw new Problem(`The model gave no answer in the form asked for: ${oneLine(output.result, 300)}`);
  return output.structured_output;
};
