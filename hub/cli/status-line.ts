import { disarm, oneLine } from '../../shared/text.ts';

/** A quick answer shows no progress at all. */
const EVERY_MS = { terminal: 1000, log: 30_000 };
const ERASE = '\r\x1b[K';

/** Says on stderr what a long wait is for: on a terminal in one line that is rewritten, and in a log now and then. */
export class StatusLine {
  private readonly began = performance.now();
  private readonly rewrites = process.stderr.isTTY && process.env.TERM !== 'dumb';
  /** The state of each task that is waited for, by its agent. */
  private readonly states = new Map<string, string>();
  private timer?: NodeJS.Timeout;
  private isShown = false;

  update(subject: string, state: string | undefined): void {
    if (state) this.states.set(subject, state);
    else this.states.delete(subject);
    this.timer ??= setInterval(() => this.draw(), EVERY_MS[this.rewrites ? 'terminal' : 'log']).unref();
  }

  /** Call before anything else is printed. */
  erase(): void {
    if (this.isShown) process.stderr.write(ERASE);
    this.isShown = false;
  }

  end(): void {
    clearInterval(this.timer);
    this.erase();
  }

  private draw(): void {
    if (this.states.size === 0) return;
    const seconds = Math.round((performance.now() - this.began) / 1000);
    const clock = `${Math.floor(seconds / 60)}:${`${seconds % 60}`.padStart(2, '0')}`;
    const line = disarm(oneLine(`${clock} ${Array.from(this.states, (entry) => entry.join(' ')).join(', ')}`, 300));
    // With wrapping off, a line too long for the window is cut, and so can be erased.
    process.stderr.write(this.rewrites ? `${ERASE}\x1b[?7l${line}\x1b[?7h` : `${line}\n`);
    this.isShown = this.rewrites;
  }
}
