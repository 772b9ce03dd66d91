import stringWidth from 'string-width';
import { oneLine, type Text } from '../../../shared/text.ts';
import { STATUS_STYLES, workload } from '../../commands/roster.ts';
import type { HubWatch, Seat } from '../hub-watch.ts';
import { fit, type Row, type Size, remark, wrap } from '../rows.ts';
import { title } from './pane.ts';

const STATUS_WIDTH = 8;
const TAG_WIDTH = 11;

/** Who keeps a row when there are too few for all. */
function urgency({ status, stalled, running, queued }: Seat): number {
  const reasons = [stalled > 0, status === 'orphan', running > 0, queued > 0, status !== 'dormant', true];
  return reasons.indexOf(true);
}

function seatRow(seat: Seat, aliasWidth: number, width: number, current: boolean): Row {
  const { alias, status, tag, stalled } = seat;
  const work = workload(seat);
  return fit(
    [
      ' ',
      ...fit([['name', oneLine(alias, 100)]], aliasWidth),
      '  ',
      [current ? STATUS_STYLES[status] : 'dim', status.padEnd(STATUS_WIDTH)],
      ` ${tag.padEnd(TAG_WIDTH)} `,
      work ? [stalled > 0 ? 'warn' : 'bold', work] : ['dim', status === 'active' ? 'idle' : ''],
    ],
    width,
  );
}

export function teamPane({ team, lost }: Pick<HubWatch, 'team' | 'lost'>, { width, height }: Size): Row[] {
  if (!team) return [title('Team', [], width)];
  const active = team.filter((seat) => seat.status === 'active').length;
  const detail: Text = lost ? [['warn', 'as last seen']] : [['dim', `${active} of ${team.length} active`]];
  if (team.length === 0)
    return [title('Team', [], width), ...wrap(remark('Nobody yet. Add an agent: /add ALIAS --exec CMD'), width)];

  const fits = team.length < height;
  const shown = fits ? team : team.toSorted((a, b) => urgency(a) - urgency(b)).slice(0, Math.max(0, height - 2));
  const aliasWidth = Math.min(Math.floor(width / 3), Math.max(0, ...shown.map((seat) => stringWidth(seat.alias))));
  const rows = [title('Team', detail, width), ...shown.map((seat) => seatRow(seat, aliasWidth, width, !lost))];
  return fits ? rows : [...rows, fit([['dim', ` and ${team.length - shown.length} more: /peer-status`]], width)];
}
