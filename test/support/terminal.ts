import { expect, onTestFinished } from 'vitest';
import { CLI } from './deck.ts';
import { emulate, linesOn } from './emulator.mjs';

export const KEY = {
  enter: '\r',
  tab: '\t',
  shiftTab: '\x1b[Z',
  escape: '\x1b',
  backspace: '\x7f',
  up: '\x1b[A',
  down: '\x1b[B',
  left: '\x1b[D',
  home: '\x1b[H',
  pageUp: '\x1b[5~',
  pageDown: '\x1b[6~',
  ctrlC: '\x03',
  ctrlD: '\x04',
  ctrlF: '\x06',
  ctrlP: '\x10',
};

/** The built program on a real pseudo-terminal, and the screen that a person would see. It ends with the test. */
export class Screen {
  terminal;
  pty;
  exited;
  /** Every byte that the program has written. */
  raw = '';
  private ended = false;

  constructor(deck, args, { cols = 80, rows = 24, env = {}, program = [process.execPath, CLI] } = {}) {
    const emulated = emulate([...program, ...args], { cols, rows, cwd: deck.cwd, env: { ...deck.env, ...env } });
    ({ terminal: this.terminal, pty: this.pty } = emulated);
    this.pty.onData((data) => (this.raw += data));
    this.exited = emulated.exited.then(({ exitCode }) => {
      this.ended = true;
      return exitCode;
    });
    onTestFinished(async () => {
      await this.kill('SIGTERM');
    });
  }

  /** Starts a dashboard, and waits until it has heard from the hub. */
  static async open(deck, args = ['hub'], options = {}) {
    const screen = new Screen(deck, args, options);
    await screen.shows(/hub connected[^]*(\d active|Nobody yet)/);
    return screen;
  }

  get buffer() {
    return this.terminal.buffer.active;
  }

  get lines() {
    return linesOn(this.terminal);
  }

  get text() {
    return this.lines.join('\n');
  }

  /** The row that the cursor is on, and the cursor's column. */
  get cursor() {
    return { line: this.lines[this.buffer.cursorY], x: this.buffer.cursorX };
  }

  /** The characters in reverse video. */
  get highlighted() {
    const cells = this.lines.flatMap((_, y) =>
      Array.from({ length: this.terminal.cols }, (_, x) => this.buffer.getLine(y).getCell(x)),
    );
    return cells.map((cell) => (cell.isInverse() ? cell.getChars() : '')).join('');
  }

  shows(pattern) {
    return expect.poll(() => this.text).toMatch(pattern);
  }

  hides(pattern) {
    return expect.poll(() => this.text).not.toMatch(pattern);
  }

  /** All of it arrives in one chunk. */
  type(...keys) {
    this.pty.write(keys.join(''));
  }

  /** Presses a key now and then, as a person does who is told that it came too early, until `pattern` shows. */
  pressUntil(key, pattern) {
    const attempt = () => {
      const { text } = this;
      if (!text.match(pattern)) this.type(key);
      return text;
    };
    return expect.poll(attempt, { interval: 700 }).toMatch(pattern);
  }

  run(line) {
    this.type(line, KEY.enter);
  }

  paste(text) {
    this.type('\x1b[200~', text, '\x1b[201~');
  }

  resize(cols, rows) {
    this.terminal.resize(cols, rows);
    this.pty.resize(cols, rows);
  }

  kill(signal) {
    if (!this.ended) this.pty.kill(signal);
    return this.exited;
  }
}
