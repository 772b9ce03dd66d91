import type { Text } from '../../../shared/text.ts';
import { Search } from '../activity/search.ts';
import type { Viewport } from '../activity/viewport.ts';
import type { Dashboard } from '../dashboard.ts';
import type { Binding } from '../input/bindings.ts';

const isReading = ({ prompt, views }: Dashboard): boolean => prompt.isEmpty && views.shown.isDocument === true;
const hasFocus = (dashboard: Dashboard): boolean => isReading(dashboard) && !dashboard.views.shown.takesTyping;
const isSearching = (dashboard: Dashboard): boolean =>
  isReading(dashboard) && dashboard.views.shown.reader.search !== undefined;
const overflows = ({ views: { shown } }: Dashboard): boolean => shown.reader.hasAbove || shown.reader.hasBelow;

/** Tries each direction in turn. */
async function seek(dashboard: Dashboard, directions: (1 | -1)[], otherwise: string): Promise<void> {
  const { reader } = dashboard.views.shown;
  for (const direction of directions) if (await reader.seek(direction)) return dashboard.host.changed();
  dashboard.tell(otherwise, 'warn');
}

export function find(dashboard: Dashboard, text: string): void {
  const { reader, isDocument } = dashboard.views.shown;
  if (!isDocument) return dashboard.tell('Search works in Activity, Audit and the pager.', 'warn');
  reader.startSearch(text ? new Search(text) : undefined);
  if (text) void seek(dashboard, reader.isLog ? [-1, 1] : [1, -1], `"${text}" was not found.`);
}

/** For a view's title: what is searched for, and how far down the reader is. */
export function readingState({ search, hasAbove, hasBelow, progress }: Viewport): Text {
  return [
    ['warn', search ? ` · find: ${search.text}` : ''],
    ['dim', hasAbove || hasBelow ? ` · ${progress}%` : ''],
  ];
}

export const READING: Binding[] = [
  {
    keys: ['ctrl-p', 'ctrl-n', 'N', 'n'],
    label: ['Ctrl-P/N', 'match above/below'],
    help: 'the match above or below; outside Activity also N and n',
    when: isSearching,
    run(dashboard, key) {
      const isUp = key === 'ctrl-p' || key === 'N';
      void seek(dashboard, [isUp ? -1 : 1], `There is no match ${isUp ? 'above' : 'below'}.`);
    },
  },
  { keys: ['escape'], label: ['Esc', 'end search'], when: isSearching, run: (dashboard) => find(dashboard, '') },
  {
    keys: ['escape'],
    label: ['Esc', 'latest'],
    help: 'in Activity: return to the latest',
    when: ({ views, activity }) => views.shown.reader === activity && activity.isScrolled,
    run: ({ activity }) => activity.follow(),
  },
  {
    keys: ['page-up', 'page-down'],
    label: ['PgUp/PgDn', 'scroll'],
    when: overflows,
    run: ({ views }, key) => views.shown.reader.page(key === 'page-up' ? -1 : 1),
  },
  {
    keys: ['ctrl-f'],
    label: ['Ctrl-F', 'find'],
    when: (dashboard) => isReading(dashboard) && !isSearching(dashboard),
    run: (dashboard) => dashboard.offer('/find ', 'Type what to look for, then Enter.'),
  },
  {
    keys: ['up', 'down', 'k', 'j'],
    label: ['↑↓, k j', 'scroll by a row'],
    helpOnly: true,
    when: hasFocus,
    run: ({ views }, key) => views.shown.reader.scroll(key === 'up' || key === 'k' ? -1 : 1),
  },
  {
    keys: [' ', 'b'],
    label: ['Space, b', 'a page down, or up'],
    helpOnly: true,
    when: ({ views }) => !views.shown.takesTyping,
    run: ({ views }, key) => views.shown.reader.page(key === 'b' ? -1 : 1),
  },
  {
    keys: ['home', 'end', 'g', 'G'],
    label: ['Home End, g G', 'go to the start or the end'],
    helpOnly: true,
    when: hasFocus,
    run: ({ views: { shown } }, key) =>
      key === 'home' || key === 'g' ? shown.reader.toStart() : shown.reader.follow(),
  },
];
