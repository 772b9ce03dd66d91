import type { Store } from '../../audits/store.ts';
import { HUB, OPERATOR } from '../../shared/alias.ts';
import { newId } from '../../shared/id.ts';
import { usageProblem } from '../../shared/problem.ts';
import type { Decision, Ruling } from '../../shared/protocol.ts';
import { redact } from '../../shared/secrets/redact.ts';
import { oneLine } from '../../shared/text.ts';
import type { Request, Requests } from '../mesh/requests.ts';
import type { Obstacle } from '../mesh/task.ts';
import { DECIDED, decider, type InboxItem, type InboxSource } from './inbox.ts';
import { type Grant, type PermissionState, permissionFold, type Question } from './permission-fold.ts';

/** Tool calls that the policy, which each peer applies itself, leaves to the operator; and the yeses to remember. */
export class Permissions implements InboxSource {
  private readonly fold: { readonly state: PermissionState };

  constructor(
    private readonly store: Store,
    private readonly requests: Requests,
  ) {
    this.fold = store.fold(permissionFold);
    requests.judges.push((request) => this.judge(request));
  }

  grants(): Grant[] {
    return [...this.fold.state.grants.values()];
  }

  revoke(id: string): Grant {
    const grant = this.fold.state.grants.get(id);
    if (!grant)
      throw usageProblem(
        `No remembered permission has the id ${JSON.stringify(id.slice(0, 40))}. "grants" lists them.`,
      );
    this.store.emit({
      type: 'permission.revoked',
      sender: OPERATOR,
      recipient: grant.alias,
      grant: id,
      pattern: grant.pattern,
    });
    return grant;
  }

  waiting(): Question[] {
    return [...this.fold.state.questions.values()].filter((question) => !question.decision);
  }

  item(id: string): InboxItem | undefined {
    const question = this.fold.state.questions.get(id);
    if (!question || question.decision) return undefined;
    const { alias, since, task, tool, text, reason, patterns } = question;
    const effect = `${alias} makes this ${tool} call, in task ${task}.`;
    return { id, kind: 'permission', from: alias, since, what: text, why: reason, effect, marks: [], patterns };
  }

  decide(item: string, decision: Decision, always: boolean): void {
    const { alias = '', task = '', patterns = [] } = this.fold.state.questions.get(item) ?? {};
    const fresh = patterns.filter((pattern) => !this.isGranted(alias, pattern));
    const grants = always ? fresh.map((pattern) => ({ id: newId(), alias, pattern })) : undefined;
    this.store.emit({
      type: `permission.${decision}`,
      sender: decider(decision),
      recipient: alias,
      task,
      item,
      grants,
    });
    this.requests.review();
  }

  private isGranted(alias: string, pattern: string): boolean {
    return this.grants().some((grant) => grant.alias === alias && grant.pattern === pattern);
  }

  private judge({ ref, peer: { alias }, task: { id: task }, need }: Request): Ruling | Obstacle | undefined {
    if (need.kind !== 'tool') return undefined;
    const shown = redact(need.what);
    const ask = { task, tool: oneLine(redact(need.tool).text, 100), text: shown.text, reason: redact(need.why).text };
    if (need.verdict === 'deny') {
      this.store.emit({ type: 'permission.blocked', sender: alias, recipient: HUB, ...ask });
      return { decision: 'denied', reason: `The tool policy forbids this. ${ask.reason}` };
    }

    const known = [...this.fold.state.questions.values()].find((asked) => asked.ref === ref && asked.task === task);
    const item = known?.id ?? newId();
    if (known && known.text !== ask.text) return { decision: 'denied', reason: 'That is not what was asked.' };
    if (known?.decision) return { decision: known.decision, reason: `The request ${DECIDED[known.decision]}.` };
    if (!known) {
      // A pattern may quote the call, and so its secret.
      const patterns = shown.kinds.length > 0 ? [] : need.patterns;
      if (patterns.length > 0 && patterns.every((pattern) => this.isGranted(alias, pattern))) {
        this.store.emit({ type: 'permission.recalled', sender: alias, recipient: HUB, ...ask });
        return { decision: 'approved' };
      }
      this.store.emit({ type: 'permission.asked', sender: alias, recipient: OPERATOR, item, ref, ...ask, patterns });
    }
    const why = `${alias} asks to use ${ask.tool}: ${oneLine(ask.text, 200)}`;
    return { why, remedies: [`approve ${item}`, `deny ${item}`], item, isBrief: true };
  }
}
