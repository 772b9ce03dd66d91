import type { Text } from '../../../shared/text.ts';
import type { Dashboard } from '../dashboard.ts';
import { activeBindings } from '../input/bindings.ts';
import { fit, plain, type Row, remark, wrap } from '../rows.ts';
import type { Views } from '../views/views.ts';

const MESSAGE_ROWS = 3;

function tabStrip({ all, current }: Views, width: number): Row {
  const tabs = all.flatMap((view, index): Text => {
    const waiting = view.waiting?.() ?? 0;
    const label = `${index + 1} ${view.name}${waiting > 0 ? ` (${waiting})` : ''}`;
    return [view === current ? ['bold', `[${label}]`] : [waiting > 0 ? 'warn' : 'dim', ` ${label} `]];
  });
  return fit([['dim', '─ '], ...tabs, ' '], width, '─');
}

/** The tab strip above the command line, and under it the question or the hint of the moment. */
export function message({ quitWarning, confirming, prompt, views }: Dashboard, width: number): Row[] {
  const question = quitWarning
    ? `${quitWarning} Quit anyway?`
    : confirming && `Send ${confirming} anyway? y: yes, n: no, Esc: leave it in the inbox`;
  const text = question ? remark(question, 'warn') : (prompt.hint ?? []);
  return [tabStrip(views, width), ...wrap(text, width).slice(0, MESSAGE_ROWS)];
}

/** Where not all the keys fit, the last, which leads to the help, keeps its place. */
export function footer(dashboard: Dashboard, width: number): Row[] {
  const labels = activeBindings(dashboard).flatMap(({ label: [keys, meaning], helpOnly }): Text[] =>
    helpOnly ? [] : [[' ', ['bold', keys], ['dim', ` ${meaning} `]]],
  );
  while (labels.length > 1 && plain(labels.flat()).length > width) labels.splice(-2, 1);
  return [fit(labels.flat(), width)];
}
