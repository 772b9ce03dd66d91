import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import type { Home } from '../../shared/home.ts';
import { type FeedFrame, HubClient, HubLost } from '../../shared/hub-client.ts';
import { conditionOf, isWorking } from './panes/condition.ts';

const RECONNECT_MS = 500;
/** A hub that turns the dashboard away logs each attempt. */
const AFTER_REFUSAL_MS = 5000;
const QUERY_GAP_MS = 100;
const TICK_MS = 1000;
const CHANGES_SPEND = /^(model|budget|team|log)\./;

const obstacleSchema = z.object({ why: z.string(), remedies: z.array(z.string()), item: z.string().optional() });
const seatSchema = z.object({
  alias: z.string(),
  status: z.enum(['active', 'dormant', 'orphan', 'external']),
  tag: z.string(),
  running: z.int(),
  stalled: z.int(),
  queued: z.int(),
  held: z.int(),
  interrupted: z.int(),
  runtime: z.string().nullable(),
  doing: z
    .object({ id: z.string(), since: z.string(), text: z.string(), waitsFor: obstacleSchema.optional() })
    .optional(),
});
const spendSchema = z.object({
  cost: z.string(),
  tokens: z.number(),
  cap: z.object({ usd: z.number().nullish(), tokens: z.number().nullish() }),
  pausedBy: z.enum(['operator', 'cap']).nullable(),
  agents: z.array(z.object({ alias: z.string(), cost: z.string() })),
});
const itemSchema = z.object({ id: z.string(), kind: z.string(), from: z.string(), what: z.string(), why: z.string() });

export type Seat = z.infer<typeof seatSchema>;
export type Spend = z.infer<typeof spendSchema>;
export type Item = z.infer<typeof itemSchema>;

interface Listener {
  feed(frame: FeedFrame): void;
  changed(): void;
}

/** The hub as last heard. It stays connected, and asks for the team and the inbox only after events. */
export class HubWatch {
  client?: HubClient;
  /** Why there is no hub. */
  lost?: string;
  /** Absent until the hub has first answered. */
  team?: Seat[];
  inbox: Item[] = [];
  /** Absent where the hub has no budget. */
  spend?: Spend;
  readonly onFrame = new Set<(frame: FeedFrame) => void>();
  readonly onTeam = new Set<(team: Seat[]) => void>();
  private spendOutdated = false;
  private clock?: NodeJS.Timeout;
  private midnight?: NodeJS.Timeout;
  private closed = false;
  private outdated = false;
  private querying = false;

  constructor(
    private readonly home: Home,
    private readonly listener: Listener,
  ) {}

  get paused(): boolean {
    return this.spend?.pausedBy === 'operator';
  }

  /** Resolves after `close`. */
  async run(): Promise<void> {
    while (!this.closed) {
      const client = await HubClient.connect(this.home);
      if (this.closed) return client?.close();
      const refused = client ? await this.attend(client) : false;
      if (client || !this.lost) {
        this.lost ??= 'No hub answers.';
        this.listener.changed();
      }
      await sleep(refused ? AFTER_REFUSAL_MS : RECONNECT_MS, undefined, { ref: false });
    }
  }

  close(): void {
    this.closed = true;
    this.client?.close();
  }

  /** Follows one connection to its end, and says whether the hub refused it. */
  private async attend(client: HubClient): Promise<boolean> {
    client.watch((frame) => {
      this.client = client;
      this.lost = undefined;
      this.listener.feed(frame);
      for (const listener of this.onFrame) listener(frame);
      if (frame.type === 'events')
        void this.refresh(frame.past || frame.skipped > 0 || frame.events.some(({ type }) => CHANGES_SPEND.test(type)));
      this.listener.changed();
    });
    const reason = await client.closed;
    const refused = this.client !== client;
    this.client = undefined;
    clearTimeout(this.midnight);
    this.keepTime();
    this.lost = reason ?? 'The connection to the hub was lost.';
    return refused;
  }

  private async refresh(spendToo: boolean): Promise<void> {
    this.spendOutdated ||= spendToo;
    this.outdated = true;
    if (this.querying) return;
    this.querying = true;
    while (this.outdated && this.client) {
      this.outdated = false;
      await this.query(this.client);
      await sleep(QUERY_GAP_MS);
    }
    this.querying = false;
  }

  private async query(client: HubClient): Promise<void> {
    try {
      const [team, inbox] = await Promise.all([
        client.call({ command: 'peer-status', input: {} }, 'json'),
        client.call({ command: 'inbox', input: { brief: true } }, 'json'),
        this.spendOutdated && this.querySpend(client),
      ]);
      this.team = z.array(seatSchema).safeParse(team.value).data ?? this.team;
      this.inbox = z.array(itemSchema).safeParse(inbox.value).data ?? this.inbox;
      for (const listener of this.onTeam) listener(this.team ?? []);
      this.keepTime();
      this.listener.changed();
    } catch (error) {
      if (!(error instanceof HubLost)) throw error;
    }
  }

  private async querySpend(client: HubClient): Promise<void> {
    this.spendOutdated = false;
    // No event marks the start of a new day.
    clearTimeout(this.midnight);
    this.midnight = setTimeout(() => void this.refresh(true), new Date().setHours(24, 0, 1) - Date.now()).unref();
    this.spend = spendSchema.safeParse((await client.call({ command: 'budget', input: {} }, 'json')).value).data;
  }

  /** The clock ticks only while somebody works, so that an idle dashboard draws nothing. */
  private keepTime(): void {
    if (this.client && this.team?.some((seat) => isWorking(conditionOf(seat, this.paused)))) {
      this.clock ??= setInterval(() => this.listener.changed(), TICK_MS).unref();
    } else {
      clearInterval(this.clock);
      this.clock = undefined;
    }
  }
}
