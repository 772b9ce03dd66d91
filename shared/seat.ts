import type { Hello } from './protocol.ts';

export interface SeatOptions {
  alias: string;
  /** The alias was made up for this process. */
  isGuest: boolean;
  program: NonNullable<Hello['open']>;
  stop: Promise<void>;
  /** The hub has said anew who this peer is. */
  onWelcome(): void;
}

/** The peer of a program that a person has open, as the MCP server in the same process sees it. */
export interface Seat {
  /** Whether the hub takes it for an agent. Throws the reason if it is not connected. */
  isAgent(): Promise<boolean>;
  /** Writes to the operator's inbox, which is all that a stranger can do. Gives the hub's answer, or throws it. */
  say(text: string): Promise<string>;
  /** What the model should be told now: a task, a cancellation, the hub's notices. */
  collect(): string[];
  /** Takes a task's answer and gives what to tell the model; undefined if it holds no such task. */
  answer(task: string, text: string): string | undefined;
  /** Resolves once the peer has stopped. */
  left: Promise<void>;
}
