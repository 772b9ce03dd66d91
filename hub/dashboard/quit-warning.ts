import { count } from '../../shared/text.ts';
import type { Seat } from './hub-watch.ts';
import type { DashboardOptions } from './options.ts';

const RETRY = 'Running tasks are interrupted, and /retry runs them again. Queued tasks wait.';

const CONSEQUENCES: Record<DashboardOptions['ends'], string> = {
  nothing: 'The hub and its peers go on with the work without this dashboard.',
  hub: 'Quitting stops the hub. Peers finish what they have, and keep the results until it is back. Queued tasks wait.',
  peers: `Quitting stops the peers that were started here. ${RETRY}`,
  team: `Quitting stops the hub and the peers. ${RETRY}`,
};

/** What quitting would do to the work in flight, if there is any. */
export function quitWarning(team: readonly Seat[], ends: DashboardOptions['ends']): string | undefined {
  const open = team.reduce((sum, { running, stalled, queued }) => sum + running + stalled + queued, 0);
  return open > 0 ? `${count(open, 'task')} ${open === 1 ? 'is' : 'are'} unfinished. ${CONSEQUENCES[ends]}` : undefined;
}
