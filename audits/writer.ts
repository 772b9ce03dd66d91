import {
  closeSync,
  constants,
  fdatasyncSync,
  fstatSync,
  ftruncateSync,
  openSync,
  statSync,
  writeFileSync,
  writeSync,
} from 'node:fs';
import { dirname } from 'node:path';
import { crc32 } from 'node:zlib';
import { makeFolder, OWNER_ONLY, replaceFile, syncFolder } from '../shared/files.ts';
import type { Home } from '../shared/home.ts';
import { claimedLink, follows, headText, type Link, seal } from './chain.ts';
import { logFile } from './days.ts';
import { readBytes, sizeOf } from './lines.ts';
import type { Extent, Position } from './replay.ts';

interface OpenFile {
  fd: number;
  path: string;
  inode: number;
  extent: Extent;
}

/** The log on disk is no longer the one that this writer knows. */
export class LogChanged extends Error {}

/** Appends to the log. Only the holder of the home's lock may have one. */
export class LogWriter {
  private file?: OpenFile;
  private readonly headFd: number;

  constructor(
    private readonly home: Home,
    readonly position: Position,
  ) {
    makeFolder(dirname(home.logHead));
    this.headFd = openSync(home.logHead, constants.O_WRONLY | constants.O_CREAT, OWNER_ONLY);
  }

  /**
   * Deals with a log that does not end in a newline. If only that is missing, it is put back. Part of a line is moved
   * to a file of its own, whose path is returned.
   */
  mendLastLine(day: string, now: Date): string | undefined {
    const { fd, path, extent } = this.fileFor(this.position.extents.at(-1)?.day ?? day);
    const tail = readBytes(path, extent.bytes, sizeOf(path));
    const claimed = claimedLink(tail.toString());
    if (claimed && follows(this.position.end, tail.toString(), claimed)) return void writeSync(fd, '\n');
    const aside = `${path}.torn-${now.getTime()}`;
    replaceFile(aside, tail);
    this.writeHead(this.position.end);
    ftruncateSync(fd, extent.bytes);
    return aside;
  }

  /** Writes and syncs events, given as JSON, and returns the bytes written. If it throws, the log is as it was. */
  append(events: readonly string[], day: string): number {
    const end = { ...this.position.end };
    const bytes = Buffer.from(events.map((json) => seal(json, end)).join(''));
    const { fd, extent } = this.unchangedFile(day);
    try {
      writeFileSync(fd, bytes);
      fdatasyncSync(fd);
      this.writeHead(end);
    } catch (error) {
      ftruncateSync(fd, extent.bytes);
      throw error;
    }
    extent.bytes += bytes.length;
    extent.lines += events.length;
    extent.crc = crc32(bytes, extent.crc);
    this.position.end = end;
    return bytes.length;
  }

  /** Throws unless the log has room for this many more bytes. */
  probe(bytes: number, day: string): void {
    const { fd, extent } = this.unchangedFile(day);
    try {
      writeFileSync(fd, Buffer.alloc(bytes, ' '));
      fdatasyncSync(fd);
    } finally {
      ftruncateSync(fd, extent.bytes);
    }
  }

  close(): void {
    this.closeFile();
    closeSync(this.headFd);
  }

  private writeHead(end: Link): void {
    writeSync(this.headFd, headText(end), 0);
  }

  /** An editor or a restore replaces a file, and what went into the old one after that would be nowhere. */
  private unchangedFile(day: string): OpenFile {
    const file = this.fileFor(day);
    const now = statSync(file.path, { throwIfNoEntry: false });
    if (now?.ino !== file.inode || now.size !== file.extent.bytes) throw new LogChanged('another program changed it');
    return file;
  }

  private fileFor(today: string): OpenFile {
    const last = this.position.extents.at(-1);
    // The chain runs through the days in order, so a clock that is set back goes on in the latest file.
    const extent = last && last.day >= today ? last : { day: today, bytes: 0, lines: 0, crc: 0 };
    if (this.file?.extent === extent) return this.file;
    this.closeFile();
    const path = logFile(this.home, extent.day);
    makeFolder(dirname(path));
    const fd = openSync(path, 'a', OWNER_ONLY);
    this.file = { fd, path, inode: fstatSync(fd).ino, extent };
    if (extent !== last) this.position.extents.push(extent);
    for (const folder of [dirname(path), this.home.audits, this.home.root]) syncFolder(folder);
    return this.file;
  }

  private closeFile(): void {
    if (this.file) closeSync(this.file.fd);
    this.file = undefined;
  }
}
