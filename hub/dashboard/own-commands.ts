import { aliasKey } from '../../shared/alias.ts';
import type { Dashboard } from './dashboard.ts';
import { helpPage } from './pager/help-page.ts';
import { find } from './views/reading.ts';

/** A command about the screen itself, which the shell does not have. */
interface OwnCommand {
  name: string;
  argument?: string;
  summary: string;
  run(dashboard: Dashboard, argument: string): void;
}

export const OWN_COMMANDS: OwnCommand[] = [
  { name: 'view', argument: 'NAME', summary: 'Go to a view', run: ({ views }, name) => views.show(name) },
  {
    name: 'find',
    argument: 'TEXT',
    summary: 'Search Activity, Audit or the pager',
    run: (dashboard, text) => find(dashboard, text),
  },
  {
    name: 'filter',
    argument: '[ALIAS]',
    summary: "Show one peer's activity, or everyone's",
    run: ({ views }, alias) => views.activity.filter(alias),
  },
  {
    name: 'save',
    argument: 'FILE',
    summary: "Save the pager's text to a new file",
    run(dashboard, file) {
      const { pager } = dashboard.views;
      if (pager) pager.save(file);
      else dashboard.tell('Open something to save first, as with /task ID.', 'warn');
    },
  },
  { name: 'keys', summary: 'List the keys', run: (dashboard) => dashboard.views.open(helpPage(dashboard, 'keys')) },
  { name: 'quit', summary: 'Leave the dashboard', run: (dashboard) => dashboard.quit() },
];

/** Runs the typed line if it is one of these, and says whether it was. */
export function runOwn(dashboard: Dashboard, line: string): boolean {
  const [, word = '', argument = ''] = /^(\S*)\s*([^]*)/.exec(line) ?? [];
  const typed = aliasKey(word).replace(/^\/exit$/, '/quit');
  const command = OWN_COMMANDS.find(({ name }) => `/${name}` === typed);
  if (!command) return false;
  dashboard.prompt.clear();
  command.run(dashboard, argument);
  return true;
}
