import type { Text } from '../../../shared/text.ts';
import { type Edit, type Line, lineOf } from './line.ts';

const HISTORY_LINES = 200;

/** The command line: what is being typed, and what was typed before. */
export class Prompt {
  line: Line = lineOf('');
  /** Shown above the line until its text changes. */
  hint?: Text;
  private history: string[] = [];
  /** How many lines back the operator has gone. */
  private depth = 0;
  private draft = '';

  get isEmpty(): boolean {
    return this.line.text === '';
  }

  get hasHistory(): boolean {
    return this.history.length > 0;
  }

  edit(edit: Edit): void {
    const line = edit(this.line);
    if (line.text !== this.line.text) this.hint = undefined;
    this.line = line;
  }

  /** Empties the line into the history. */
  clear(): void {
    const { text } = this.line;
    if (text.trim() && text !== this.history.at(-1)) this.history = [...this.history, text].slice(-HISTORY_LINES);
    this.depth = 0;
    this.edit(() => lineOf(''));
  }

  /** Goes one line back in the history, or with -1 forward again, as far as the unsent draft. */
  recall(step: 1 | -1): void {
    const depth = this.depth + step;
    if (depth < 0 || depth > this.history.length) return;
    if (this.depth === 0) this.draft = this.line.text;
    this.depth = depth;
    this.edit(() => lineOf(this.history[this.history.length - depth] ?? this.draft));
  }
}
