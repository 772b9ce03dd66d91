import { writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { OWNER_ONLY } from '../../../shared/files.ts';
import { messageOf } from '../../../shared/problem.ts';
import { count, disarm } from '../../../shared/text.ts';
import type { Dashboard } from '../dashboard.ts';

/** Terminals drop longer clipboard requests, and some print them. */
const CLIPBOARD_BYTES = 500_000;

/** The clipboard is often pasted into a terminal, so controls go there as they are shown. */
export function copy(dashboard: Dashboard, text: string): void {
  if (Buffer.byteLength(text) > CLIPBOARD_BYTES)
    return dashboard.tell('This is too long for the clipboard. Save it with s.', 'warn');
  dashboard.host.copy(disarm(text));
  dashboard.tell('Sent to the clipboard, if this terminal allows that (OSC 52).');
}

export function save(dashboard: Dashboard, typed: string, content: Buffer): void {
  if (!typed) return dashboard.offer('/save ', 'Name the file.');
  const file = resolve(typed.replace(/^(["'])(.*)\1$/, '$2').replace(/^~(?=\/)/, homedir()));
  try {
    writeFileSync(file, content, { flag: 'wx', mode: OWNER_ONLY });
    dashboard.tell(`Saved ${count(content.length, 'byte')} to ${file}`, 'good');
  } catch (error) {
    const exists = error instanceof Error && 'code' in error && error.code === 'EEXIST';
    dashboard.offer(`/save ${typed}`);
    dashboard.tell(`Nothing was saved. ${exists ? 'That file exists; give another name.' : messageOf(error)}`, 'bad');
  }
}
