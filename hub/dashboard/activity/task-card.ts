import { OPERATOR } from '../../../shared/alias.ts';
import { clockTime, oneLine, quote, type Range, type Style, type Text } from '../../../shared/text.ts';
import { reasons } from '../../inbox/held-tasks.ts';
import { spoken, type Task, type TaskState } from '../../mesh/task.ts';
import type { Seat } from '../hub-watch.ts';
import { markdownRows, outputRows } from '../markdown/markdown.ts';
import { fit, isMatch, type Row, remark, type Size, wrap } from '../rows.ts';
import type { Entry } from './scrollback.ts';

const OUTPUT_CHARS = 2000;
const OUTPUT_ROWS = 6;
const FEWEST_ROWS = 3;
/** Left free for the reply of the command that gave the task. */
const SUMMARY_ROWS = 2;

const STYLES: Partial<Record<TaskState, Style>> = {
  done: 'good',
  held: 'warn',
  stalled: 'warn',
  interrupted: 'bad',
  failed: 'bad',
  denied: 'bad',
  expired: 'bad',
};

function heading({ id, alias, from, state, since, attempt, thread, broadcast, answer, flags, redacted }: Task): Text {
  const details = [
    from !== OPERATOR && `from ${from}`,
    thread && `continues ${thread}`,
    broadcast && `broadcast ${broadcast}`,
    (redacted ?? answer?.redacted) && 'secrets redacted',
    attempt > 1 && `attempt ${attempt}`,
    flags ? 'answer flagged' : answer && state === 'cancelled' && 'answered late',
  ];
  return [
    ['dim', `${clockTime(new Date(since))} `],
    ['name', alias],
    ' ',
    [STYLES[state] ?? 'bold', state],
    ` ${id}`,
    ['dim', details.map((detail) => (detail ? ` · ${detail}` : '')).join('')],
  ];
}

/** Why the task is not moving, and the command that helps. */
function nextStep({ id, state, hold, reason }: Task): Text {
  const why = reason ? remark(oneLine(reason, 500)) : [];
  if (hold) {
    const choice = `/approve ${hold.item} or /deny ${hold.item}`;
    return [...remark(`Held: ${oneLine(reasons(hold.findings), 500)}.`), ...remark(choice, 'warn')];
  }
  if (state === 'stalled') return [...why, ...remark(`A late result is kept. To give up: /cancel ${id}`, 'warn')];
  if (state === 'interrupted') return [...why, ...remark(`To run it again: /retry ${id}`, 'warn')];
  return why;
}

/** What keeps a task waiting, as far as its peer's state tells: a sentence, then the commands that help. */
function waitOf({ id, alias, state, sentTo }: Task, { status, doing }: Seat): string[] {
  const inQueue = state === 'queued' && sentTo === undefined;
  if (!inQueue && state !== 'running') return [];
  if (status === 'dormant') return [`Waits for ${alias}, which is not connected.`, `/wake-agent ${alias}`];
  if (doing?.id !== id) return inQueue && doing ? [`Waits its turn, behind ${doing.id}.`] : [];
  const { why, remedies = [] } = doing.waitsFor ?? {};
  return why ? [`Waits: ${oneLine(why, 300)}`, remedies.map((line) => `/${line}`).join(' or ')] : [];
}

/** The end of what a task has printed so far. */
interface Output {
  text: string;
  /** Whether a code block that began before `text` is still open. */
  inFence: boolean;
}

/** A task in the activity pane: its state, its text, and its output so far or its answer. */
export class TaskCard implements Entry {
  readonly weight: number;
  output: Output = { text: '', inFence: false };
  private writesMarkdown = false;
  private wait: string[] = [];

  constructor(
    readonly task: Task,
    /** Whether the hub shortened the text that the card quotes. */
    readonly abridged: boolean,
  ) {
    this.weight = task.text.length + spoken(task.answer ?? {}).length + OUTPUT_CHARS;
  }

  stream(fragment: string): void {
    const all = this.output.text + fragment;
    const fences = all.slice(0, -OUTPUT_CHARS).match(/^ *```/gm)?.length ?? 0;
    const text = all.slice(-OUTPUT_CHARS).replace(/^[\udc00-\udfff]/, '');
    this.output = { text, inFence: this.output.inFence !== (fences % 2 === 1) };
  }

  /** Takes in its peer's state, and says whether that changes its rows. */
  learn(seat: Seat | undefined): boolean {
    if (!seat) return false;
    const [writesMarkdown, wait] = [seat.runtime !== 'exec', waitOf(this.task, seat)];
    const changed = writesMarkdown !== this.writesMarkdown || wait.join() !== this.wait.join();
    this.writesMarkdown = writesMarkdown;
    this.wait = wait;
    return changed;
  }

  rows({ width, height }: Size): Row[] {
    const { task } = this;
    const top = [fit(heading(task), width)];
    if (task.text && !this.heldText)
      top.push(fit([['dim', task.thread ? '  ↳ ' : '  › '], oneLine(task.text, width)], width));
    const wait = this.wait.flatMap((line, index) => remark(line, index > 0 ? 'warn' : 'dim'));
    const bottom = wrap([...nextStep(task), ...wait], width);
    // A whole card fits the pane, so its heading is in view when it arrives. Of a broadcast, two fit, to be compared.
    const share = Math.floor((height - SUMMARY_ROWS) / (task.broadcast ? 2 : 1));
    const room = Math.max(FEWEST_ROWS, share - top.length - bottom.length - 1);
    return [...top, ...this.body(width, room), ...bottom];
  }

  private get heldText(): Range[] | undefined {
    const { hold } = this.task;
    return hold && !hold.outcome ? hold.findings : undefined;
  }

  private body(width: number, room: number): Row[] {
    const { id, text, answer, flags = [], hold } = this.task;
    if (hold && this.heldText) return this.excerpt(text, text, this.heldText, `/inbox ${hold.item}`, width, room);
    if (!answer) return this.streamed(width).slice(-Math.min(room, OUTPUT_ROWS));
    const said = spoken(answer);
    if (!said) return [[['dim', '  The answer is empty.']]];
    return this.excerpt(said, answer.result || said, flags, `/task ${id}`, width, room);
  }

  private rendered(text: string, width: number): Row[] {
    return this.writesMarkdown ? markdownRows(text, width) : outputRows(text, width);
  }

  private streamed(width: number): Row[] {
    const { text, inFence } = this.output;
    return text ? this.rendered(inFence && this.writesMarkdown ? `\`\`\`\n${text}` : text, width) : [];
  }

  /** The start of `said`, or the rows around its first mark. `firstField` is where abridging may have cut it. */
  private excerpt(said: string, firstField: string, marks: Range[], whole: string, width: number, room: number): Row[] {
    const placed = this.abridged ? marks.filter((mark) => mark.end < firstField.length) : marks;
    // What the operator must judge is shown exactly as it was written.
    const isJudged = this.task.hold !== undefined || marks.length > 0;
    const rows = isJudged ? wrap(quote(said, placed), width) : this.rendered(said, width);
    if (rows.length <= room + 1 && !this.abridged) return rows;
    const marked = rows.findIndex((row) => row.some(isMatch));
    const start = marked < room ? 0 : Math.min(marked - 1, rows.length - room);
    const what = start > 0 ? 'This is the part that matched.' : 'There is more.';
    return [...rows.slice(start, start + room), fit([['dim', `  … ${what} To read it all: `], whole], width)];
  }
}
