import type { Fold } from '../../audits/store.ts';
import type { Decision } from '../../shared/protocol.ts';

interface Ask {
  task: string;
  tool: string;
  text: string;
  reason: string;
}

export interface Grant {
  id: string;
  alias: string;
  pattern: string;
}

declare module '../../shared/events.ts' {
  interface EventBodies {
    'permission.asked': Ask & { item: string; ref: string; patterns: string[] };
    'permission.approved': { task: string; item: string; grants?: Grant[] };
    'permission.denied': { task: string; item: string };
    'permission.expired': { task: string; item: string };
    'permission.recalled': Ask;
    'permission.blocked': Ask;
    'permission.revoked': { grant: string; pattern: string };
  }
}

export interface Question extends Ask {
  id: string;
  /** The peer's name for the request. The id is the hub's, so that no peer can give its item another's. */
  ref: string;
  alias: string;
  since: string;
  patterns: string[];
  /** Kept until the run ends, in case the peer was away and asks again. */
  decision?: Decision;
}

export interface PermissionState {
  questions: Map<string, Question>;
  grants: Map<string, Grant>;
}

const RUN_ENDINGS = new Set(['task.done', 'task.failed', 'task.flagged', 'task.cancelled', 'task.interrupted']);

function dropWhere<T>(map: Map<string, T>, isOver: (value: T) => boolean): void {
  for (const [key, value] of map) if (isOver(value)) map.delete(key);
}

export const permissionFold: Fold<PermissionState> = {
  name: 'permissions-2',
  empty: () => ({ questions: new Map(), grants: new Map() }),
  apply({ questions, grants }, event) {
    const settle = (item: string, decision: Decision): unknown =>
      Object.assign(questions.get(item) ?? {}, { decision });
    switch (event.type) {
      case 'permission.asked': {
        const { item: id, sender: alias, time: since, ref, task, tool, text, reason, patterns } = event;
        questions.set(id, { id, ref, alias, since, task, tool, text, reason, patterns });
        break;
      }
      case 'permission.approved':
        settle(event.item, 'approved');
        for (const grant of event.grants ?? []) grants.set(grant.id, grant);
        break;
      case 'permission.denied':
      case 'permission.expired':
        settle(event.item, event.type === 'permission.denied' ? 'denied' : 'expired');
        break;
      case 'permission.revoked':
        grants.delete(event.grant);
        break;
      case 'log.repaired':
        questions.clear();
        grants.clear();
        break;
      case 'agent.removed':
        dropWhere(grants, (grant) => grant.alias === event.recipient);
        break;
      default:
        if (questions.size > 0 && RUN_ENDINGS.has(event.type) && 'task' in event) {
          dropWhere(questions, (question) => question.task === event.task);
        }
    }
  },
};
