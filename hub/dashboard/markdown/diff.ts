import type { Style } from '../../../shared/text.ts';

const HUNK = /^@@ -\d+(?:,(\d+))? \+\d+(?:,(\d+))? @@/;
const FILE_HEADER = /^(diff --git |index \w+\.\.|--- |\+\+\+ |(new|deleted) file mode |rename (from|to) )/;

/** The style of a line that is known to be part of a diff. */
export function changeStyle(line: string): Style | undefined {
  if (line.startsWith('@@')) return 'name';
  if (line.startsWith('+')) return 'good';
  return line.startsWith('-') ? 'bad' : undefined;
}

/**
 * The lines that belong to a unified diff, by index, with their styles. A hunk ends where its header says, so a list
 * after it is not taken for removed lines.
 */
export function findDiffs(lines: readonly string[]): Map<number, Style | undefined> {
  const found = new Map<number, Style | undefined>();
  let [before, after] = [0, 0];
  let inHeader = false;
  for (const [index, line] of lines.entries()) {
    const hunk = HUNK.exec(line);
    if (hunk) {
      [before, after] = [Number(hunk[1] ?? 1), Number(hunk[2] ?? 1)];
      inHeader = false;
      found.set(index, 'name');
    } else if ((before > 0 || after > 0) && /^([-+ \\]|$)/.test(line)) {
      if (!/^[+\\]/.test(line)) before--;
      if (!/^[-\\]/.test(line)) after--;
      found.set(index, changeStyle(line));
    } else {
      [before, after] = [0, 0];
      const opens = line.startsWith('diff --git ') || (line.startsWith('--- ') && lines[index + 1]?.startsWith('+++ '));
      inHeader = opens === true || (inHeader && FILE_HEADER.test(line));
      if (inHeader) found.set(index, 'bold');
    }
  }
  return found;
}
