import { createInterface, type Interface } from 'node:readline';
import { describeRuntime } from '../shared/definition.ts';
import type { Home } from '../shared/home.ts';
import type { ResultFrame, TaskFrame, Welcome } from '../shared/protocol.ts';
import { show } from '../shared/terminal-text.ts';
import { clockTime, count, oneLine, QUOTE_BAR, quote, type Text } from '../shared/text.ts';
import type { PeerLog } from './peer.ts';

const OUTCOME_STYLES = { done: 'good', failed: 'bad', cancelled: 'warn', interrupted: 'warn' } as const;

/** A peer's live log. Output is streamed only to a terminal: a file would grow with all that an agent ever printed. */
export class ConsoleLog implements PeerLog {
  private midLine = false;
  private lastWait?: string;
  private typed?: Interface;

  constructor(
    private readonly home: Home,
    private readonly alias: string,
  ) {}

  waiting(reason = `No hub is running for ${this.home.root}.`): void {
    if (reason !== this.lastWait) this.line([['warn', `${reason} Waiting for the hub.`]]);
    this.lastWait = reason;
  }

  welcomed({ status, definition, terms }: Welcome, say: (text: string) => void): void {
    this.lastWait = undefined;
    if (definition) {
      const { alias, cwd, runtime } = definition;
      this.line([['name', alias], ['good', ' is active'], ` (${oneLine(describeRuntime(definition), 200)}) in ${cwd}`]);
      if (runtime.kind === 'anthropic' && !process.env.ANTHROPIC_API_KEY) {
        this.line([
          ['warn', 'ANTHROPIC_API_KEY is not set here, so its tasks will fail. Set it and start this peer again.'],
        ]);
      }
    } else {
      const why = status === 'orphan' ? 'the registry does not back its token' : 'it is not registered';
      this.line([['name', this.alias], ['warn', ` joined as ${status}`], `: ${why}, so it gets no work.`]);
      this.line([`To have it adopted, the operator runs: peerdeck adopt ${this.alias} [--exec CMD]`]);
      this.line(["A line typed here goes to the operator's inbox, marked untrusted."]);
    }
    if (terms.declaration) this.line([['dim', terms.declaration]]);
    // An agent's own terminal is left unread: a background job that reads it is suspended.
    if (definition) this.typed?.close();
    this.typed = definition
      ? undefined
      : (this.typed ?? createInterface(process.stdin).on('line', (line) => line.trim() && say(line)));
  }

  told(notice: string): void {
    this.line([['warn', oneLine(notice, 1000)]]);
  }

  received({ id, from, text }: TaskFrame): void {
    this.line([['bold', `task ${id}`], ` from ${from}: ${oneLine(text, 200)}`]);
  }

  streamed(text: string): void {
    if (!process.stderr.isTTY) return;
    const barred = text.replace(/\n(?!$)/g, `\n${QUOTE_BAR}`);
    this.write([this.midLine ? barred : QUOTE_BAR + barred]);
    this.midLine = !text.endsWith('\n');
  }

  ended({ id, outcome, result = '', bytes, error }: ResultFrame): void {
    const size = bytes === undefined ? Buffer.byteLength(result) : Buffer.byteLength(bytes, 'base64');
    this.line([
      ['bold', `task ${id} `],
      [OUTCOME_STYLES[outcome], outcome],
      outcome === 'done' ? ` (${count(size, 'byte')})` : '',
    ]);
    if (error) this.write(quote(error));
  }

  private line(text: Text): void {
    this.write([this.midLine ? '\n' : '', ['dim', `${clockTime(new Date())} `], ...text, '\n']);
    this.midLine = false;
  }

  private write(text: Text): void {
    show(process.stderr, text);
  }
}
