import { spawn } from '@lydell/node-pty';
import xterm from '@xterm/headless';

/** A program on a real pseudo-terminal, and the terminal that it draws on. */
export function emulate([program, ...args], { cols, rows, cwd, env }) {
  const terminal = new xterm.Terminal({ cols, rows, allowProposedApi: true });
  const pty = spawn(program, args, { name: 'xterm-256color', cols, rows, cwd, env });
  pty.onData((data) => terminal.write(data));
  return { terminal, pty, exited: new Promise((resolve) => pty.onExit(resolve)) };
}

export function linesOn({ buffer: { active }, rows }) {
  return Array.from({ length: rows }, (_, y) =>
    active
      .getLine(active.baseY + y)
      .translateToString(true)
      .trimEnd(),
  );
}

/** Resolves as soon as the screen matches. */
export function whenShown(terminal, pattern) {
  return new Promise((resolve, reject) => {
    const look = () => {
      if (!pattern.test(linesOn(terminal).join('\n'))) return;
      listener.dispose();
      clearTimeout(timer);
      resolve();
    };
    const listener = terminal.onWriteParsed(look);
    const timer = setTimeout(() => reject(new Error(`No ${pattern} in:\n${linesOn(terminal).join('\n')}`)), 30_000);
    look();
  });
}
