import type { McpServerStdio, SessionUpdate } from '@agentclientprotocol/sdk';
import type { Definition } from '../../../../shared/definition.ts';
import { mayUse, type TOOL_NAMES } from '../../../../shared/tool-limits.ts';
import type { SeenCall } from '../transcript.ts';

export type ToolName = (typeof TOOL_NAMES)[number];

export interface Setting {
  definition: Definition;
  env: NodeJS.ProcessEnv;
  servers: McpServerStdio[];
  /** Absolute globs of what the tool policy lets nobody read. */
  deniedReads: string[];
  /** A path, with no extension, where a dialect may write its configuration. */
  configFile: string;
}

export interface Launch {
  args?: string[];
  env?: NodeJS.ProcessEnv;
  /** For the request that opens the session. */
  meta?: Record<string, unknown>;
  /** Replaces the list given to the session. */
  servers?: McpServerStdio[];
}

/** How one agent program differs from the bare protocol. */
export interface Dialect {
  /** The modes in which it asks before it acts, best first. */
  askingModes: string[];
  /** Our name for each of its tools. */
  tools: Record<string, ToolName>;
  /** Its tools that touch nothing outside the conversation. */
  harmless: string[];
  /** Makes it ask as much as it can, and gives it the limits. Throws a `Problem` for a limit that it could get past. */
  launch(setting: Setting): Launch;
  /** Fills in the `name` (`mcp__SERVER__TOOL` for a server's) and `input` that it reports in some way of its own. */
  explain?(call: SeenCall, servers: string[]): SeenCall;
  /** For one that gives an API's error as its own words, and then ends the turn as if all were well. */
  meansFailure?(update: SessionUpdate): boolean;
  /** It reads files with no question, so only what it is given at launch keeps it from one. */
  readsUnasked?: boolean;
  /** It may ask before it has reported the call's input. */
  asksEarly?: boolean;
}

/** The program's own names for the tools that a definition rules out. */
export function barredTools(tools: Dialect['tools'], definition: Definition): string[] {
  return Object.entries(tools).flatMap(([own, ours]) => (mayUse(definition, ours) ? [] : own));
}
