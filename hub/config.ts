import * as z from 'zod';
import type { Home } from '../shared/home.ts';
import { modelsSchema } from '../shared/model/models.ts';
import { readUserFile } from '../shared/user-file.ts';

const on = z.boolean().default(true);

const configSchema = z.strictObject({
  /** How long a task may go with no acknowledgement or sign of life before it is `stalled`. */
  stallSeconds: z.number().min(0.1).max(86_400).default(30),
  /** How long an item waits in the inbox before it expires, which is a no. */
  expiryMinutes: z
    .number()
    .positive()
    .default(24 * 60),
  guard: z.strictObject({ policy: on, screening: on, boundary: on, declaration: on }).prefault({}),
  models: modelsSchema.prefault({}),
});

export type Config = z.infer<typeof configSchema>;

export function readConfig(home: Home): Config {
  return readUserFile(home.config, configSchema);
}

export function layersOff({ guard }: Config): string[] {
  return Object.entries(guard).flatMap(([layer, isOn]) => (isOn ? [] : layer));
}
