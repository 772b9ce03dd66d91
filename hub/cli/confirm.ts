import type { Invocation, Reply } from '../../shared/protocol.ts';
import { show } from '../../shared/terminal-text.ts';
import { askKey } from './stdin.ts';

/** Lets the operator settle their own held task with one key. With no terminal, or no clear answer, it stays held. */
export async function confirm(reply: Reply, call: (invocation: Invocation) => Promise<Reply>): Promise<Reply> {
  if (!reply.confirm || !process.stdin.isTTY || !process.stderr.isTTY) return reply;
  const { item, card, next } = reply.confirm;
  show(process.stderr, card);
  const key = await askKey('Send it? y: yes, n: no, any other key: leave it in the inbox ');
  if (key !== 'y' && key !== 'n') return reply;
  const decided = await call({ command: key === 'y' ? 'approve' : 'deny', input: { id: item } });
  return decided.exit === 0 ? call(next) : decided;
}
