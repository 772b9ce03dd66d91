import type { Dashboard } from '../dashboard.ts';
import { helpPage } from '../pager/help-page.ts';
import { READING } from '../views/reading.ts';

/** One record for a key feeds its handler, the footer and the help. */
export interface Binding {
  /** Names of keys, or single characters. A character is a key only on an empty line, outside Activity. */
  keys: string[];
  label: [keys: string, meaning: string];
  /** The help's longer words for it. */
  help?: string;
  /** It is left out of the footer. */
  helpOnly?: true;
  /** It does something that can't be undone, so only a key with no other input around it counts. */
  lone?: true;
  /** Why the key does nothing just now. */
  obstacle?(): string | undefined;
  when?(dashboard: Dashboard): boolean;
  run(dashboard: Dashboard, key: string): void;
}

const DIGITS = ['1', '2', '3', '4', '5', '6', '7', '8', '9'];

const isTyping = ({ prompt, views }: Dashboard): boolean => !prompt.isEmpty || views.shown.takesTyping === true;

const QUITTING: Binding[] = [
  {
    keys: ['ctrl-c', 'ctrl-d'],
    label: ['Ctrl-C', 'quit anyway'],
    when: ({ prompt }) => prompt.isEmpty,
    run: (dashboard) => dashboard.quit(),
  },
  { keys: ['escape'], label: ['Esc', 'stay'], run: (dashboard) => dashboard.stay() },
];

export const EVERYWHERE: Binding[] = [
  {
    keys: ['enter'],
    label: ['Enter', 'run'],
    help: 'run the line',
    when: ({ prompt }) => !prompt.isEmpty,
    run: (dashboard) => dashboard.submit(),
  },
  {
    keys: ['tab'],
    label: ['Tab', 'complete'],
    help: 'complete a command, an alias or an id',
    when: ({ prompt }) => !prompt.isEmpty,
    run: (dashboard) => dashboard.complete(),
  },
  {
    keys: ['escape'],
    label: ['Esc', 'back'],
    help: 'back out: of the line, the pager, the view',
    when: ({ views }) => !views.shown.takesTyping,
    run: ({ prompt, views }) => (prompt.isEmpty ? views.back() : prompt.clear()),
  },
  {
    keys: ['shift-tab'],
    label: ['Shift-Tab', 'views'],
    help: 'go to the next view',
    run: ({ views }) => views.cycle(),
  },
  {
    keys: ['tab'],
    label: ['Tab', 'on an empty line outside Activity: the next view'],
    helpOnly: true,
    run: (dashboard) => (isTyping(dashboard) ? dashboard.complete() : dashboard.views.cycle()),
  },
  {
    keys: [...DIGITS, ...DIGITS.map((digit) => `alt-${digit}`)],
    label: ['1-9, Alt-1-9', 'go to a view; in Activity, only with Alt'],
    helpOnly: true,
    run: ({ views }, key) => views.show(key.slice(-1)),
  },
  {
    keys: ['up', 'down', 'ctrl-p', 'ctrl-n'],
    label: ['↑↓', 'history'],
    help: 'go through the lines typed before',
    when: (dashboard) => isTyping(dashboard) && dashboard.prompt.hasHistory,
    run: ({ prompt }, key) => prompt.recall(key === 'up' || key === 'ctrl-p' ? 1 : -1),
  },
  {
    keys: ['ctrl-c'],
    label: ['Ctrl-C', 'clear'],
    help: 'clear the line into the history',
    when: ({ prompt }) => !prompt.isEmpty,
    run: ({ prompt }) => prompt.clear(),
  },
  {
    keys: ['ctrl-c', 'ctrl-d'],
    label: ['Ctrl-C', 'quit'],
    help: 'on an empty line: quit',
    when: ({ prompt }) => prompt.isEmpty,
    run: (dashboard) => dashboard.quit(),
  },
  { keys: ['ctrl-l'], label: ['Ctrl-L', 'redraw'], helpOnly: true, run: ({ host }) => host.repaint() },
  {
    keys: ['?'],
    label: ['?', 'help'],
    when: ({ prompt }) => prompt.isEmpty,
    run: (dashboard) => dashboard.views.open(helpPage(dashboard, 'keys')),
  },
];

/** The bindings that apply. Of those that start with the same key, the first takes it. */
export function activeBindings(dashboard: Dashboard): Binding[] {
  const { prompt, views, quitWarning } = dashboard;
  const applying = [
    ...(quitWarning === undefined ? [] : QUITTING),
    ...(prompt.isEmpty ? views.shown.bindings : []),
    ...READING,
    ...EVERYWHERE,
  ].filter((binding) => binding.when?.(dashboard) ?? true);
  return applying.filter((binding) => binding === applying.find((first) => first.keys[0] === binding.keys[0]));
}
