import type { JSONRPCMessage, RequestId } from '@modelcontextprotocol/server';
import { StdioServerTransport } from '@modelcontextprotocol/server/stdio';

/** Stdio that tells when a result has left for the client, and when the client has gone. */
export class ReceiptTransport extends StdioServerTransport {
  readonly onWritten = new Map<RequestId, () => void>();

  constructor(private readonly onGone: () => void) {
    super();
  }

  override async send(message: JSONRPCMessage): Promise<void> {
    await super.send(message);
    if (!('result' in message)) return;
    const listener = this.onWritten.get(message.id);
    this.onWritten.delete(message.id);
    // A write to a dead client fails only after it has returned, and an empty one behind it reports that.
    if (listener) process.stdout.write('', (error) => error ?? listener());
  }

  override async close(): Promise<void> {
    await super.close();
    this.onGone();
  }
}
