import type { Registry } from '../../registry/registry.ts';
import { HUB } from '../../shared/alias.ts';
import { newId } from '../../shared/id.ts';
import type { ResultFrame, Run } from '../../shared/protocol.ts';
import type { Screen } from '../../shared/screening/finding.ts';
import { checkAnswer, redactionNotice } from './checkpoint.ts';
import type { Dispatch } from './dispatch.ts';
import type { Peer, Presence } from './presence.ts';
import { isInFlight, type Task } from './task.ts';
import type { Tasks } from './tasks.ts';

const REPORTS_OF_AN_END = new Set(['task.done', 'task.failed', 'task.flagged', 'task.late', 'task.stopped']);

/** Turns what peers report, and their coming and going, into the true state of each task. */
export class Reports {
  /** Set while the hub itself is ending connections, which says nothing about the peers. */
  closing = false;
  private readonly greeted = new WeakSet<Peer>();

  constructor(
    private readonly tasks: Tasks,
    private readonly dispatch: Dispatch,
    private readonly registry: Registry,
    private readonly screen: Screen,
    presence: Presence,
  ) {
    presence.onReady.add((peer) => this.reconcile(peer));
    presence.onGone.add((peer) => {
      if (!this.closing) this.peerLost(peer.alias, 'Its peer went away.');
    });
  }

  /** A task that was only sent stays as it is: the peer's journal will tell whether it started. */
  peerLost(alias: string, reason: string): void {
    for (const task of this.openFor(alias)) {
      if (isInFlight(task) && task.acknowledged) this.interrupt(task, reason);
      else this.tasks.touch(task);
    }
  }

  acknowledged(peer: Peer, run: Run): void {
    const task = this.current(peer, run);
    if (task && !task.acknowledged) this.note('task.delivered', task, run);
  }

  started(peer: Peer, run: Run): void {
    const task = this.current(peer, run);
    if (task && task.state !== 'running') this.note('task.running', task, run);
  }

  alive(peer: Peer): void {
    for (const [id, attempt] of peer.runs) {
      const task = this.current(peer, { id, attempt });
      if (task?.state === 'stalled' && task.acknowledged) this.note('task.running', task, task);
    }
  }

  async finished(peer: Peer, frame: ResultFrame): Promise<void> {
    const { id, attempt } = frame;
    const task = this.current(peer, frame);
    if (task) this.settle(peer, task, frame);
    else if (peer.runs.get(id) === attempt) await this.keepLate(peer, frame);
    if (peer.runs.get(id) === attempt) peer.runs.delete(id);
    peer.connection.send({ type: 'recorded', id, attempt });
    this.dispatch.feed(peer);
  }

  /** The task, if this run is this peer's and still counts for it. */
  current(peer: Peer, { id, attempt }: Run): Task | undefined {
    const task = this.tasks.open.byId.get(id);
    if (task?.alias !== peer.alias || task.state === 'held' || peer.runs.get(id) !== attempt) return undefined;
    // A run that survived its interruption makes a retry that has not been sent needless.
    if (task.sentTo === undefined) return task.mayRejoin && attempt === task.attempt - 1 ? task : undefined;
    return attempt === task.attempt ? task : undefined;
  }

  /** Compares what a returning peer holds with what the log says it was sent. */
  private reconcile(peer: Peer): void {
    if (!this.greeted.has(peer)) {
      this.greeted.add(peer);
      for (const { id, attempt } of peer.hello.holding) peer.runs.set(id, attempt);
      // Newest first, because each task that is returned goes to the front of the queue.
      for (const task of this.openFor(peer.alias).toReversed()) {
        this.tasks.touch(task);
        if (!isInFlight(task) || peer.runs.get(task.id) === task.attempt) continue;
        if (task.acknowledged || task.sentTo !== peer.hello.epoch) {
          this.interrupt(task, 'Its peer came back with no record of it, so it may have started.');
        } else {
          const reason = 'It never reached the peer.';
          const { id, alias, attempt } = task;
          this.tasks.record({ type: 'task.returned', sender: HUB, recipient: alias, task: id, attempt, reason });
        }
      }
      for (const run of peer.hello.holding)
        if (!this.current(peer, run)) peer.connection.send({ type: 'cancel', id: run.id });
    }
    this.dispatch.feed(peer);
  }

  private settle(peer: Peer, task: Task, frame: ResultFrame): void {
    if (frame.outcome === 'interrupted' || frame.outcome === 'cancelled') {
      const reason = frame.byPerson
        ? 'The person at its terminal stopped it.'
        : 'Its peer stopped or died while running it.';
      if (isInFlight(task)) this.interrupt(task, reason, !frame.byPerson);
      return;
    }
    const { outcome, answer, findings } = this.read(peer, frame);
    const event = { sender: task.alias, recipient: task.from, task: task.id, attempt: frame.attempt, ...answer };
    // A new id for the item, so that a yes meant for the task can't fall on its answer.
    if (findings.length > 0) this.tasks.record({ type: 'task.flagged', ...event, outcome, item: newId(), findings });
    else this.tasks.record({ type: outcome === 'done' ? 'task.done' : 'task.failed', ...event });
  }

  /** The end of a run that no longer counts, such as a cancelled one, is logged once, with any result it had. */
  private async keepLate(peer: Peer, frame: ResultFrame): Promise<void> {
    const { id, attempt } = frame;
    const history = await this.tasks.history(id);
    const sent = history.find((event) => event.type === 'task.sent' && event.attempt === attempt);
    const repeat = history.some(
      (event) => REPORTS_OF_AN_END.has(event.type) && 'attempt' in event && event.attempt === attempt,
    );
    if (sent?.recipient !== peer.alias || repeat || peer.connection.ended || peer.runs.get(id) !== attempt) return;
    const run = { sender: peer.alias, recipient: sent.sender, task: id, attempt };
    if (frame.outcome === 'cancelled' || frame.outcome === 'interrupted') {
      this.tasks.record({ type: 'task.stopped', ...run });
    } else {
      const { outcome, answer, findings } = this.read(peer, frame);
      this.tasks.record({
        type: 'task.late',
        ...run,
        ...answer,
        outcome,
        findings: findings.length > 0 ? findings : undefined,
      });
    }
  }

  private read(peer: Peer, frame: ResultFrame): ReturnType<typeof checkAnswer> {
    const checked = checkAnswer(this.screen, frame);
    const { redacted } = checked.answer;
    if (redacted)
      peer.connection.send({ type: 'notice', text: redactionNotice(`your answer to task ${frame.id}`, redacted) });
    return checked;
  }

  private interrupt(task: Task, reason: string, mayRetry: boolean = true): void {
    const { id, alias, from, attempt } = task;
    this.tasks.record({ type: 'task.interrupted', sender: alias, recipient: from, task: id, attempt, reason });
    if (mayRetry && task.state === 'interrupted' && attempt <= (this.registry.find(alias)?.retry ?? 0))
      this.tasks.retry(task, HUB, alias);
  }

  private note(type: 'task.delivered' | 'task.running', task: Task, { attempt }: Run): void {
    this.tasks.record({ type, sender: task.alias, recipient: task.from, task: task.id, attempt });
  }

  private openFor(alias: string): Task[] {
    return [...(this.tasks.open.byAlias.get(alias) ?? [])];
  }
}
