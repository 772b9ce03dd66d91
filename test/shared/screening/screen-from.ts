import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Screen } from '../../../shared/screening/finding.ts';
import { loadScreen } from '../../../shared/screening/screen.ts';

/** The screen of a user whose `screening.yaml` has this content, or who has none. */
export function screenFrom(userRules?: string): Screen {
  const home = mkdtempSync(join(tmpdir(), 'peerdeck-screening-'));
  try {
    const path = join(home, 'screening.yaml');
    if (userRules !== undefined) writeFileSync(path, userRules);
    return loadScreen(path);
  } finally {
    rmSync(home, { recursive: true });
  }
}

export function rulesOf(screen: Screen, text: string): string[] {
  return screen(text).map(({ rule }) => rule);
}
