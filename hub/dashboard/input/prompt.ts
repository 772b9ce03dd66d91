import type { Text } from '../../../shared/text.ts';
import { History } from './history.ts';
import { inlineHelp } from './inline-help.ts';
import { type Edit, type Line, lineOf, toOtherRow } from './line.ts';

/** The command line: what is being typed, and what was typed before. */
export class Prompt {
  line: Line = lineOf('');
  private remark?: Text;
  private readonly history: History;
  /** How many lines back the operator has gone. */
  private depth = 0;
  private draft = '';

  constructor(historyFile?: string) {
    this.history = new History(historyFile);
  }

  /** Shown above the line: what was last set, until the text changes, and otherwise help with what is being typed. */
  get hint(): Text | undefined {
    return this.remark ?? inlineHelp(this.line.text);
  }

  set hint(remark: Text | undefined) {
    this.remark = remark;
  }

  get isEmpty(): boolean {
    return this.line.text === '';
  }

  get hasHistory(): boolean {
    return this.history.lines.length > 0 || this.line.text.includes('\n');
  }

  edit(edit: Edit): void {
    const line = edit(this.line);
    if (line.text !== this.line.text) this.remark = undefined;
    this.line = line;
  }

  /** Empties the line into the history. */
  clear(): void {
    this.history.add(this.line.text);
    this.depth = 0;
    this.edit(() => lineOf(''));
  }

  /** Goes up, or with -1 down: first through the rows of the text, then through the history, as far as the draft. */
  recall(step: 1 | -1): void {
    const { lines } = this.history;
    const moved = toOtherRow(this.line, step);
    if (moved) return this.edit(() => moved);
    const depth = this.depth + step;
    if (depth < 0 || depth > lines.length) return;
    if (this.depth === 0) this.draft = this.line.text;
    this.depth = depth;
    this.edit(() => lineOf(lines[lines.length - depth] ?? this.draft));
  }
}
