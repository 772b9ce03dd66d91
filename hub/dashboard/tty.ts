import { type Key, KeyReader } from './input/keys.ts';
import type { Point, Size } from './rows.ts';

// The alternate screen, bracketed paste, and no wrapping: a row that the terminal finds wider than we do is cut.
const ENTER = '\x1b[?1049h\x1b[?2004h\x1b[?7l';
const LEAVE = '\x1b[0m\x1b[?7h\x1b[?2004l\x1b[?1049l\x1b[?25h';
// A synchronized update, with the cursor hidden while it moves.
const BEGIN_FRAME = '\x1b[?2026h\x1b[?25l';
const END_FRAME = '\x1b[?25h\x1b[?2026l';
const ERASE_ROW = '\x1b[2K';
const ESCAPE_MS = 50;

interface Listener {
  keys(keys: Key[]): void;
  resized(): void;
  gone(): void;
}

function moveTo({ x, y }: Point): string {
  return `\x1b[${y + 1};${x + 1}H`;
}

/** The terminal, taken over until `restore` or the end of the process. */
export class Tty {
  private shown: string[] = [];
  private cursor = '';
  private readonly undo: (() => void)[] = [];

  constructor(
    input: NodeJS.ReadStream,
    private readonly output: NodeJS.WriteStream,
    listener: Listener,
  ) {
    const reader = new KeyReader();
    const pause = setTimeout(() => listener.keys(reader.settle()), ESCAPE_MS);
    // This one stays: a terminal that has hung up fails even the calls that restore it.
    input.on('error', () => listener.gone());
    this.listen(input, 'end', () => listener.gone());
    this.listen(input, 'data', (chunk) => {
      listener.keys(reader.read(chunk));
      pause.refresh();
    });
    this.listen(output, 'resize', () => listener.resized());
    // The monitor runs before Node prints the error, which would otherwise vanish with the alternate screen.
    for (const ending of ['uncaughtExceptionMonitor', 'exit']) this.listen(process, ending, () => this.restore());
    this.listen(process, 'SIGQUIT', () => listener.gone());
    input.setEncoding('utf8').setRawMode(true).resume();
    output.write(ENTER);
    this.undo.push(() => {
      clearTimeout(pause);
      output.write(LEAVE);
      input.setRawMode(false).pause();
    });
  }

  get size(): Size {
    return { width: this.output.columns || 80, height: this.output.rows || 24 };
  }

  /** Writes the rows that differ from those on screen. */
  show(rows: string[], point: Point): void {
    let changes = '';
    const next = Array.from({ length: this.size.height }, (_, y) => rows[y] ?? '');
    for (const [y, row] of next.entries()) if (row !== this.shown[y]) changes += moveTo({ x: 0, y }) + ERASE_ROW + row;
    const cursor = moveTo(point);
    if (changes || cursor !== this.cursor) this.output.write(BEGIN_FRAME + changes + cursor + END_FRAME);
    this.shown = next;
    this.cursor = cursor;
  }

  /** Asks the terminal to put text on the clipboard (OSC 52). It gives no sign of whether it did. */
  copy(text: string): void {
    this.output.write(`\x1b]52;c;${Buffer.from(text).toString('base64')}\x07`);
  }

  /** Makes the next `show` write every row. */
  forget(): void {
    this.shown = [];
  }

  restore(): void {
    for (const step of this.undo.splice(0)) step();
  }

  private listen(source: NodeJS.EventEmitter, event: string, handler: (chunk: string) => void): void {
    source.on(event, handler);
    this.undo.push(() => source.off(event, handler));
  }
}
