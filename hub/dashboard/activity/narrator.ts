import { describeEvent } from '../../../audits/describe.ts';
import { HUB, OPERATOR } from '../../../shared/alias.ts';
import type { FeedFrame } from '../../../shared/hub-client.ts';
import type { LoggedEvent } from '../../../shared/protocol.ts';
import { clockTime, count } from '../../../shared/text.ts';
import { isFinal, type Task } from '../../mesh/task.ts';
import { step, type TaskEvent } from '../../mesh/task-steps.ts';
import type { Seat } from '../hub-watch.ts';
import { remark } from '../rows.ts';
import type { Scrollback } from './scrollback.ts';
import { isUntold, sentenceFor } from './sentences.ts';
import { TaskCard } from './task-card.ts';
import { readTaskEvent } from './task-event.ts';

const MAX_CARDS = 2000;
const TURNS_KEPT_TOGETHER = 3;
/** These change a card where it is. Any other event of a task brings its card to the end. */
const IN_PLACE = new Set(['task.sent', 'task.delivered', 'task.stopped']);

function identity({ time, type, sender, recipient, task }: LoggedEvent): string {
  return JSON.stringify([time, type, sender, recipient, task]);
}

/** Stands in for a task whose first event this dashboard has not seen. */
function unseenTask(task: string, alias: string, time: string): Task | undefined {
  return step(undefined, { type: 'task.queued', time, task, sender: OPERATOR, recipient: alias, attempt: 1, text: '' });
}

function workerIn({ sender, recipient }: TaskEvent): string {
  return sender === OPERATOR || sender === HUB ? recipient : sender;
}

function hasEnded(task: Task): boolean {
  return isFinal(task) || task.state === 'interrupted';
}

/** Tells the hub's feed in the scrollback: a card for each task, and a line for each other event. */
export class Narrator {
  /** Least recently changed first. */
  private readonly cards = new Map<string, TaskCard>();
  private seats = new Map<string, Seat>();
  private lastTold?: LoggedEvent;

  constructor(private readonly scrollback: Scrollback) {}

  /** Most recently changed first. */
  tasks(): Task[] {
    return Array.from(this.cards.values(), (card) => card.task).toReversed();
  }

  hear(frame: FeedFrame): void {
    if (frame.type === 'output') return this.stream(frame.id, frame.alias, frame.text);
    if (frame.skipped > 0) this.leftOut(count(frame.skipped, 'event'));
    for (const event of frame.past ? this.untold(frame.events) : frame.events) this.tell(event);
    this.lastTold = frame.events.at(-1) ?? this.lastTold;
  }

  /** Only the team's state says whose answers are Markdown, and what a task waits for. */
  learn(team: readonly Seat[]): void {
    this.seats = new Map(team.filter((seat) => seat.runtime).map((seat) => [seat.alias, seat]));
    for (const card of this.cards.values())
      if (card.learn(this.seats.get(card.task.alias))) this.scrollback.touch(card);
  }

  private leftOut(what: string): void {
    this.scrollback.say(remark(`Left out here: ${what}. States above may be old; /audit has everything.`, 'warn'));
  }

  /** Each connection starts with the latest events, of which some were told on the connection before. */
  private untold(past: LoggedEvent[]): LoggedEvent[] {
    if (!this.lastTold) return past;
    const last = identity(this.lastTold);
    const index = past.findLastIndex((event) => identity(event) === last);
    if (index < 0) this.leftOut('events from while the hub was out of reach');
    return past.slice(index + 1);
  }

  private tell(event: LoggedEvent): void {
    const ofTask = readTaskEvent(event);
    if (ofTask) return this.advance(ofTask, event.abridged === true);
    if (isUntold(event)) return;
    const sentence = sentenceFor(event);
    this.scrollback.say(
      sentence ? [['dim', `${clockTime(new Date(event.time))} `], ...sentence] : describeEvent(event),
    );
  }

  private advance(event: TaskEvent, abridged: boolean): void {
    const known = this.cards.get(event.task);
    if (known && IN_PLACE.has(event.type)) {
      step(known.task, event);
      return this.scrollback.touch(known);
    }
    // A copy, because the old card stays on screen as it was while the operator reads.
    const task = step(known ? { ...known.task } : unseenTask(event.task, workerIn(event), event.time), event);
    if (!task) return;
    const given = 'text' in event;
    const quotesAnew = given || task.answer !== known?.task.answer;
    const card = new TaskCard(task, quotesAnew ? abridged : (known?.abridged ?? false));
    const retried = known && given && hasEnded(known.task);
    if (known && !retried && !task.answer) card.output = known.output;
    if (task.thread) this.recall(task);
    this.post(card);
  }

  /** Brings the turns before a reply along with it, so that a conversation reads from top to bottom. */
  private recall({ id, thread }: Task): void {
    const earlier = [...this.cards.values()].filter(
      ({ task }) => task.id !== id && (task.thread ?? task.id) === thread,
    );
    for (const { task, abridged } of earlier.slice(-TURNS_KEPT_TOGETHER)) this.post(new TaskCard(task, abridged));
  }

  /** Output is sent at once and events in batches, so output can be the first news of a task or of its retry. */
  private stream(id: string, alias: string, fragment: string): void {
    let card = this.cards.get(id);
    if (!card || hasEnded(card.task)) {
      const task = unseenTask(id, alias, new Date().toISOString());
      if (!task) return;
      card = new TaskCard({ ...task, state: 'running' }, false);
      this.post(card);
    }
    card.stream(fragment);
    this.scrollback.touch(card);
  }

  private post(card: TaskCard): void {
    const { id } = card.task;
    card.learn(this.seats.get(card.task.alias));
    const replaced = this.cards.get(id);
    if (replaced) this.scrollback.remove(replaced);
    this.scrollback.add(card);
    this.cards.delete(id);
    this.cards.set(id, card);
    const [oldest] = this.cards.keys();
    if (oldest && this.cards.size > MAX_CARDS) this.cards.delete(oldest);
  }
}
