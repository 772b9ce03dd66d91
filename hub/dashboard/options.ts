export interface DashboardOptions {
  /** Resolves when the process is told to end. */
  stop: Promise<void>;
  /** What the first screen says. */
  notices: string[];
  /** Listeners added here hear later notices from whoever launched the dashboard. */
  onNotice?: Set<(notice: string) => void>;
  /** What ends along with the dashboard: nothing (it is attached), the hub, the peers, or the hub and the peers. */
  ends: 'nothing' | 'hub' | 'peers' | 'team';
}
