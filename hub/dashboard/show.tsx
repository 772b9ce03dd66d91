import { wantsColor } from '../../shared/terminal-text.ts';
import type { Terminal } from '../commands/command.ts';
import { Bell } from './bell.ts';
import { Dashboard } from './dashboard.ts';
import { draw } from './ink.tsx';
import { layOut } from './layout.ts';
import type { DashboardOptions } from './options.ts';
import { Screen } from './screen.tsx';
import { Tty } from './tty.ts';

/** Events are drawn at most this often, which leaves time for keys and for a hub in the same process. */
const EVENT_FRAME_MS = 50;

/** Resolves when the operator quits or `options.stop` resolves, with the terminal as it was. */
export async function showDashboard(terminal: Terminal, options: DashboardOptions): Promise<void> {
  const color = wantsColor(process.stdout);
  let open = true;
  let due: NodeJS.Timeout | undefined;
  let exit: () => void = () => {};
  const quit = new Promise<void>((resolve) => {
    exit = resolve;
  });

  const render = (): void => {
    clearTimeout(due);
    due = undefined;
    if (!open) return;
    const frame = layOut(dashboard, tty.size);
    tty.show(draw(<Screen frame={frame} color={color} />, frame.size.width), frame.cursor);
  };
  const changed = (): void => {
    due ??= setTimeout(render, EVENT_FRAME_MS);
  };
  const repaint = (): void => {
    tty.forget();
    render();
  };
  const copy = (text: string): void => tty.copy(text);
  const dashboard: Dashboard = new Dashboard(terminal, options, { changed, repaint, copy, exit });
  const announce = (notice: string): void => dashboard.announce(notice);
  const tty: Tty = new Tty(process.stdin, process.stdout, {
    keys(keys) {
      for (const key of keys) dashboard.keyboard.press(key);
      if (keys.length > 0) render();
    },
    resized: repaint,
    gone: exit,
  });

  const bell = new Bell((bytes) => open && process.stdout.write(bytes), process.env);
  dashboard.hub.onFrame.add((frame) => bell.hear(frame));
  options.onNotice?.add(announce);
  try {
    render();
    await Promise.race([quit, options.stop, dashboard.hub.run()]);
  } finally {
    open = false;
    options.onNotice?.delete(announce);
    dashboard.hub.close();
    tty.restore();
  }
}
