import { EventEmitter, once } from 'node:events';
import type { SessionUpdate, ToolCallContent, ToolCallUpdate, ToolKind } from '@agentclientprotocol/sdk';
import * as z from 'zod';
import { oneLine } from '../../../shared/text.ts';

const INPUT_WAIT_MS = 5000;
const inputSchema = z.record(z.string(), z.unknown());

/** All that an agent has said of one tool call. It tells it in pieces, and may repeat none of them when it asks. */
export interface SeenCall {
  id: string;
  name?: string;
  kind?: ToolKind;
  firstTitle: string;
  title: string;
  input: Record<string, unknown>;
  paths: string[];
  content: ToolCallContent[];
  meta?: unknown;
}

/** What the agent says and does during one prompt. */
export class Transcript {
  /** Its words since its last tool call. What comes before one is commentary. */
  answer = '';
  /** The answer is an error's text. */
  failed = false;
  private messageId?: string;
  private readonly calls = new Map<string, SeenCall>();
  private readonly begun = new Set<string>();
  private readonly beginnings = new EventEmitter();

  constructor(private readonly output: (text: string) => void) {}

  take(update: SessionUpdate): void {
    if (update.sessionUpdate === 'agent_message_chunk' && update.content.type === 'text') {
      const messageId = update.messageId ?? undefined;
      const text = (this.answer && messageId !== this.messageId ? '\n\n' : '') + update.content.text;
      this.messageId = messageId;
      this.answer += text;
      this.output(text);
    } else if (update.sessionUpdate === 'notice') {
      this.output(`\n[${update.severity}] ${oneLine(`${update.title} ${update.description ?? ''}`, 300)}\n`);
    } else if (update.sessionUpdate === 'tool_call' || update.sessionUpdate === 'tool_call_update') {
      const call = this.note(update);
      if (update.status && update.status !== 'pending') this.begin(call);
      if (update.status === 'completed' || update.status === 'failed') this.calls.delete(call.id);
    }
  }

  note(update: ToolCallUpdate): SeenCall {
    const { toolCallId: id, rawInput } = update;
    const known = this.calls.get(id);
    if (!known && !this.begun.has(id)) this.answer = '';
    const title = update.title ?? known?.title ?? '';
    const input = inputSchema.safeParse(rawInput ?? {}).data ?? { input: rawInput };
    const call: SeenCall = {
      id,
      name: update.name ?? known?.name,
      kind: update.kind ?? known?.kind,
      firstTitle: known?.firstTitle ?? title,
      title,
      input: { ...known?.input, ...input },
      paths: update.locations?.length ? update.locations.map(({ path }) => path) : (known?.paths ?? []),
      content: update.content ?? known?.content ?? [],
      meta: update['_meta'] ?? known?.meta,
    };
    this.calls.set(id, call);
    return call;
  }

  /** Waits for a call's input. If it never comes, the call is one that can't be mapped, and is asked about. */
  async inputOf(id: string): Promise<void> {
    if (this.begun.has(id)) return;
    await once(this.beginnings, `call ${id}`, { signal: AbortSignal.timeout(INPUT_WAIT_MS) }).catch(() => {});
  }

  /** Shows a call, once. Its first report is too early for that: the title is still a placeholder. */
  begin({ id, kind, title }: SeenCall): void {
    if (this.begun.has(id)) return;
    this.begun.add(id);
    this.output(`\n[${kind ?? 'tool'}] ${oneLine(title, 160)}\n`);
    this.beginnings.emit(`call ${id}`);
  }
}
