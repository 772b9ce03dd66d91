import type {
  ClientContext,
  PromptResponse,
  RequestPermissionRequest,
  RequestPermissionResponse,
  SessionNotification,
  StopReason,
} from '@agentclientprotocol/sdk';
import { oneLine } from '../../../shared/text.ts';
import type { Ending, Job } from '../runtime.ts';
import type { Dialect } from './dialects/dialect.ts';
import type { Gate } from './gate.ts';
import type { Meter } from './meter.ts';
import prompts from './prompts.json';
import { modeIn, type Session } from './session.ts';
import { Transcript } from './transcript.ts';

/** An agent that ends its turn at each refusal could otherwise be prompted for ever. */
const MAX_PROMPTS = 8;
const CANCELLED: RequestPermissionResponse = { outcome: { outcome: 'cancelled' } };

const CUT_SHORT: Record<Exclude<StopReason, 'end_turn'>, string> = {
  max_tokens: 'The agent reached its limit of tokens. Ask for less at a time.',
  max_turn_requests: 'The agent reached its limit of steps. Reply to the task to let it go on.',
  refusal: 'The model declined the task.',
  cancelled: 'The agent stopped before it had finished.',
};

/** One task's prompts, and the answers to all that the agent asks during them. */
export class Conversation {
  /** Aborts, with the reason in words, when the task can't go on. */
  readonly halt = new AbortController();
  /** Set only during a prompt, so that the history replayed by a reload goes nowhere. */
  private turn?: { session: Session; transcript: Transcript; refusals: string[] };

  constructor(
    private readonly job: Job,
    private readonly dialect: Dialect,
    private readonly gate: Gate,
    private readonly meter: Meter,
  ) {}

  get isPrompting(): boolean {
    return this.turn !== undefined;
  }

  onUpdate({ sessionId, update }: SessionNotification): void {
    if (sessionId !== this.turn?.session.id) return;
    const mode = modeIn(update);
    if (mode && mode !== this.turn.session.mode)
      this.halt.abort(`The agent was stopped, because it changed to the mode "${mode}", in which it may not ask.`);
    if (this.dialect.meansFailure?.(update)) this.turn.transcript.failed = true;
    if (update.sessionUpdate === 'usage_update') this.meter.takeCost(update);
    else this.turn.transcript.take(update);
  }

  async onPermission({ toolCall, options }: RequestPermissionRequest): Promise<RequestPermissionResponse> {
    if (!this.turn) return CANCELLED;
    const { transcript, refusals } = this.turn;
    if (this.dialect.asksEarly) await transcript.inputOf(toolCall.toolCallId);
    const call = transcript.note(toolCall);
    transcript.begin(call);
    // "Always" would let later calls past the policy, and would outlive the task in the agent's own settings.
    const yes = options.find(({ kind }) => kind === 'allow_once');
    const no = options.find(({ kind }) => kind === 'reject_once');
    const ruling = yes
      ? await this.gate.rule(call)
      : { decision: 'denied', reason: 'It could not be allowed just once.' };
    // Whatever the ruling, a model call comes next.
    if (!(await this.mayCallModel())) return CANCELLED;
    if (ruling.decision !== 'approved') {
      refusals.push(`${oneLine(call.title, 200)}: ${ruling.reason ?? ruling.decision}`);
      this.job.output(`[refused] ${ruling.reason ?? ''}\n`);
    }
    const chosen = ruling.decision === 'approved' ? yes : no;
    return chosen ? { outcome: { outcome: 'selected', optionId: chosen.optionId } } : CANCELLED;
  }

  /** Prompts until there is an answer. After a refusal, some agents end the turn without one. */
  async carryOut(agent: ClientContext, session: Session, task: string): Promise<Ending> {
    let text = task;
    for (let sent = 1; await this.mayCallModel(); sent++) {
      const transcript = new Transcript((words) => this.job.output(words));
      const refusals: string[] = [];
      this.turn = { session, transcript, refusals };
      const { stopReason } = await this.prompt(agent, session.id, text);
      if (this.halt.signal.aborted) break;
      const result = transcript.answer.trim() || undefined;
      if (transcript.failed) return { outcome: 'failed', error: `The agent failed. ${result ?? ''}`.trim() };
      if (stopReason === 'end_turn' && result) return { outcome: 'done', result };
      const gaveUp = refusals.length > 0 && stopReason === 'cancelled';
      if (stopReason !== 'end_turn' && !gaveUp) return { outcome: 'failed', result, error: CUT_SHORT[stopReason] };
      if (sent === MAX_PROMPTS || (text === prompts.silent && refusals.length === 0))
        return { outcome: 'failed', error: ['The agent ended its turn with no answer.', ...refusals].join('\n') };
      text = refusals.length > 0 ? [prompts.refused, ...refusals].join('\n') : prompts.silent;
    }
    return { outcome: 'failed', error: String(this.halt.signal.reason) };
  }

  private async prompt(agent: ClientContext, sessionId: string, text: string): Promise<PromptResponse> {
    // If the notice can't be sent, the process has gone, which is what was wanted.
    const cancel = (): void => void agent.notify('session/cancel', { sessionId }).catch(() => {});
    this.halt.signal.addEventListener('abort', cancel);
    let response: PromptResponse | undefined;
    try {
      response = await agent.request('session/prompt', { sessionId, prompt: [{ type: 'text', text }] });
      return response;
    } finally {
      // The SDK hands a response over in fewer steps than the updates that came just before it.
      await new Promise(setImmediate);
      this.halt.signal.removeEventListener('abort', cancel);
      this.turn = undefined;
      this.meter.endPrompt(response);
    }
  }

  private async mayCallModel(): Promise<boolean> {
    const ruling = await this.job.request({ kind: 'model' });
    if (ruling.decision !== 'approved') this.halt.abort(ruling.reason ?? 'The hub allowed no model call.');
    return !this.halt.signal.aborted;
  }
}
