import { demand, demandPairs, KEY, mockModel, sinceLastAnswer, textOf } from './mock-model.ts';

function blocksOf(message, type) {
  const content = message?.content ?? [];
  return (typeof content === 'string' ? [{ type: 'text', text: content }] : content).filter((b) => b.type === type);
}

function stepsOf(message) {
  if (message.role === 'assistant') return { answer: blocksOf(message, 'tool_use').length === 0 };
  const results = blocksOf(message, 'tool_result').map(({ content }) => ({ result: textOf(content) }));
  return [...results, { user: textOf(blocksOf(message, 'text')) }];
}

function blockEvents(block, index) {
  const [empty, delta] =
    block.type === 'text'
      ? [{ text: '' }, { type: 'text_delta', text: block.text }]
      : [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }];
  return [
    { type: 'content_block_start', index, content_block: { ...block, ...empty } },
    { type: 'content_block_delta', index, delta },
    { type: 'content_block_stop', index },
  ];
}

const dialect = {
  env: (url) => ({ ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY }),
  error: (status, message) => ({
    type: 'error',
    error: { type: status === 401 ? 'authentication_error' : 'invalid_request_error', message },
  }),

  read({ method, url, headers }, { model, max_tokens, system, messages, tools = [] }) {
    const [path] = url.split('?');
    // Claude Code checks that the host answers.
    if (method === 'HEAD') return { json: {} };
    demand(method === 'POST' && /^\/v1\/messages(\/count_tokens)?$/.test(path), 404, 'Not found');
    demand(headers['x-api-key'] === KEY, 401, 'invalid x-api-key');
    demand(headers['anthropic-version'], 400, 'anthropic-version: header is required');
    if (path.endsWith('count_tokens')) return { json: { input_tokens: 1000 } };
    demand(model?.startsWith('claude-') && max_tokens > 0, 400, 'model and max_tokens are required');
    for (const at of [-1, ...messages.keys()]) {
      const calls = blocksOf(messages[at], 'tool_use').map(({ id }) => id);
      const results = blocksOf(messages[at + 1], 'tool_result').map(({ tool_use_id }) => tool_use_id);
      demandPairs(calls, results);
    }
    return {
      system: textOf(system),
      history: JSON.stringify(messages),
      tools: tools.map(({ name }) => name),
      ...sinceLastAnswer(messages.flatMap(stepsOf)),
    };
  },

  write({ id, text, call, usage }, { model, stream }) {
    const content = [
      ...(text ? [{ type: 'text', text }] : []),
      ...(call ? [{ type: 'tool_use', id: `toolu_${id}`, ...call }] : []),
    ];
    const stop = { stop_reason: call ? 'tool_use' : 'end_turn', stop_sequence: null };
    const tokens = { input_tokens: usage.input, output_tokens: usage.output };
    const message = { id: `msg_${id}`, type: 'message', role: 'assistant', model, content, ...stop, usage: tokens };
    if (!stream) return { json: message };
    const begun = { ...message, content: [], stop_reason: null, usage: { ...tokens, output_tokens: 0 } };
    return {
      events: [
        { type: 'message_start', message: begun },
        ...content.flatMap(blockEvents),
        { type: 'message_delta', delta: stop, usage: { output_tokens: usage.output } },
        { type: 'message_stop' },
      ],
    };
  },
};

/** Anthropic's Messages API, as Claude Code and opencode use it. See `mockModel` for the script. */
export function mockMessages(script) {
  return mockModel(dialect, script);
}
