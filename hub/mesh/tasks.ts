import { taskHistory } from '../../audits/history.ts';
import type { Store } from '../../audits/store.ts';
import { OPERATOR } from '../../shared/alias.ts';
import type { AuditEvent, Draft, Hold, Submission } from '../../shared/events.ts';
import { ID_SHAPE, newId, readId } from '../../shared/id.ts';
import { MAX_OPEN_TASK_BYTES, MAX_OPEN_TASKS_PER_PEER, MAX_TEXT_BYTES, MIB, tooLarge } from '../../shared/limits.ts';
import { Problem, usageProblem } from '../../shared/problem.ts';
import type { Finding, Screen } from '../../shared/screening/finding.ts';
import { checkText } from './checkpoint.ts';
import type { Task } from './task.ts';
import { type OpenTasks, taskFold } from './task-fold.ts';
import { isTaskEvent, step } from './task-steps.ts';

type TaskDraft = Extract<Draft, { type: `task.${string}` }>;

export interface Origin {
  from: string;
  parent?: string;
  /** It is held whatever it says. */
  needsYes?: boolean;
}

const UNVOUCHED: Finding = {
  rule: 'agent-request',
  reason: 'An agent that is not a lead asks for this',
  start: 0,
  end: 0,
};

/** Takes tasks on, records what becomes of them, and tells whoever waits. */
export class Tasks {
  /** Hears of each changed task once the code that changed it has finished, and so never sees half a step. */
  readonly onChange = new Set<(task: Task) => void>();
  private readonly fold: { readonly state: OpenTasks };
  private readonly watchers = new Map<string, Set<() => void>>();
  private changed = new Set<Task>();

  constructor(
    private readonly store: Store,
    private readonly screen: Screen,
  ) {
    this.fold = store.fold(taskFold);
  }

  get open(): OpenTasks {
    return this.fold.state;
  }

  record(draft: TaskDraft): void {
    const known = this.open.byId.get(draft.task);
    this.store.emit(draft);
    const task = known ?? this.open.byId.get(draft.task);
    if (task) this.touch(task);
  }

  /** Tells the listeners to look at a task again. */
  touch(task: Task): void {
    if (this.changed.size === 0) queueMicrotask(() => this.announce());
    this.changed.add(task);
  }

  /** Has those who wait on these tasks look again, though the tasks themselves have not changed. */
  wake(tasks: ReadonlySet<Task> | undefined): void {
    for (const [id, listeners] of this.watchers) {
      const task = this.open.byId.get(id);
      if (task && tasks?.has(task)) for (const listener of listeners) listener();
    }
  }

  watch(id: string, listener: () => void): () => void {
    const listeners = this.watchers.get(id) ?? new Set();
    this.watchers.set(id, listeners.add(listener));
    return () => {
      if (listeners.delete(listener) && listeners.size === 0) this.watchers.delete(id);
    };
  }

  /** One task for each alias. Risky text is held, as one inbox item for them all. */
  submit(
    { from, parent, needsYes }: Origin,
    aliases: string[],
    given: string,
    group?: Pick<Submission, 'broadcast' | 'atOnce' | 'thread'>,
  ): Task[] {
    this.assertRoom(aliases, given);
    const { text, redacted, findings } = checkText(this.screen, given);
    if (needsYes) findings.push(UNVOUCHED);
    return aliases.map((alias) => {
      const task = newId();
      const hold = findings.length > 0 ? { item: group?.broadcast ?? task, findings } : undefined;
      return this.enqueue(from, alias, { task, attempt: 1, text, redacted, parent, ...group }, hold);
    });
  }

  /** A further attempt under the same id. Text that never had its yes is screened again. */
  retry(task: Task, by: string, alias: string): Task {
    if (!this.open.byId.has(task.id)) this.assertRoom([alias], task.text);
    const findings = task.cleared ? [] : [...this.screen(task.text), ...(task.from === OPERATOR ? [] : [UNVOUCHED])];
    const hold = findings.length > 0 ? { item: task.id, findings } : undefined;
    const submission = {
      task: task.id,
      attempt: task.attempt + 1,
      text: task.text,
      after: task.state,
      by,
      thread: task.thread,
      parent: task.parent,
    };
    return this.enqueue(task.from, alias, submission, hold);
  }

  /** Cancels a task, and the tasks that its agent gave to others for it. */
  cancel(task: Task, by: string, reason?: string): void {
    const parts = task.acknowledged
      ? [...this.open.byId.values()].filter((each) => each.parent === task.id && !each.answer)
      : [];
    for (const part of parts) this.cancel(part, by, `Task ${task.id}, which it was for, was cancelled.`);
    this.record({ type: 'task.cancelled', sender: by, recipient: task.alias, task: task.id, reason });
  }

  /** Any task, finished or not. */
  async find(typed: string): Promise<Task> {
    const id = readId(typed);
    let task = this.open.byId.get(id);
    if (!task && ID_SHAPE.test(id)) {
      for (const event of await this.history(id)) if (isTaskEvent(event)) task = step(task, event);
    }
    task = this.open.byId.get(id) ?? task;
    if (!task) throw usageProblem(`No task has the id ${JSON.stringify(typed.slice(0, 40))}.`);
    return task;
  }

  history(id: string): Promise<AuditEvent[]> {
    this.store.sync();
    return taskHistory(this.store.home, id);
  }

  private enqueue(sender: string, recipient: string, submission: Submission, hold?: Hold): Task {
    if (hold) this.record({ type: 'task.held', sender, recipient, ...submission, ...hold });
    else this.record({ type: 'task.queued', sender, recipient, ...submission });
    const task = this.open.byId.get(submission.task);
    if (!task) throw this.store.fault ?? new Problem('The task could not be recorded.');
    return task;
  }

  private assertRoom(aliases: string[], text: string): void {
    const bytes = Buffer.byteLength(text);
    if (bytes > MAX_TEXT_BYTES) throw new Problem(tooLarge('The task'));
    if (!/\S/.test(text)) throw usageProblem('The task is empty. Say what is to be done.');
    const full = aliases.find((alias) => (this.open.byAlias.get(alias)?.size ?? 0) >= MAX_OPEN_TASKS_PER_PEER);
    if (full)
      throw new Problem(`"${full}" has ${MAX_OPEN_TASKS_PER_PEER} unfinished tasks. Let it catch up, or cancel some.`);
    if (this.open.bytes + bytes * aliases.length > MAX_OPEN_TASK_BYTES) {
      throw new Problem(
        `Unfinished tasks may hold ${MAX_OPEN_TASK_BYTES / MIB} MiB in all. Let the team catch up, or cancel some.`,
      );
    }
  }

  private announce(): void {
    const { changed } = this;
    this.changed = new Set();
    for (const task of changed) {
      for (const listener of this.onChange) listener(task);
      for (const listener of this.watchers.get(task.id) ?? []) listener();
    }
  }
}
