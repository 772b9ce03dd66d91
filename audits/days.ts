import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { unlessMissing } from '../shared/files.ts';
import type { Home } from '../shared/home.ts';

export const DAY_SHAPE = /^\d{4}-\d\d-\d\d$/;

export function localDay(time: Date): string {
  const two = (n: number): string => `${n}`.padStart(2, '0');
  return `${time.getFullYear()}-${two(time.getMonth() + 1)}-${two(time.getDate())}`;
}

/** The days that have a log, oldest first. */
export function loggedDays(home: Home): string[] {
  return (unlessMissing(() => readdirSync(home.audits)) ?? []).filter((name) => DAY_SHAPE.test(name)).toSorted();
}

export function logFile(home: Home, day: string): string {
  return join(home.audits, day, 'orchestration.log');
}
