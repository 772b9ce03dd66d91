import { aliasKey } from '../../../shared/alias.ts';
import { messageOf } from '../../../shared/problem.ts';
import type { Dashboard } from '../dashboard.ts';
import { Pager } from '../pager/pager.ts';
import type { Page } from '../pager/pages.ts';
import { ActivityView } from './activity.ts';
import { AgentsView } from './agents.ts';
import { AuditView } from './audit.ts';
import { InboxView } from './inbox.ts';
import { TasksView } from './tasks.ts';
import type { View } from './view.ts';

/** The views after Activity. A line here gives a view its tab, its digit, `/view NAME` and its part of the help. */
const VIEWS: (new (dashboard: Dashboard) => View)[] = [InboxView, TasksView, AgentsView, AuditView];

/** Which view is on screen, and the pager that may cover it. */
export class Views {
  readonly activity: ActivityView;
  readonly all: View[];
  current: View;
  pager?: Pager;
  /** Counts changes of view, so that a page that was slow to load does not cover a later choice. */
  private moves = 0;

  constructor(private readonly dashboard: Dashboard) {
    this.activity = new ActivityView(dashboard);
    this.all = [this.activity, ...VIEWS.map((Kind) => new Kind(dashboard))];
    this.current = this.activity;
  }

  get shown(): View {
    return this.pager ?? this.current;
  }

  /** By its digit, or by the start of its name. */
  show(typed: string): void {
    const key = aliasKey(typed);
    const view = this.all.find(({ name }, index) => key && (aliasKey(name).startsWith(key) || `${index + 1}` === key));
    if (view) this.move(view);
    else this.dashboard.tell(`The views are ${this.all.map(({ name }) => aliasKey(name)).join(', ')}.`, 'warn');
  }

  cycle(): void {
    this.move(this.all[this.all.indexOf(this.current) + 1] ?? this.activity);
  }

  back(): void {
    this.move(this.pager ? this.current : this.activity);
  }

  open(page: Page | Promise<Page>, failed?: () => void): void {
    if (!(page instanceof Promise)) return this.move(this.current, new Pager(this.dashboard, page));
    const moves = ++this.moves;
    page.then(
      (loaded) => moves === this.moves && this.open(loaded),
      (error: unknown) => {
        failed?.();
        this.dashboard.tell(messageOf(error), 'bad');
      },
    );
  }

  private move(view: View, pager?: Pager): void {
    this.shown.hide?.();
    this.moves++;
    this.current = view;
    this.pager = pager;
    this.dashboard.host.changed();
  }
}
