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

/** Drops each line that the chain shows to be changed or repeated. Each is checked against the line just before it. */
function keptLineFilter(): (line: string) => boolean {
  let previous: Link = CHAIN_START;
  let lastProven: Link = CHAIN_START;
  return (line) => {
    const claimed = claimedLink(line);
    if (!claimed) return false;
    const proven = follows(previous, line, claimed) && claimed.seq > lastProven.seq;
    // After a gap, or a line that was changed, there may be no true hash to check against.
    const checkable = claimed.seq <= lastProven.seq + 1;
    previous = claimed;
    if (proven) lastProven = claimed;
    return proven || (!checkable && readEvent(line) !== undefined);
  };
}

/** Makes a new chain of every intact event, and says what it did. The caller holds the home's lock. */
export function repairLog(home: Home, now: number): string | undefined {
  const damage = findDamage(home);
  if (!damage) return undefined;

  const isKept = keptLineFilter();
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
      const kept = lines.filter(isKept);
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
    `Kept ${count(end.seq, 'event')} and left out ${count(dropped, 'line')}. ` +
    'Queued tasks now wait in the inbox, and remembered permissions are forgotten.' +
    (copies.length > 0 ? ` As found: ${copies.join(', ')}` : '');
  const store = new Store(home);
  store.open();
  store.emit({ type: 'log.repaired', sender: OPERATOR, recipient: HUB, reason });
  store.close();
  return reason;
}
