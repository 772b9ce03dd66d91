// An MCP server with one tool, `lookup`.
import { createInterface } from 'node:readline';

for await (const line of createInterface(process.stdin)) {
  const { id, method, params } = JSON.parse(line);
  const result = {
    initialize: {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: 'tiny', version: '1' },
    },
    'tools/list': {
      tools: [{ name: 'lookup', description: 'Looks it up', inputSchema: { type: 'object', properties: {} } }],
    },
    'tools/call': { content: [{ type: 'text', text: 'quince' }] },
  }[method];
  const answer = result ? { result } : { error: { code: -32601, message: 'Method not found' } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
}
