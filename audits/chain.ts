import { hash } from 'node:crypto';
import type { AuditEvent } from '../shared/events.ts';
import { readText } from '../shared/files.ts';
import type { Home } from '../shared/home.ts';

export const LOG_FORMAT = 1;

/** The end of the chain: the number and the hash of its last line. */
export interface Link {
  seq: number;
  hash: string;
}

export const CHAIN_START: Link = { seq: 0, hash: '' };

const HASH_CHARS = 32;
const SEAL_CHARS = ',"hash":""}'.length + HASH_CHARS;
const SEAL = /,"seq":(\d+),"hash":"([0-9a-f]{32})"\}$/;

function digest(previous: string, body: string): string {
  return hash('sha256', previous + body).slice(0, HASH_CHARS);
}

/** Appends `seq` and `hash` to an event's JSON, and moves `end` on to the new line. */
export function seal(json: string, end: Link): string {
  const body = `${json.slice(0, -1)},"seq":${++end.seq}`;
  end.hash = digest(end.hash, body);
  return `${body},"hash":"${end.hash}"}\n`;
}

/** The link that a line claims to be. */
export function claimedLink(line: string): Link | undefined {
  const [, seq, claimed] = SEAL.exec(line.slice(-SEAL_CHARS - 24)) ?? [];
  return seq && claimed ? { seq: Number(seq), hash: claimed } : undefined;
}

export function follows(previous: Link, line: string, claimed: Link): boolean {
  return digest(previous.hash, line.slice(0, -SEAL_CHARS)) === claimed.hash;
}

export function unseal(line: string): string {
  return line.replace(SEAL, '}');
}

/** For lines that the hub sealed itself. The chain vouches for their shape, so no schema is run over them. */
export const parseEvent: (line: string) => AuditEvent = JSON.parse;

/** A chain cannot show that its own end was cut off, so the last link is also kept apart, at a fixed width. */
export function headText(end: Link): string {
  return `${`${end.seq}`.padStart(16, '0')} ${end.hash}\n`;
}

export function readHead(home: Home): Link | undefined {
  const [, seq, last] = /^(\d{16}) ([0-9a-f]{32})\n/.exec(readText(home.logHead) ?? '') ?? [];
  return seq && last ? { seq: Number(seq), hash: last } : undefined;
}
