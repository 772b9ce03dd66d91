import type { Dashboard } from './dashboard.ts';
import { header } from './panes/bars.ts';
import { commandLine } from './panes/command-line.ts';
import { footer, message } from './panes/footer.ts';
import { inboxPane } from './panes/inbox.ts';
import { teamPane } from './panes/team.ts';
import { type Point, type Row, type Size, wrap } from './rows.ts';

const SMALLEST: Size = { width: 40, height: 16 };
const SIDEBAR_FROM = 140;
const SIDEBAR_WIDTH = 52;
const FOOTER_ROWS = 1;
const COMMAND_ROWS = 3;

/** One screenful. Every row already fits its place. */
export interface Frame {
  size: Size;
  top: Row[];
  /** Left of `main`, on a wide screen. */
  side?: { width: number; rows: Row[] };
  main: Row[];
  bottom: Row[];
  cursor: Point;
}

export function layOut(dashboard: Dashboard, size: Size): Frame {
  const { width, height } = size;
  if (width < SMALLEST.width || height < SMALLEST.height) {
    dashboard.views.shown.hide?.();
    const main = wrap(['The window is too small. Enlarge it, or quit with Ctrl-C.'], Math.max(10, width));
    return { size, top: [], main, bottom: [], cursor: { x: 0, y: height - 1 } };
  }
  const { hub, prompt } = dashboard;
  const view = dashboard.views.shown;
  const quarter = { width, height: Math.floor(height / 4) };
  const typed = commandLine(prompt.line, { width, height: COMMAND_ROWS });
  const input = [
    ...(view.takesTyping ? inboxPane(hub.inbox, quarter) : []),
    ...message(dashboard, width),
    ...typed.rows,
  ];
  const cursor = { x: typed.cursor.x, y: height - FOOTER_ROWS - typed.rows.length + typed.cursor.y };

  const wide = width >= SIDEBAR_FROM && !dashboard.views.pager;
  const above = [...header(dashboard, width), ...(wide || !view.takesTyping ? [] : teamPane(hub, quarter))];
  const top = above.slice(0, Math.max(0, height - input.length - FOOTER_ROWS - 2));
  const room = height - top.length - input.length - FOOTER_ROWS;
  const side = wide
    ? { width: SIDEBAR_WIDTH, rows: teamPane(hub, { width: SIDEBAR_WIDTH - 2, height: room }) }
    : undefined;
  const main = view.rows({ width: width - (side?.width ?? 0), height: room });
  // The footer comes last, because which keys work depends on what the view has just shown.
  return { size, top, side, main, bottom: [...input, ...footer(dashboard, width)], cursor };
}
