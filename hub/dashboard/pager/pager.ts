import { oneLine } from '../../../shared/text.ts';
import { Viewport } from '../activity/viewport.ts';
import type { Dashboard } from '../dashboard.ts';
import type { Binding } from '../input/bindings.ts';
import { title } from '../panes/pane.ts';
import type { Row, Size } from '../rows.ts';
import { readingState } from '../views/reading.ts';
import type { View } from '../views/view.ts';
import { copy, save } from './export.ts';
import { columnsFor, pageEntries } from './page-entries.ts';
import type { Page } from './pages.ts';

const NOTHING = 'There is no answer to take. A flagged one is handed out only after it is approved.';

const hasExact = ({ views }: Dashboard): boolean => views.pager?.page.exact !== undefined;

export const PAGER_KEYS: Binding[] = [
  { keys: ['c'], label: ['c', 'copy'], when: hasExact, run: ({ views }) => views.pager?.copy() },
  {
    keys: ['s'],
    label: ['s', 'save'],
    when: hasExact,
    run: (dashboard) =>
      dashboard.offer(`/save ${dashboard.views.pager?.page.exact?.file}`, 'Enter saves it under this name.'),
  },
  {
    keys: ['r'],
    label: ['r', 'raw'],
    when: ({ views }) => views.pager?.page.sections.some(({ answer }) => answer) ?? false,
    run: ({ views }) => views.pager?.toggleRaw(),
  },
  { keys: ['q'], label: ['q', 'close'], helpOnly: true, run: ({ views }) => views.back() },
];

/** One long text, over whichever view opened it. */
export class Pager implements View {
  readonly name = 'Pager';
  readonly isDocument = true;
  readonly reader: Viewport = new Viewport();
  readonly bindings: Binding[] = PAGER_KEYS;
  private raw = false;
  private columns?: number;

  constructor(
    private readonly dashboard: Dashboard,
    readonly page: Page,
  ) {}

  toggleRaw(): void {
    this.raw = !this.raw;
    this.columns = undefined;
  }

  copy(): void {
    if (this.page.exact) copy(this.dashboard, this.page.exact.content.toString());
  }

  save(file: string): void {
    if (this.page.exact) save(this.dashboard, file, this.page.exact.content);
    else this.dashboard.tell(NOTHING, 'warn');
  }

  rows({ width, height }: Size): Row[] {
    const { page, reader, raw } = this;
    const columns = columnsFor(page.sections, width);
    if (columns !== this.columns) reader.replace(pageEntries(page.sections, columns, raw));
    this.columns = columns;
    const rows = reader.view({ width, height: height - 1 });
    return [
      title(oneLine(page.title, 50), [['dim', raw ? '· pager, raw' : '· pager'], ...readingState(reader)], width),
      ...rows,
    ];
  }
}
