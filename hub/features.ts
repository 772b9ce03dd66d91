import { budgetFeature } from './budget/feature.ts';
import type { Command } from './commands/command.ts';
import type { Hub } from './hub.ts';
import { mailFeature } from './mail/feature.ts';

/** A folder that adds commands, folds events and emits its own. Nothing but this file imports one. */
export interface Feature {
  commands: Command[];
  /** Runs before the log is read. */
  install(hub: Hub): void;
}

export const FEATURES: readonly Feature[] = [budgetFeature, mailFeature];
