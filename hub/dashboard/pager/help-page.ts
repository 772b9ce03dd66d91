import type { Text } from '../../../shared/text.ts';
import { definitionList, overview } from '../../commands/help.ts';
import { COMMANDS } from '../../commands/table.ts';
import type { Dashboard } from '../dashboard.ts';
import { type Binding, EVERYWHERE } from '../input/bindings.ts';
import { OWN_COMMANDS } from '../own-commands.ts';
import { READING } from '../views/reading.ts';
import { PAGER_KEYS } from './pager.ts';
import { type Page, textPage } from './pages.ts';

function group(heading: string, rows: Binding['label'][]): Text {
  return rows.length > 0 ? [['bold', `${heading}\n`], ...definitionList(rows)] : [];
}

function keyGroup(heading: string, bindings: Binding[]): Text {
  return group(
    heading,
    bindings.map(({ label: [keys, meaning], help }) => [keys, help ?? meaning]),
  );
}

/** The commands and the keys, from their tables. The keys of the view on screen lead the others. */
export function helpPage({ views }: Dashboard, first: 'commands' | 'keys'): Page {
  const own = OWN_COMMANDS.map(({ name, argument = '', summary }): Binding['label'] => [
    `/${name} ${argument}`,
    summary,
  ]);
  const commands = [...overview(COMMANDS, 'dashboard'), '\n', ...group('Dashboard', own)];
  const [here, ...others] = [views.current, ...views.all.filter((view) => view !== views.current)].map((view) =>
    keyGroup(`Keys in ${view.name}`, view.bindings),
  );
  const keys = [
    ...(here ?? []),
    ...keyGroup('Keys everywhere', EVERYWHERE),
    ...keyGroup('Keys for reading', READING),
    ...others.flat(),
    ...keyGroup('Keys in the pager', PAGER_KEYS),
  ];
  return textPage('Help', first === 'keys' ? [...keys, '\n', ...commands] : [...commands, '\n', ...keys]);
}
