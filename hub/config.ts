import * as z from 'zod';
import type { Home } from '../shared/home.ts';
import { readUserFile } from '../shared/user-file.ts';

const configSchema = z.strictObject({
  /** How long a task may go with no acknowledgement or sign of life before it is `stalled`. */
  stallSeconds: z.number().min(0.1).max(86_400).default(30),
});

export type Config = z.infer<typeof configSchema>;

export function readConfig(home: Home): Config {
  return readUserFile(home.config, configSchema);
}
