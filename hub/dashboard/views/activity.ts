import { aliasKey, suggestion } from '../../../shared/alias.ts';
import type { Text } from '../../../shared/text.ts';
import type { Entry } from '../activity/scrollback.ts';
import { Search } from '../activity/search.ts';
import { TaskCard } from '../activity/task-card.ts';
import type { Viewport } from '../activity/viewport.ts';
import type { Dashboard } from '../dashboard.ts';
import type { Binding } from '../input/bindings.ts';
import { title } from '../panes/pane.ts';
import { type Row, remark, type Size, wrap } from '../rows.ts';
import type { View } from './view.ts';

function concerns(alias: string): (entry: Entry) => boolean {
  const search = Search.forName(alias);
  return (entry) =>
    entry instanceof TaskCard
      ? [entry.task.alias, entry.task.from].includes(alias)
      : (entry.mentions?.(search) ?? false);
}

export class ActivityView implements View {
  readonly name = 'Activity';
  readonly takesTyping = true;
  readonly isDocument = true;
  readonly reader: Viewport;
  readonly bindings: Binding[] = [
    {
      keys: ['escape'],
      label: ['Esc', 'all peers'],
      when: () => this.peer !== undefined && !this.reader.isScrolled && !this.reader.search,
      run: () => this.filter(''),
    },
  ];
  private peer?: string;

  constructor(private readonly dashboard: Dashboard) {
    this.reader = dashboard.activity;
  }

  /** Shows one peer's activity, or with no alias everyone's. */
  filter(typed: string): void {
    const { hub, activity, views } = this.dashboard;
    const aliases = (hub.team ?? []).map((seat) => seat.alias);
    const peer = aliases.find((alias) => aliasKey(alias) === aliasKey(typed));
    if (typed && !peer)
      return this.dashboard.tell(`No peer is called "${typed}".${suggestion(typed, aliases)}`, 'warn');
    this.peer = peer;
    activity.filter(peer ? concerns(peer) : undefined);
    views.show(this.name);
  }

  rows({ width, height }: Size): Row[] {
    const { reader, peer } = this;
    const rows = reader.view({ width, height: height - 1 });
    const states = [
      peer && `only ${peer}`,
      reader.search && `find: ${reader.search.text}`,
      reader.isScrolled && reader.hasBelow && '↓ more below',
    ].filter(Boolean);
    const detail: Text = states.length > 0 ? [['warn', states.join(' · ')]] : [];
    const empty = wrap(remark(`Nothing yet. Give a task: @${peer ?? 'ALIAS'} TASK`, 'dim'), width);
    return [title(this.name, detail, width), ...(rows.length > 0 ? rows : empty)];
  }
}
