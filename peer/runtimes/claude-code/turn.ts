import { cancellation, endingOf, reportUnknownUsage } from '../../open/desk.ts';
import type { Ending, Job } from '../runtime.ts';
import { type HookEvent, type HookReply, halt, isToolEvent } from './hook-event.ts';
import type { ToolGate } from './tool-gate.ts';
import { Transcript } from './transcript.ts';

/** Claude Code does not wait for its StopFailure hook, so an error can be reported after it has gone idle. */
const LOOKS_FOR_LAST_WORD = 60;
const STOPPED_BY_PERSON: Ending = { outcome: 'interrupted', byPerson: true };

/** The turn of Claude Code in which it works on a task, from the receipt to the end. */
export class Turn {
  /** An answer given with send_message. The turn, and so the policy, goes on to its end all the same. */
  answer?: Ending;
  private readonly began = Date.now();
  private readonly transcript?: Transcript;
  /** What the last Stop or StopFailure said. Another plugin's Stop hook may yet make the turn go on. */
  private lastWord?: Ending;
  private idleLooks = 0;

  constructor(
    private readonly job: Job,
    private readonly gate: ToolGate,
    private readonly prompt: HookEvent | undefined,
  ) {
    if (prompt?.transcript_path) this.transcript = new Transcript(prompt.transcript_path, job);
  }

  /** What the person types during a turn is merged into it, under the same id. */
  isFollowedBy({ hook_event_name: name, prompt_id: id }: HookEvent): boolean {
    return name === 'UserPromptSubmit' && id !== this.prompt?.prompt_id;
  }

  async hear(event: HookEvent): Promise<HookReply> {
    const { job } = this;
    const said = event.last_assistant_message?.trim() ? event.last_assistant_message : undefined;
    if (event.hook_event_name === 'Stop')
      this.lastWord = said
        ? endingOf(said)
        : { outcome: 'failed', error: 'Claude Code ended its turn with no answer.' };
    if (event.hook_event_name === 'StopFailure' && event.prompt_id === this.prompt?.prompt_id)
      this.lastWord = { outcome: 'failed', error: `Claude Code failed: ${said ?? event.error}` };
    if (!isToolEvent(event)) return {};

    this.lastWord = undefined;
    this.transcript?.catchUp();
    // A model call follows each tool call, and this is the only place where a cap or a pause can hold it.
    const go = await job.request({ kind: 'model' });
    if (go.decision !== 'approved' && !job.stopped) {
      this.lastWord = { outcome: 'failed', error: go.reason };
      return halt(event, go.reason ?? 'The hub has stopped this task.');
    }
    const reply = await this.gate.judge(event);
    return job.stopped ? halt(event, cancellation(job.id)) : reply;
  }

  isOver(idleSince: number | undefined): boolean {
    const { transcript, lastWord, began } = this;
    transcript?.catchUp();
    const isExplained = lastWord !== undefined || transcript?.wasInterrupted === true;
    if (idleSince === undefined) return isExplained;
    if (idleSince >= began && idleSince < Infinity) return isExplained || ++this.idleLooks > LOOKS_FOR_LAST_WORD;
    // Background work of the person's own keeps it busy after a turn has ended.
    return lastWord !== undefined && transcript?.hasEnded === true;
  }

  settleUp(): void {
    this.transcript?.catchUp();
    if (!this.transcript?.counted.size) reportUnknownUsage(this.job);
  }

  get ending(): Ending {
    return this.answer ?? this.lastWord ?? STOPPED_BY_PERSON;
  }
}
