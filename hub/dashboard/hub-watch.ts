import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import type { Home } from '../../shared/home.ts';
import { type FeedFrame, HubClient, HubLost } from '../../shared/hub-client.ts';

const RECONNECT_MS = 500;
/** A hub that turns the dashboard away logs each attempt. */
const AFTER_REFUSAL_MS = 5000;
const QUERY_GAP_MS = 100;

const seatSchema = z.object({
  alias: z.string(),
  status: z.enum(['active', 'dormant', 'orphan', 'external']),
  tag: z.string(),
  running: z.int(),
  stalled: z.int(),
  queued: z.int(),
});
const itemSchema = z.object({ id: z.string(), kind: z.string(), from: z.string(), what: z.string(), why: z.string() });

export type Seat = z.infer<typeof seatSchema>;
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
  private closed = false;
  private outdated = false;
  private querying = false;

  constructor(
    private readonly home: Home,
    private readonly listener: Listener,
  ) {}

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
      if (frame.type === 'events') void this.refresh();
      this.listener.changed();
    });
    const reason = await client.closed;
    const refused = this.client !== client;
    this.client = undefined;
    this.lost = reason ?? 'The connection to the hub was lost.';
    return refused;
  }

  private async refresh(): Promise<void> {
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
      ]);
      this.team = z.array(seatSchema).safeParse(team.value).data ?? this.team;
      this.inbox = z.array(itemSchema).safeParse(inbox.value).data ?? this.inbox;
      this.listener.changed();
    } catch (error) {
      if (!(error instanceof HubLost)) throw error;
    }
  }
}
