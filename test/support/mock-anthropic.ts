import { once } from 'node:events';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';
import { flawIn, signatureFor } from './anthropic-request.ts';

export const API_KEY = 'test-key';

const MODELS = ['claude-opus-5-6', 'claude-sonnet-5-6', 'claude-haiku-5-5', 'claude-fable-5-2', 'claude-sonnet-5-5'];

function objection(request, body) {
  if (request.method !== 'POST' || request.url !== '/v1/messages') return [404, 'not_found_error', 'Not found'];
  const key = request.headers['x-api-key'] ?? request.headers.authorization?.replace(/^Bearer /, '');
  if (key !== API_KEY) return [401, 'authentication_error', 'invalid API key'];
  if (!request.headers['anthropic-version'])
    return [400, 'invalid_request_error', 'anthropic-version: header is required'];
  const flaw = flawIn(body);
  if (flaw) return [400, 'invalid_request_error', flaw];
  return MODELS.includes(body.model) ? undefined : [404, 'not_found_error', `model: ${body.model}`];
}

/**
 * The Messages API on loopback. `script(body)` says how to answer: `{ error: [status, type, message], headers }`, or
 * `{ text: [piece | promise to wait for, ...], stop, details, usage, breakOff: 'error' | 'drop' | 'end' }`.
 * After the text come `blocks`, as they are, and `calls: [[tool, input or raw JSON], ...]`.
 */
export async function mockAnthropic(script) {
  const mock = { requests: [], aborted: 0, env: {} };
  const server = createServer(async (request, response) => {
    const body = await json(request);
    mock.requests.push(body);
    const refusal = objection(request, body);
    const reply = refusal ? { error: refusal } : script(body);
    if (reply.error) {
      const [status, type, message, details] = reply.error;
      response.writeHead(status, { 'content-type': 'application/json', ...reply.headers });
      return response.end(JSON.stringify({ type: 'error', error: { type, message, details } }));
    }
    response.on('close', () => response.writableEnded || mock.aborted++);
    response.writeHead(200, { 'content-type': 'text/event-stream' });
    const emit = (type, data = {}) =>
      new Promise((done) => response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...data })}\n\n`, done));
    const { output_tokens = 7, ...input } = { input_tokens: 25, ...reply.usage };
    const message = {
      id: 'msg_1',
      type: 'message',
      role: 'assistant',
      model: body.model,
      content: [],
      stop_reason: null,
    };
    await emit('message_start', { message: { ...message, usage: { ...input, output_tokens: 1 } } });
    await emit('content_block_start', { index: 0, content_block: { type: 'thinking', thinking: '', signature: '' } });
    await emit('content_block_delta', { index: 0, delta: { type: 'signature_delta', signature: signatureFor(body) } });
    await emit('content_block_stop', { index: 0 });
    await emit('ping');
    if (reply.text) await emit('content_block_start', { index: 1, content_block: { type: 'text', text: '' } });
    for (const piece of reply.text ?? []) {
      await (typeof piece === 'string'
        ? emit('content_block_delta', { index: 1, delta: { type: 'text_delta', text: piece } })
        : piece);
    }
    if (reply.breakOff === 'drop') return response.destroy();
    if (reply.breakOff === 'error') await emit('error', { error: { type: 'overloaded_error', message: 'Overloaded' } });
    if (reply.breakOff) return response.end();
    if (reply.text) await emit('content_block_stop', { index: 1 });
    let index = reply.text ? 2 : 1;
    for (const content_block of reply.blocks ?? []) {
      await emit('content_block_start', { index, content_block });
      await emit('content_block_stop', { index: index++ });
    }
    for (const [name, input] of reply.calls ?? []) {
      const id = `toolu_${mock.requests.length}_${index}`;
      const content_block = { type: 'tool_use', id, name, input: {}, caller: { type: 'direct' } };
      const partial_json = typeof input === 'string' ? input : JSON.stringify(input);
      await emit('content_block_start', { index, content_block });
      await emit('content_block_delta', { index, delta: { type: 'input_json_delta', partial_json } });
      await emit('content_block_stop', { index: index++ });
    }
    const delta = {
      stop_reason: reply.stop ?? (reply.calls ? 'tool_use' : 'end_turn'),
      stop_sequence: null,
      stop_details: reply.details ?? null,
    };
    await emit('message_delta', { delta, usage: { output_tokens } });
    await emit('message_stop');
    return response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  mock.env = { ANTHROPIC_API_KEY: API_KEY, ANTHROPIC_BASE_URL: `http://127.0.0.1:${server.address().port}` };
  return mock;
}
