import type { Text } from '../../../shared/text.ts';
import type { Dashboard } from '../dashboard.ts';
import { activeBindings } from '../input/bindings.ts';
import { fit, type Row, remark, wrap } from '../rows.ts';

const MESSAGE_ROWS = 3;

/** The rule above the command line, and under it the question or the hint of the moment. */
export function message({ quitWarning, confirming, prompt }: Dashboard, width: number): Row[] {
  const question = quitWarning
    ? `${quitWarning} Quit anyway?`
    : confirming && `Send ${confirming} anyway? y: yes, n: no, Esc: leave it in the inbox`;
  const text = question ? remark(question, 'warn') : (prompt.hint ?? []);
  return [fit([], width, '─'), ...wrap(text, width).slice(0, MESSAGE_ROWS)];
}

export function footer(dashboard: Dashboard, width: number): Row[] {
  const labels = activeBindings(dashboard).flatMap(
    ({ footer: label }): Text => (label ? [' ', ['bold', label[0]], ['dim', ` ${label[1]} `]] : []),
  );
  return [fit(labels, width)];
}
