import { appendFileSync, copyFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { HUB, OPERATOR } from '../shared/alias.ts';
import { OWNER_ONLY, syncFolder } from '../shared/files.ts';
import type { Home } from '../shared/home.ts';
import { count } from '../shared/text.ts';
import { CHAIN_START, claimedLink, follows, type Link, seal, unseal } from './chain.ts';
import { logFile, loggedDays } from './days.ts';
import { blocks, linesOf, sizeOf } from './lines.ts';
import { Damage, replay } from './replay.ts';
import { Store } from './store.ts';
import { readEvent } from './query.ts';

function findDamage(home: Home): Damage | undefined {
  try {
    replay(home, () => {});
    return undefined;
  } catch (error) {
    if (error instanceof Damage) return error;
    throw error;
  }
}

/** Decides line by line what is intact. A line that the chain shows to be changed must not become an order. */
function intactLineFilter(): (line: string) => boolean {
  let previous: Link = CHAIN_START;
  let previousWasIntact = true;
  return (line) => {
    const claimed = claimedLink(line);
    if (!claimed) return false;
    // After a gap or a changed line there may be no true hash to check against.
    const uncheckable = claimed.seq > previous.seq + 1 || (!previousWasIntact && claimed.seq === previous.seq + 1);
    const intact = follows(previous, line, claimed) || (uncheckable && readEvent(line) !== undefined);
    if (claimed.seq > previous.seq) [previous, previousWasIntact] = [claimed, intact];
    return intact;
  };
}

/** Makes a new chain of every intact event, and says what it did. The caller holds the home's lock. */
export function repairLog(home: Home, now: number): string | undefined {
  const damage = findDamage(home);
  if (!damage) return undefined;

  const isIntact = intactLineFilter();
  const end = { ...CHAIN_START };
  const copies: string[] = [];
  let dropped = 0;
  const files = loggedDays(home).map((day) => logFile(home, day));
  for (const file of files) {
    let unread = sizeOf(file);
    const droppedBefore = dropped;
    writeFileSync(`${file}.new`, '', { mode: OWNER_ONLY });
    for (const block of blocks(file)) {
      // An editor may have saved the file with a byte order mark or CRLF; the events in it are still intact.
      const lines = linesOf(block).map((line) => line.trim());
      const kept = lines.filter(isIntact);
      dropped += lines.length - kept.length;
      unread -= block.length;
      appendFileSync(`${file}.new`, kept.map((line) => seal(unseal(line), end)).join(''), { flush: true });
    }
    if (unread > 0) dropped++;
    if (sizeOf(file) > 0 && (file === damage.file || dropped > droppedBefore)) {
      copies.push(`${file}.damaged-${now}`);
      copyFileSync(file, `${file}.damaged-${now}`);
    }
  }
  for (const stale of [home.snapshot, home.logHead]) rmSync(stale, { force: true });
  for (const file of files) {
    renameSync(`${file}.new`, file);
    syncFolder(dirname(file));
  }

  const reason =
    `Repaired ${damage.file}, line ${damage.line}: ${damage.what}. ` +
    `Kept ${count(end.seq, 'event')} and left out ${count(dropped, 'line')}.` +
    (copies.length > 0 ? ` As found: ${copies.join(', ')}` : '');
  const store = new Store(home);
  store.open();
  store.emit({ type: 'log.repaired', sender: OPERATOR, recipient: HUB, reason });
  store.close();
  return reason;
}
