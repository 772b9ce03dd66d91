import type { CallToolResult, McpServer } from '@modelcontextprotocol/server';
import * as z from 'zod';
import { aliasKey, OPERATOR } from '../../shared/alias.ts';
import { readId } from '../../shared/id.ts';
import { messageOf, Problem } from '../../shared/problem.ts';
import type { Acting } from './acting.ts';
import type { ReceiptTransport } from './receipt-transport.ts';
import texts from './tool-texts.json' with { type: 'json' };

export function textResult(...parts: string[]): CallToolResult {
  return { content: [{ type: 'text', text: parts.join('\n\n') }] };
}

async function sendMessage(acting: Acting, to: string, text: string): Promise<CallToolResult> {
  const { seat } = acting;
  // First, because the peer keeps an answer on disk and so needs no hub for it.
  const answered = seat?.answer(readId(to), text);
  if (answered) return textResult(answered);
  const stranger = await acting.strangerNote();
  if (!seat || !stranger) return textResult((await acting.hear('send', { to, text })).said);
  if (aliasKey(to) === OPERATOR) return textResult(await seat.say(text), stranger);
  throw new Problem(`It did not reach ${to}. ${await seat.say(`For ${to}: ${text}`)}\n\n${stranger}`);
}

/** The four tools of claude-peers-mcp, under the same names and arguments, so that prompts written for it work. */
export function addPeerTools(server: McpServer, acting: Acting, transport: ReceiptTransport): void {
  const scope = z.enum(['machine', 'directory', 'repo']).describe(texts.scope);
  server.registerTool(
    'list_peers',
    { description: texts.list_peers, inputSchema: z.object({ scope }), annotations: { readOnlyHint: true } },
    async (input) => textResult((await acting.strangerNote()) ?? (await acting.hear('peers', input)).said),
  );

  const message = z.string().regex(/\S/, 'it is empty').describe(texts.message);
  server.registerTool(
    'send_message',
    { description: texts.send_message, inputSchema: z.object({ to_id: z.string().describe(texts.to_id), message }) },
    (input) => sendMessage(acting, input.to_id, input.message),
  );

  server.registerTool(
    'set_summary',
    { description: texts.set_summary, inputSchema: z.object({ summary: z.string().describe(texts.summary) }) },
    async ({ summary }) => textResult((await acting.hear('summary', { text: summary })).said),
  );

  /** Messages that the client has been given, until the hub has heard so. */
  const given = new Set<string>();
  const fetchMail = async (): Promise<{ said: string; ids: string[] }> => {
    const read = [...given];
    const mail = await acting.hear('messages', { keep: true, read: read.join(',') });
    for (const id of read) given.delete(id);
    return mail;
  };
  server.registerTool(
    'check_messages',
    { description: texts.check_messages, inputSchema: z.object({}) },
    async (_input, { mcpReq }) => {
      const mail = await acting
        .strangerNote()
        .then((said) => (said ? { said, ids: [] } : fetchMail()))
        .catch((error) => ({ said: messageOf(error), ids: undefined }));
      mcpReq.signal.throwIfAborted();
      const work = acting.seat?.collect() ?? [];
      const { said, ids } = mail;
      if (!ids) return { ...textResult(...work, said), isError: work.length === 0 };
      if (ids.length === 0) return textResult(...(work.length > 0 ? work : [said]));
      transport.onWritten.set(mcpReq.id, () => {
        for (const id of ids) given.add(id);
        // If the hub is away, the next check tells it.
        acting.beforeLeaving(fetchMail());
      });
      return textResult(...work, said);
    },
  );
}
