import { setTimeout as sleep } from 'node:timers/promises';
import * as z from 'zod';
import type { Home } from '../../shared/home.ts';
import { HubClient, HubLost } from '../../shared/hub-client.ts';
import { EXIT, Problem } from '../../shared/problem.ts';
import type { Invocation, Login, Progress, Reply } from '../../shared/protocol.ts';
import { pasteable } from '../../shared/self-command.ts';
import type { Seat } from '../../shared/seat.ts';

const FAREWELL_MS = 1000;

const saidSchema = z.object({ said: z.string(), ids: z.array(z.string()).default([]) });

/** The MCP server's only way to the hub's commands. Every connection logs in as the agent, never as the operator. */
export class Acting {
  private unfinished: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly home: Home,
    private readonly agent: NonNullable<Login['agent']>,
    /** Inside a task there is none: the task's own peer holds the alias. */
    readonly seat?: Seat,
  ) {}

  /** What a client that is not on the team must be told; undefined for an agent. */
  async strangerNote(): Promise<string | undefined> {
    if (!this.seat || (await this.seat.isAgent())) return undefined;
    const { alias } = this.agent;
    return (
      `You are connected as "${alias}", which is not on the team, so you can reach only the operator's inbox. ` +
      `To put you on it, the operator runs: ${pasteable(this.home, 'adopt', alias)}\n` +
      `To keep that alias, this server must be started as: peerdeck mcp ${alias}`
    );
  }

  /** A connection for each call, so that a restart of the hub between two calls changes nothing. */
  async call(invocation: Invocation, signal?: AbortSignal): Promise<Reply> {
    const stranger = await this.strangerNote();
    if (stranger) throw new Problem(stranger);
    const client = await HubClient.connect(this.home, this.agent);
    if (!client) throw new Problem(`No hub is running for ${this.home.root}. Nothing was sent or read.`);
    signal?.addEventListener('abort', () => client.close());
    let accepted: Progress | undefined;
    try {
      const reply = await client.call(
        invocation,
        'json',
        (progress) => (accepted = progress.resume ? progress : accepted),
      );
      if (reply.value === undefined) throw new Problem(reply.notes?.join('\n') ?? 'The hub refused.');
      return reply;
    } catch (error) {
      if (!(error instanceof HubLost)) throw error;
      if (accepted) return { exit: EXIT.unfinished, value: accepted.value };
      throw new Problem(`${error.message} The call may or may not have taken effect.`);
    } finally {
      client.close();
    }
  }

  beforeLeaving(call: Promise<unknown>): void {
    this.unfinished = Promise.allSettled([this.unfinished, call]).then(() => {});
  }

  settled(): Promise<unknown> {
    return Promise.race([this.unfinished, sleep(FAREWELL_MS)]);
  }

  /** Runs a command of the mail feature, each of which words its own outcome. */
  async hear(command: string, input: Invocation['input']): Promise<z.infer<typeof saidSchema>> {
    const { value, notes = [] } = await this.call({ command, input });
    const { said, ids } = saidSchema.parse(value);
    return { said: [said, ...notes].join('\n'), ids };
  }
}
