import { appendFileSync } from 'node:fs';
import { OWNER_ONLY, readText, replaceFile } from '../../../shared/files.ts';
import { redact } from '../../../shared/secrets/redact.ts';

const KEPT_LINES = 500;
const LONGEST_SAVED = 10_000;

function readLine(json: string): string[] {
  try {
    const line: unknown = JSON.parse(json);
    return typeof line === 'string' ? [line] : [];
  } catch {
    return [];
  }
}

function asFile(lines: string[]): string {
  return lines.map((line) => `${JSON.stringify(line)}\n`).join('');
}

/** The lines typed so far, oldest first. Each is appended to the file, so that several dashboards can share it. */
export class History {
  lines: string[];

  constructor(private readonly file?: string) {
    const saved = (file && readText(file)?.split('\n').flatMap(readLine)) || [];
    this.lines = saved.slice(-KEPT_LINES);
    if (saved.length > 2 * KEPT_LINES) this.write((path) => replaceFile(path, asFile(this.lines)));
  }

  add(line: string): void {
    if (!line.trim() || line === this.lines.at(-1)) return;
    this.lines = [...this.lines, line].slice(-KEPT_LINES);
    if (line.length > LONGEST_SAVED || redact(line).kinds.length > 0) return;
    this.write((path) => appendFileSync(path, asFile([line]), { mode: OWNER_ONLY }));
  }

  private write(change: (path: string) => void): void {
    try {
      if (this.file) change(this.file);
    } catch {
      // A full disk costs the history, and must not cost the dashboard that tells of it.
    }
  }
}
