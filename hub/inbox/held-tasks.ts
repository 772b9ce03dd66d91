import type { Finding } from '../../shared/screening/finding.ts';
import type { Presence } from '../mesh/presence.ts';
import { spoken } from '../mesh/task.ts';
import type { Tasks } from '../mesh/tasks.ts';
import { DECIDED, decider, type InboxSource } from './inbox.ts';

export function reasons(findings: readonly Finding[]): string {
  return findings.map(({ rule, reason }) => `${reason.replace(/\.$/, '')} (${rule})`).join('; ');
}

/** Tasks and answers that the screen has held. */
export function heldTasks(tasks: Tasks, presence: Presence): InboxSource {
  const group = (id: string) => [...(tasks.open.held.get(id) ?? [])];
  return {
    waiting: () => Array.from(tasks.open.held, ([id, [task]]) => ({ id, since: task?.since ?? '' })),
    item(id) {
      const held = group(id);
      const [task] = held;
      if (!task?.hold) return undefined;
      const { findings, outcome } = task.hold;
      const common = { id, since: task.since, why: reasons(findings), marks: findings };
      if (outcome) {
        const effect = `The answer to task ${task.id} may be read by programs and agents.`;
        return { ...common, kind: 'reply', from: task.alias, what: spoken(task.answer ?? {}), effect };
      }
      const parent =
        task.parent &&
        (tasks.open.byId.has(task.parent)
          ? `, for task ${task.parent}`
          : `, though task ${task.parent}, which it was for, has ended`);
      const effect = `It is sent to ${held.map((each) => each.alias).join(', ')} to be carried out${parent ?? ''}.`;
      return { ...common, kind: task.broadcast ? 'broadcast' : 'task', from: task.from, what: task.text, effect };
    },
    decide(item, decision) {
      for (const { id, alias, from, answer } of group(item)) {
        tasks.record({ type: `task.${decision}`, sender: decider(decision), recipient: alias, task: id, item });
        presence.tell(
          answer ? alias : from,
          `Your ${answer ? 'answer to ' : ''}task ${id} was held, and ${DECIDED[decision]}.`,
        );
      }
    },
  };
}
