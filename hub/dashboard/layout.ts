import type { Text } from '../../shared/text.ts';
import type { Dashboard } from './dashboard.ts';
import { header } from './panes/bars.ts';
import { commandLine } from './panes/command-line.ts';
import { footer, message } from './panes/footer.ts';
import { inboxPane } from './panes/inbox.ts';
import { title } from './panes/pane.ts';
import { teamPane } from './panes/team.ts';
import { type Point, type Row, type Size, wrap } from './rows.ts';

const SMALLEST: Size = { width: 40, height: 16 };
const SIDEBAR_FROM = 140;
const SIDEBAR_WIDTH = 52;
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

function activityPane({ activity }: Dashboard, { width, height }: Size): Row[] {
  const rows = activity.view({ width, height: height - 1 });
  const detail: Text = activity.isScrolled ? [['warn', '↓ more below: PgDn, or Esc for the latest']] : [];
  return [title('Activity', detail, width), ...rows];
}

export function layOut(dashboard: Dashboard, size: Size): Frame {
  const { width, height } = size;
  if (width < SMALLEST.width || height < SMALLEST.height) {
    const main = wrap(['The window is too small. Enlarge it, or quit with Ctrl-C.'], Math.max(10, width));
    return { size, top: [], main, bottom: [], cursor: { x: 0, y: height - 1 } };
  }
  const { hub, prompt } = dashboard;
  const quarter = { width, height: Math.floor(height / 4) };
  const typed = commandLine(prompt.line, { width, height: COMMAND_ROWS });
  const keys = footer(dashboard, width);
  const bottom = [...inboxPane(hub.inbox, quarter), ...message(dashboard, width), ...typed.rows, ...keys];
  const cursor = { x: typed.cursor.x, y: height - keys.length - typed.rows.length + typed.cursor.y };

  const wide = width >= SIDEBAR_FROM;
  const above = [...header(dashboard, width), ...(wide ? [] : teamPane(hub, quarter))];
  const top = above.slice(0, Math.max(0, height - bottom.length - 2));
  const room = height - top.length - bottom.length;
  if (!wide) return { size, top, main: activityPane(dashboard, { width, height: room }), bottom, cursor };
  const side = { width: SIDEBAR_WIDTH, rows: teamPane(hub, { width: SIDEBAR_WIDTH - 2, height: room }) };
  const main = activityPane(dashboard, { width: width - SIDEBAR_WIDTH, height: room });
  return { size, top, side, main, bottom, cursor };
}
