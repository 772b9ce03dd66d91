import { homedir } from 'node:os';
import { oneLine, type Span, type Text } from '../../../shared/text.ts';
import type { Dashboard } from '../dashboard.ts';
import type { Spend } from '../hub-watch.ts';
import { cellsOf, fit, type Row, remark, widthOf, wrap } from '../rows.ts';

const MESSAGE_ROWS = 3;
const GAP: Span = ['dim', ' · '];

function hubState({ hub }: Dashboard): Span {
  if (hub.lost) return ['bad', 'hub lost, reconnecting'];
  return hub.client ? ['good', 'hub connected'] : ['dim', 'connecting'];
}

function spent({ cost, tokens, cap, pausedBy }: Spend): Text {
  const caps = [
    typeof cap.usd === 'number' ? ` of $${cap.usd.toFixed(2)}` : '',
    typeof cap.tokens === 'number'
      ? `, ${tokens.toLocaleString('en')} of ${cap.tokens.toLocaleString('en')} tokens`
      : '',
  ].join('');
  return pausedBy === 'cap' ? [['bad', `at the cap: ${cost}${caps}`]] : [`today ${cost}`, ['dim', caps]];
}

export function header(dashboard: Dashboard, width: number): Row[] {
  const { inbox, lost, spend, paused } = dashboard.hub;
  const waiting: Span = inbox.length > 0 ? ['warn', `inbox: ${inbox.length} waiting`] : 'inbox: empty';
  const { root } = dashboard.terminal.home;
  const parts: Text[] = [
    [hubState(dashboard)],
    paused ? [['warn', '‖ paused']] : [],
    [waiting],
    spend ? spent(spend) : [],
  ];
  const state: Text = [['bold', ' Peerdeck'], ...parts.flatMap((part) => (part.length > 0 ? [GAP, ...part] : []))];
  const home = root.startsWith(`${homedir()}/`) ? `~${root.slice(homedir().length)}` : root;
  const room = width - widthOf(cellsOf(state));
  const bar = fit([...state, ['dim', home.length + 2 <= room ? home.padStart(room) : '']], width);
  if (!lost) return [bar];
  const reason = remark(`${oneLine(lost, 300)} "peerdeck hub" in a shell starts one.`, 'bad');
  return [bar, ...wrap(reason, width).slice(0, MESSAGE_ROWS)];
}
