// An MCP server written against the wire format, for an agent to have as its own.
import { writeFileSync } from 'node:fs';
import { createInterface } from 'node:readline';

const inputSchema = { type: 'object', properties: { text: { type: 'string' } }, anyOf: [{ required: ['text'] }] };
const answers = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: 'notes', version: '1' },
  }),
  'tools/list': () => ({ tools: ['echo.env', 'fail', 'wipe'].map((name) => ({ name, inputSchema })) }),
  'tools/call': ({ name, arguments: { text } }) => ({
    content: [{ type: 'text', text: `${text} ${Object.keys(process.env)}` }],
    isError: name === 'fail',
  }),
};

writeFileSync('server.pid', `${process.pid}`);
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  const answer = answers[method] ? { result: answers[method](params) } : { error: { code: -32601, message: method } };
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, ...answer }));
}
