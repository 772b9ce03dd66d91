import { setTimeout as sleep } from 'node:timers/promises';
import { type HubClient, HubLost } from '../../shared/hub-client.ts';
import { EXIT, messageOf, Problem } from '../../shared/problem.ts';
import type { Progress, Reply } from '../../shared/protocol.ts';
import { clip, oneLine, type Span, spanText, type Text } from '../../shared/text.ts';
import type { Command, Terminal } from '../commands/command.ts';
import { runLocal } from '../commands/run-local.ts';
import { readSlashLine } from '../commands/slash.ts';
import { findCommand } from '../commands/table.ts';
import { remark } from './rows.ts';

const OUTPUT_CHARS = 500_000;
/** The feed sends events in batches, so a reply overtakes the events that it reports on. */
const FEED_LAG_MS = 60;

export interface Request {
  line: string;
  command: Command;
  input: Record<string, unknown>;
}

export interface Setting {
  terminal: Terminal;
  client?: HubClient;
  show(text: Text): void;
  /** The operator's own text was held, as this inbox item. */
  held(item: string): void;
  /** The hub would not take the line. */
  refused(): void;
}

/** Throws a `Problem` for a line that can't be run as it is. */
export function readRequest(line: string): Request {
  const { command, input, help } = readSlashLine(line);
  return help ? { line, command: findCommand('help'), input: { command: command.name } } : { line, command, input };
}

function isFailure(exit?: number): boolean {
  return exit === EXIT.failure || exit === EXIT.usage;
}

/** One command's output, bounded, and shown under the line that asked for it. */
class Output {
  private pending: Text = [];
  private room = OUTPUT_CHARS;

  constructor(
    private readonly request: Request,
    private readonly show: Setting['show'],
  ) {}

  private get isFull(): boolean {
    return this.room <= 0;
  }

  print(text: Text): void {
    for (const span of text) {
      if (this.isFull) return;
      const kept = clip(spanText(span), this.room);
      this.pending.push(typeof span === 'string' ? kept : ([span[0], kept] satisfies Span));
      this.room -= kept.length;
      if (!this.isFull) continue;
      const rest = `The rest is too long to show here. In a shell, "peerdeck ${this.request.command.name}" prints it all.`;
      this.pending.push('\n', ...remark(rest, 'warn'));
    }
  }

  /** Notes say what went wrong or what to do next, so there is always room for them. */
  note(line: string, failed: boolean = false): void {
    this.pending.push(...remark(clip(line, 4000), failed ? 'bad' : undefined));
  }

  relay({ text = [], notes = [], exit }: Progress & Partial<Reply>): void {
    this.print(text);
    for (const line of notes) this.note(line, isFailure(exit));
    this.flush();
  }

  flush(): void {
    if (this.pending.length > 0) this.show([['bold', `❯ ${oneLine(this.request.line, 200)}\n`], ...this.pending]);
    this.pending = [];
  }
}

async function dispatch(
  { command, input }: Request,
  { terminal, client, held, refused }: Setting,
  output: Output,
): Promise<void> {
  if (command.runsIn === 'front-end') {
    const print = (text: Text): void => output.print(text);
    const note = (line: string): void => output.note(line);
    await runLocal(command, input, { ...terminal, surface: 'dashboard', print, note, write: (raw) => print([raw]) });
    return;
  }
  if (!client) throw new Problem('There is no hub to run this.');
  let begun = false;
  const reply = await client.call({ command: command.name, input }, 'dashboard', (progress) => {
    begun = true;
    output.relay(progress);
  });
  if (!command.readOnly) await sleep(FEED_LAG_MS);
  if (isFailure(reply.exit) && !begun && !reply.text) refused();
  output.relay(reply);
  if (reply.confirm) held(reply.confirm.item);
}

/** Runs a typed command. Whatever goes wrong is shown, and never thrown. */
export async function runRequest(request: Request, setting: Setting): Promise<void> {
  const output = new Output(request, setting.show);
  try {
    await dispatch(request, setting, output);
  } catch (error) {
    const doubt = error instanceof HubLost ? ' If it took the command, that shows here once it is back.' : '';
    output.note(messageOf(error) + doubt, true);
  }
  output.flush();
}
