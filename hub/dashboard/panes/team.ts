import { oneLine, type Span, type Text } from '../../../shared/text.ts';
import { STATUS_STYLES } from '../../commands/roster.ts';
import type { HubWatch, Seat } from '../hub-watch.ts';
import { cellsOf, fit, type Row, remark, type Size, widthOf, wrap } from '../rows.ts';
import { type Condition, conditionOf, timeOf, urgency } from './condition.ts';
import { title } from './pane.ts';

/** Below this, what a peer does goes on rows of its own. */
const ONE_ROW_FROM = 72;

type Watched = Pick<HubWatch, 'team' | 'lost' | 'spend' | 'paused'>;

interface Member {
  seat: Seat;
  condition: Condition;
}

type Columns = Record<'alias' | 'status' | 'tag' | 'state' | 'task' | 'queue' | 'runtime' | 'cost', Span>;

function columnsOf({ seat, condition }: Member, { lost, spend }: Watched): Columns {
  const { alias, status, tag, doing, queued, interrupted, runtime } = seat;
  const time = timeOf(seat, condition, lost ? undefined : Date.now());
  const task = doing?.text ?? (interrupted > 0 ? `${interrupted} to /retry` : '');
  return {
    alias: ['name', oneLine(alias, 100)],
    status: [lost ? 'dim' : STATUS_STYLES[status], status],
    tag: [tag === '[managed]' ? 'dim' : 'warn', tag],
    state: [lost ? 'dim' : condition.style, `${condition.glyph} ${condition.word} ${time}`.trimEnd()],
    task,
    queue: ['bold', queued > 0 ? `${queued} queued` : ''],
    runtime: ['dim', runtime ?? ''],
    cost: spend?.agents.find((agent) => agent.alias === alias)?.cost ?? '',
  };
}

function widthOfSpan(span: Span): number {
  return widthOf(cellsOf([span]));
}

/** Gives the named columns of a row, each as wide as its widest cell. One that is empty in every row takes no room. */
function aligner(all: Columns[], names: (keyof Columns)[], most: number): (columns: Columns) => Row {
  const widths = names.map((name) => Math.min(most, Math.max(0, ...all.map((each) => widthOfSpan(each[name])))));
  return (columns) => names.flatMap((name, at) => (widths[at] ? [' ', ...fit([columns[name]], widths[at])] : []));
}

function memberRows(all: Columns[], { width, height }: Size): Row[] {
  const left = aligner(all, ['alias', 'status', 'tag', 'state'], Math.max(17, Math.floor(width / 4)));
  if (width >= ONE_ROW_FROM) {
    const right = aligner(all, ['runtime', 'cost'], width / 4);
    return all.map((columns) => {
      const end = [...(widthOfSpan(columns.queue) > 0 ? [' ', columns.queue] : []), ...right(columns)];
      return fit(
        [
          ...fit([...left(columns), ['dim', columns.task ? ' › ' : ''], columns.task], width - widthOf(cellsOf(end))),
          ...end,
        ],
        width,
      );
    });
  }
  const detailed = all.flatMap((columns): Text[] => {
    const facts = [columns.runtime, columns.cost, columns.queue].filter((span) => widthOfSpan(span) > 0);
    return [
      left(columns),
      ...(facts.length > 0 ? [facts.flatMap((span, at): Text => [['dim', at > 0 ? ' · ' : '   '], span])] : []),
      ...(columns.task ? [[['dim', '   › '], columns.task] satisfies Text] : []),
    ];
  });
  return (detailed.length <= height ? detailed : all.map(left)).map((text) => fit(text, width));
}

/** The count of each condition that matters, which covers the peers that have no row. */
function tally(members: Member[]): Text {
  const counts = new Map<Condition, number>();
  for (const { condition } of members)
    if (condition.style !== 'dim') counts.set(condition, (counts.get(condition) ?? 0) + 1);
  return [...counts].flatMap(([{ glyph, word, style }, n]): Text => [' ', [style, ` ${glyph} ${n} ${word}`]]);
}

export function teamPane(hub: Watched, { width, height }: Size): Row[] {
  const { team, lost, paused } = hub;
  if (!team) return [title('Team', [], width)];
  if (team.length === 0)
    return [title('Team', [], width), ...wrap(remark('Nobody yet. Add an agent: /add ALIAS --exec CMD'), width)];

  const members = team.map((seat) => ({ seat, condition: conditionOf(seat, paused) }));
  const urgentFirst = members.toSorted((a, b) => urgency(a.condition) - urgency(b.condition));
  const fits = team.length < height;
  const shown = fits ? members : urgentFirst.slice(0, Math.max(0, height - 2));
  const active = team.filter((seat) => seat.status === 'active').length;
  const detail: Text = lost
    ? [['warn', 'as last seen']]
    : [['dim', `${active} of ${team.length} active`], ...(fits ? [] : tally(urgentFirst))];
  const all = shown.map((member) => columnsOf(member, hub));
  const rows = [title('Team', detail, width), ...memberRows(all, { width, height: fits ? height - 1 : shown.length })];
  return fits ? rows : [...rows, fit([['dim', ` and ${team.length - shown.length} more: /peer-status`]], width)];
}
