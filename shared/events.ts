import type { PeerStatus, Tokens } from './protocol.ts';
import type { Finding } from './screening/finding.ts';

export interface Hold {
  /** The id of the inbox item. */
  item: string;
  findings: Finding[];
}

export interface Submission {
  task: string;
  attempt: number;
  text: string;
  broadcast?: string;
  /** How many of the broadcast's tasks may run at once. */
  atOnce?: number;
  /** On a retry, the state that the attempt before ended in. */
  after?: string;
  /** On a retry, who asked for it. */
  by?: string;
  /** The task that the agent who gave this one was working on. */
  parent?: string;
  /** The first task of the conversation that this one continues. */
  thread?: string;
  /** The kinds of secret that were taken out of the text. */
  redacted?: string[];
}

export interface Answer {
  result?: string;
  /** Base64 of a result that is not UTF-8; `result` then has U+FFFD for the bad bytes. */
  bytes?: string;
  error?: string;
  redacted?: string[];
}

interface OfRun {
  task: string;
  attempt: number;
}

/** The body of each type of event. A feature adds its own by merging into this interface. */
export interface EventBodies {
  'hub.started': { format: number; version: string; pid: number; url: string };
  'hub.stopped': object;
  'log.torn': { reason: string };
  'log.resumed': { reason: string };
  'log.repaired': { reason: string };

  'agent.added': { role: string; runtime: string; cwd: string; lead: boolean };
  'agent.updated': { role: string; runtime: string; cwd: string; lead: boolean };
  'agent.removed': object;
  'peer.connected': { status: PeerStatus; pid: number };
  'peer.disconnected': { reason?: string };
  'connection.refused': { reason: string };
  'command.refused': { command: string; reason: string };
  'client.connected': object;

  'broadcast.started': { broadcast: string; tasks: string[]; missed: string[] };
  'task.queued': Submission;
  'task.held': Submission & Hold;
  'task.approved': { task: string; item: string };
  'task.denied': { task: string; item: string };
  'task.expired': { task: string; item: string };
  'task.sent': OfRun & { epoch: string };
  'task.returned': OfRun & { reason: string };
  'task.delivered': OfRun;
  'task.running': OfRun;
  'task.stalled': OfRun & { reason: string };
  'task.interrupted': OfRun & { reason: string };
  'task.done': OfRun & Answer;
  'task.failed': OfRun & Answer;
  'task.flagged': OfRun & Answer & Hold & { outcome: 'done' | 'failed' };
  'task.cancelled': { task: string; reason?: string };
  'task.stopped': OfRun;
  'task.late': OfRun & Answer & { outcome: 'done' | 'failed'; findings?: Finding[] };

  'model.used': { task?: string; call: string; model: string; tokens: Tokens; usd: number | null };
}

export type Draft = {
  [Type in keyof EventBodies]: { type: Type; sender: string; recipient: string } & EventBodies[Type];
}[keyof EventBodies];

export type AuditEvent = Draft & { time: string };
