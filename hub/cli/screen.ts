import { createInterface } from 'node:readline';
import * as z from 'zod';
import { EXIT, type ExitCode, usageProblem } from '../../shared/problem.ts';
import type { Finding, Screen } from '../../shared/screening/finding.ts';
import { loadScreen } from '../../shared/screening/screen.ts';
import { oneLine, quote, type Text } from '../../shared/text.ts';
import type { Terminal } from '../commands/command.ts';
import { checkText, redactionNotice } from '../mesh/checkpoint.ts';
import { readStdin } from './stdin.ts';

const CONTEXT_CHARS = 60;
const lineSchema = z.object({ text: z.string() });

function verdictOf({ text, findings, redacted = [] }: ReturnType<typeof checkText>): string {
  const matches = findings.map((finding) => ({
    ...finding,
    match: oneLine(text.slice(finding.start, finding.end), 200),
  }));
  const rules = findings.map((finding) => finding.rule);
  return `${JSON.stringify({ verdict: rules.length > 0 ? 'hold' : 'pass', rules, findings: matches, redacted })}\n`;
}

function explain(text: string, { rule, reason, start, end }: Finding): Text {
  const from = Math.max(start - CONTEXT_CHARS, text.lastIndexOf('\n', start) + 1);
  const to = Math.min(end, start + 1000);
  const [after = ''] = text.slice(to, to + CONTEXT_CHARS).split('\n');
  return [
    ['name', rule],
    `: ${reason}\n`,
    ...quote(text.slice(from, to) + after, [{ start: start - from, end: to - from }]),
  ];
}

/** Output stays in step with input, so a line that can't be read gets a verdict too: hold. */
async function screenLines(check: Screen, { write, note }: Terminal): Promise<ExitCode> {
  let exit: ExitCode = EXIT.ok;
  let number = 0;
  for await (const line of createInterface({ input: process.stdin, crlfDelay: Infinity })) {
    number++;
    if (!line.trim()) continue;
    try {
      write(verdictOf(checkText(check, lineSchema.parse(JSON.parse(line.trim())).text)));
    } catch {
      const error = `Line ${number} is not a JSON object with a "text" string.`;
      write(`${JSON.stringify({ verdict: 'hold', rules: [], error })}\n`);
      note(error);
      exit = EXIT.failure;
    }
  }
  return exit;
}

/** `peerdeck screen`: the hub's own check, with the rules as they are on disk now. */
export async function screen(input: { text?: string; jsonl?: boolean }, terminal: Terminal): Promise<ExitCode> {
  const { home, surface, print, write, note } = terminal;
  if (surface === 'dashboard' && (input.jsonl || input.text === undefined))
    throw usageProblem('Give the text: /screen TEXT');
  const check = loadScreen(home.screening);
  if (input.jsonl) return screenLines(check, terminal);
  if (input.text === undefined && process.stdin.isTTY) note('Type the text, and end it with Ctrl-D.');
  const checked = checkText(check, input.text ?? (await readStdin()));
  const { text, findings, redacted } = checked;
  if (surface === 'json') write(verdictOf(checked));
  else if (findings.length === 0) print([['good', 'pass'], '\n']);
  else print([['warn', 'hold'], '\n', ...findings.flatMap((finding) => explain(text, finding))]);
  if (redacted) note(redactionNotice('this text', redacted));
  return findings.length > 0 ? EXIT.unfinished : EXIT.ok;
}
