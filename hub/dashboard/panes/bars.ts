import { oneLine, type Span } from '../../../shared/text.ts';
import type { Dashboard } from '../dashboard.ts';
import { fit, type Row, remark, wrap } from '../rows.ts';

const MESSAGE_ROWS = 3;
const GAP: Span = ['dim', ' · '];

function hubState({ hub }: Dashboard): Span {
  if (hub.lost) return ['bad', 'hub lost, reconnecting'];
  return hub.client ? ['good', 'hub connected'] : ['dim', 'connecting'];
}

export function header(dashboard: Dashboard, width: number): Row[] {
  const { inbox, lost } = dashboard.hub;
  const waiting: Span = inbox.length > 0 ? ['warn', `inbox: ${inbox.length} waiting`] : 'inbox: empty';
  const home: Span = ['dim', dashboard.terminal.home.root];
  const bar = fit([['bold', ' Peerdeck'], GAP, hubState(dashboard), GAP, waiting, GAP, home], width);
  if (!lost) return [bar];
  const reason = remark(`${oneLine(lost, 300)} "peerdeck hub" in a shell starts one.`, 'bad');
  return [bar, ...wrap(reason, width).slice(0, MESSAGE_ROWS)];
}
