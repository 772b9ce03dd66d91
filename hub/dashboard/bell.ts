import { OPERATOR } from '../../shared/alias.ts';
import type { FeedFrame } from '../../shared/hub-client.ts';
import type { LoggedEvent } from '../../shared/protocol.ts';

const LONG_TASK_MS = 30_000;
const QUIET_MS = 10_000;
const MOST_RUNS = 10_000;
const RUN_ENDS = /^task\.(done|failed|flagged|cancelled|interrupted)$/;

/** Nothing but letters can end the escape, or add a field to it. */
function safe(alias: string): string {
  return alias.replace(/[^\p{L}\p{N}_.-]/gu, '').slice(0, 40);
}

/** A notice is seen outside the terminal, with no bar to tell whose words it holds. So it holds only ours, and aliases. */
function needOf({ type, sender, recipient }: LoggedEvent): string | undefined {
  if (sender === OPERATOR) return undefined;
  if (type === 'task.held' || type === 'mail.held') return `Something from ${safe(sender)} is held for you`;
  if (type === 'task.flagged') return `An answer of ${safe(sender)} is held for you`;
  if (type === 'permission.asked') return `${safe(sender)} asks for permission`;
  if (type === 'message.received') return `${safe(sender)} wrote to you`;
  if (type === 'budget.reached') return 'A spending cap is reached';
  if (type === 'task.stalled') return `A task of ${safe(recipient)} is stalled`;
  return type === 'task.interrupted' ? 'A task was interrupted' : undefined;
}

/** Some terminals know both escapes, and would show the notice twice. */
function noticeEscape(words: string, { TERM = '', VTE_VERSION }: NodeJS.ProcessEnv): string {
  const code = VTE_VERSION || /^(rxvt|foot)/.test(TERM) ? '777;notify;Peerdeck;' : '9;Peerdeck: ';
  // The Linux console would print the words.
  return TERM === 'linux' ? '' : `\x1b]${code}${words}\x1b\\`;
}

/** Rings, and posts a desktop notice, when something new needs the operator or a long task ends. */
export class Bell {
  /** When each running task started. */
  private readonly started = new Map<string, number>();
  private rangAt = -Infinity;

  constructor(
    private readonly write: (bytes: string) => void,
    private readonly env: NodeJS.ProcessEnv,
    private readonly now: () => number = () => performance.now(),
  ) {}

  hear(frame: FeedFrame): void {
    if (frame.type !== 'events' || /^(off|0|false|no)$/i.test(this.env.PEERDECK_BELL ?? '')) return;
    const endings = frame.events.map((event) => this.longEnding(event));
    const words = [...frame.events.map(needOf), ...endings].find(Boolean);
    if (!words || frame.past || this.now() - this.rangAt < QUIET_MS) return;
    this.rangAt = this.now();
    this.write(`\x07${noticeEscape(words, this.env)}`);
  }

  private longEnding({ type, task, time, sender }: LoggedEvent): string | undefined {
    if (typeof task !== 'string') return undefined;
    const since = this.started.get(task);
    // An ending can be among the events that a slow dashboard skips.
    if (this.started.size > MOST_RUNS) this.started.clear();
    if (type === 'task.running') this.started.set(task, since ?? Date.parse(time));
    if (since === undefined || !RUN_ENDS.test(type)) return undefined;
    this.started.delete(task);
    if (Date.parse(time) - since <= LONG_TASK_MS) return undefined;
    if (type === 'task.done') return `${safe(sender)} finished a task`;
    return type === 'task.failed' ? `A task of ${safe(sender)} failed` : undefined;
  }
}
