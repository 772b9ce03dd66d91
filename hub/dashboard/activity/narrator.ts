import { describeEvent } from '../../../audits/describe.ts';
import { HUB, OPERATOR } from '../../../shared/alias.ts';
import type { FeedFrame } from '../../../shared/hub-client.ts';
import type { LoggedEvent } from '../../../shared/protocol.ts';
import { clockTime, count, oneLine, type Text } from '../../../shared/text.ts';
import { isFinal, type Task } from '../../mesh/task.ts';
import { step, type TaskEvent } from '../../mesh/task-steps.ts';
import { remark } from '../rows.ts';
import type { Scrollback } from './scrollback.ts';
import { TaskCard } from './task-card.ts';
import { readTaskEvent } from './task-event.ts';

const MAX_CARDS = 2000;
const UNTOLD = new Set(['client.connected', 'model.used', 'broadcast.started']);
/** These change a card where it is. Any other event of a task brings its card to the end. */
const IN_PLACE = new Set(['task.sent', 'task.delivered', 'task.stopped']);

function field(event: LoggedEvent, name: string): string {
  const value = event[name];
  return typeof value === 'string' ? oneLine(value, 500) : '';
}

const SENTENCES: Record<string, (event: LoggedEvent) => Text> = {
  'hub.started': () => [['dim', 'The hub started.']],
  'hub.stopped': () => [['dim', 'The hub stopped.']],
  'agent.added': (event) => [['name', field(event, 'recipient')], ' was added to the team.'],
  'agent.updated': (event) => [['name', field(event, 'recipient')], ' was changed.'],
  'agent.removed': (event) => [['name', field(event, 'recipient')], ' was removed from the team.'],
  'peer.connected': (event) => [['name', field(event, 'sender')], ` connected as ${field(event, 'status')}.`],
  'peer.disconnected': (event) => [['name', field(event, 'sender')], ` disconnected. ${field(event, 'reason')}`],
  'connection.refused': (event) => [
    ['name', field(event, 'recipient')],
    ['bad', ' was refused. '],
    field(event, 'reason'),
  ],
};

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
    // The operator has the reason for a refused command in its own reply.
    if (UNTOLD.has(event.type) || (event.type === 'command.refused' && event.recipient === OPERATOR)) return;
    const sentence = SENTENCES[event.type]?.(event);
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
    if (known && !retried && !task.answer) card.stream(known.output);
    this.post(card);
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
    const replaced = this.cards.get(id);
    if (replaced) this.scrollback.remove(replaced);
    this.scrollback.add(card);
    this.cards.delete(id);
    this.cards.set(id, card);
    const [oldest] = this.cards.keys();
    if (oldest && this.cards.size > MAX_CARDS) this.cards.delete(oldest);
  }
}
