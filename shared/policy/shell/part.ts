import type { Arg } from './expand.ts';

/** One program run in one folder. With no `args`, it only redirects or assigns. */
export interface Part {
  args: Arg[];
  folder: string;
  redirects: { writes: boolean; target: Arg }[];
  /** The command as written, wrappers included. */
  source: string;
  assigns?: boolean;
  /** Run by another command, which has a part of its own. */
  wrapped?: boolean;
  /** Runs another command or code. */
  wraps?: boolean;
  /** Its effect depends on something that its source does not show. */
  opaque?: boolean;
  /** A wrapper that needs no permission of its own, though a rule may still forbid it. */
  plain?: boolean;
  runsDownload?: boolean;
}
