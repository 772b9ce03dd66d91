/** Edit covers write, move and delete. Other covers MCP tools and anything unknown. */
export type ToolCall =
  | { tool: 'Bash'; command: string }
  | { tool: 'Read' | 'Edit'; path: string }
  | { tool: 'Fetch'; url: string }
  | { tool: 'Other'; name: string; input: string };

export interface Place {
  cwd: string;
  userHome: string;
  peerdeckHome: string;
}

export interface Judgement {
  verdict: 'allow' | 'ask' | 'deny';
  /** A rule's id; `default` when no rule allows the call; `unparsed` when the call can't be understood. */
  rule: string;
  reason: string;
  /** What the operator may remember for an `ask`. All must be remembered to skip asking; empty means always ask. */
  patterns: string[];
}

export type Policy = (call: ToolCall, place: Place) => Judgement;
