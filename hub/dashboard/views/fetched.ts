import { setTimeout as sleep } from 'node:timers/promises';
import type * as z from 'zod';
import { messageOf, Problem } from '../../../shared/problem.ts';
import type { Invocation, Reply, Surface } from '../../../shared/protocol.ts';
import type { Dashboard } from '../dashboard.ts';

const REFRESH_GAP_MS = 500;

export async function callHub({ hub }: Dashboard, invocation: Invocation, surface: Surface): Promise<Reply> {
  if (!hub.client) throw new Problem('There is no hub to ask.');
  return hub.client.call(invocation, surface);
}

/** A command's value. Its refusal is thrown. */
export async function ask<Value>(
  dashboard: Dashboard,
  invocation: Invocation,
  schema: z.ZodType<Value>,
): Promise<Value> {
  const { value, notes = [] } = await callHub(dashboard, invocation, 'json');
  if (value === undefined) throw new Problem(notes.join(' '));
  return schema.parse(value);
}

/** Something that a view shows. It is loaded only while it is asked for, and so costs nothing off screen. */
export class Fetched<Value> {
  /** Why the last load failed. */
  problem?: string;
  private value?: Value;
  private key?: string;
  private version?: unknown;
  private busy = false;

  constructor(
    private readonly dashboard: Dashboard,
    private readonly load: (key: string) => Promise<Value>,
  ) {}

  /** The value for `key`, once it has come. A new `version` loads it again, and the old value stands in meanwhile. */
  get(key: string = '', version: unknown = this.dashboard.revision): Value | undefined {
    const isOther = key !== this.key;
    if (isOther) this.value = this.problem = undefined;
    const isOld = version !== this.version || this.problem !== undefined;
    if (isOther || (isOld && !this.busy)) void this.refresh(key, version);
    return this.value;
  }

  private async refresh(key: string, version: unknown): Promise<void> {
    this.key = key;
    this.version = version;
    this.busy = true;
    const outcome = await this.load(key).then(
      (value) => ({ value, problem: undefined }),
      (error: unknown) => ({ value: this.value, problem: messageOf(error) }),
    );
    if (key !== this.key) return;
    ({ value: this.value, problem: this.problem } = outcome);
    this.dashboard.host.changed();
    await sleep(REFRESH_GAP_MS, undefined, { ref: false });
    if (key !== this.key) return;
    this.busy = false;
    this.dashboard.host.changed();
  }
}
