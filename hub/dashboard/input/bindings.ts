import type { Dashboard } from '../dashboard.ts';
import type { Key } from './keys.ts';
import { EDITS, insert } from './line.ts';

/** One record for a key feeds both its handler and the footer. */
export interface Binding {
  keys: string[];
  footer?: [keys: string, meaning: string];
  when?(dashboard: Dashboard): boolean;
  run(dashboard: Dashboard, key: string): void;
}

/** Of the bindings that apply, the first with a key takes it. */
const BINDINGS: Binding[] = [
  {
    keys: ['ctrl-c', 'ctrl-d'],
    footer: ['Ctrl-C', 'quit anyway'],
    when: ({ quitWarning, prompt }) => quitWarning !== undefined && prompt.isEmpty,
    run: (dashboard) => dashboard.quit(),
  },
  {
    keys: ['escape'],
    footer: ['Esc', 'stay'],
    when: ({ quitWarning }) => quitWarning !== undefined,
    run: (dashboard) => dashboard.stay(),
  },
  {
    keys: ['enter'],
    footer: ['Enter', 'run'],
    when: ({ prompt }) => !prompt.isEmpty,
    run: (dashboard) => dashboard.submit(),
  },
  { keys: ['tab'], footer: ['Tab', 'complete'], run: (dashboard) => dashboard.complete() },
  {
    keys: ['up', 'down', 'ctrl-p', 'ctrl-n'],
    footer: ['↑↓', 'history'],
    when: ({ prompt }) => prompt.hasHistory,
    run: ({ prompt }, key) => prompt.recall(key === 'up' || key === 'ctrl-p' ? 1 : -1),
  },
  {
    keys: ['page-up', 'page-down'],
    footer: ['PgUp/PgDn', 'scroll'],
    run: ({ activity }, key) => activity.page(key === 'page-up' ? -1 : 1),
  },
  {
    keys: ['escape'],
    footer: ['Esc', 'latest'],
    when: ({ activity }) => activity.isScrolled,
    run: ({ activity }) => activity.follow(),
  },
  {
    keys: ['ctrl-c'],
    footer: ['Ctrl-C', 'clear'],
    when: ({ prompt }) => !prompt.isEmpty,
    run: ({ prompt }) => prompt.clear(),
  },
  {
    keys: ['ctrl-c', 'ctrl-d'],
    footer: ['Ctrl-C', 'quit'],
    when: ({ prompt }) => prompt.isEmpty,
    run: (dashboard) => dashboard.quit(),
  },
  { keys: ['ctrl-l'], run: ({ host }) => host.repaint() },
];

export function activeBindings(dashboard: Dashboard): Binding[] {
  const applying = BINDINGS.filter((binding) => binding.when?.(dashboard) ?? true);
  return applying.filter((binding) => binding === applying.find((first) => first.keys[0] === binding.keys[0]));
}

export function press(dashboard: Dashboard, key: Key): void {
  if (dashboard.confirming) {
    // Only a lone key answers. Any other typing leaves the item in the inbox; scrolling leaves the question open.
    const typed = 'text' in key && !key.pasted ? key.text.normalize('NFKC').toLowerCase() : '';
    if (typed === 'y' || typed === 'n') return dashboard.settle(typed === 'y' ? 'approve' : 'deny');
    if ('text' in key || !key.name.startsWith('page-')) dashboard.settle();
  }
  if ('text' in key) return dashboard.prompt.edit((line) => insert(line, key.text));
  const binding = activeBindings(dashboard).find(({ keys }) => keys.includes(key.name));
  const edit = EDITS.get(key.name);
  if (binding) binding.run(dashboard, key.name);
  else if (edit) dashboard.prompt.edit(edit);
}
