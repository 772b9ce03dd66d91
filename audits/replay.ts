import { crc32 } from 'node:zlib';
import type { Home } from '../shared/home.ts';
import { Problem } from '../shared/problem.ts';
import { count } from '../shared/text.ts';
import { CHAIN_START, claimedLink, follows, type Link, readHead } from './chain.ts';
import { logFile, loggedDays } from './days.ts';
import { blocks, linesOf, sizeOf, stampOf } from './lines.ts';

/** The verified part of one day's file. */
export interface Extent {
  day: string;
  bytes: number;
  lines: number;
  crc: number;
  /** The file's stamp when it was last found sound, unless it has been written to since. */
  stamp?: string;
}

export interface Position {
  end: Link;
  extents: Extent[];
}

export class Damage extends Problem {
  constructor(
    readonly file: string,
    readonly line: number,
    readonly what: string,
  ) {
    super(
      `The audit log is damaged at ${file}, line ${line}: ${what}.\n` +
        'Nothing was changed. Restore that file from a backup, or run "peerdeck audit repair", ' +
        'which keeps a copy of it and carries on with every intact event.',
    );
  }
}

/** Why `line` can't come after `previous`, if it can't. */
function faultOf(previous: Link, line: string, claimed: Link): string | undefined {
  if (follows(previous, line, claimed)) return undefined;
  const gap = claimed.seq - previous.seq - 1;
  if (gap > 0) return `${count(gap, 'line')} ${gap === 1 ? 'was' : 'were'} removed here`;
  return gap < 0 ? 'this line is repeated or out of order' : 'this line was changed';
}

/**
 * Checks the chain from `from` to its end, hands on each line, and throws at the first damage.
 * `torn` says that the last file ends in part of a line, as after a crash, or while a hub is writing.
 */
export function replay(home: Home, onLine: (line: string) => void, from?: Position): Position & { torn: boolean } {
  // Read first: a running hub moves the head on only after the lines are in the log.
  const head = readHead(home);
  const extents = from?.extents.map((extent) => ({ ...extent })) ?? [];
  let end = from?.end ?? CHAIN_START;
  let torn = false;
  const damage = (what: string): Damage => {
    const last = extents.at(-1);
    return new Damage(last ? logFile(home, last.day) : home.audits, (last?.lines ?? 0) + 1, what);
  };

  for (const day of loggedDays(home).slice(Math.max(0, extents.length - 1))) {
    if (torn) throw damage('this line was cut short');
    const resumed = extents.at(-1);
    const extent: Extent = resumed?.day === day ? resumed : { day, bytes: 0, lines: 0, crc: 0 };
    if (extent !== resumed) extents.push(extent);
    const file = logFile(home, day);
    const size = sizeOf(file);
    extent.stamp = stampOf(file);
    for (const block of blocks(file, extent.bytes)) {
      for (const line of linesOf(block)) {
        const claimed = claimedLink(line);
        if (!claimed) throw damage('this line was changed, or is not an event');
        const fault = faultOf(end, line, claimed);
        if (fault) throw damage(fault);
        if (claimed.seq === head?.seq && claimed.hash !== head.hash) throw damage('the log was rewritten up to here');
        end = claimed;
        extent.lines++;
        onLine(line);
      }
      extent.bytes += block.length;
      extent.crc = crc32(block, extent.crc);
    }
    torn = size > extent.bytes;
  }

  const missing = (head?.seq ?? 0) - end.seq - (torn ? 1 : 0);
  if (missing > 0) throw damage(`the last ${missing === 1 ? 'line was' : `${missing} lines were`} removed`);
  return { end, extents, torn };
}
