import { demand, demandPairs, KEY, mockModel, sinceLastAnswer, textOf } from './mock-model.ts';

function stepOf(item) {
  if (item.type?.endsWith('_call_output')) return { result: textOf(item.output) };
  return item.role === 'user'
    ? { user: textOf(item.content) }
    : { answer: item.role === 'assistant' && item.phase !== 'commentary' };
}

function namesOf(tool) {
  return tool.tools?.map(({ name }) => `${tool.name}.${name}`) ?? tool.name ?? tool.type;
}

function callItem(id, { name: full, input }) {
  const [name, namespace] = full.split('.').reverse();
  return typeof input === 'string'
    ? { type: 'custom_tool_call', id: `ctc_${id}`, call_id: `call_${id}`, name, input }
    : {
        type: 'function_call',
        id: `fc_${id}`,
        call_id: `call_${id}`,
        name,
        namespace,
        arguments: JSON.stringify(input),
      };
}

function itemEvents(item, output_index) {
  const deltas = item.content?.map(({ text }) => ({
    type: 'response.output_text.delta',
    item_id: item.id,
    delta: text,
  }));
  return [
    { type: 'response.output_item.added', output_index, item: deltas ? { ...item, content: [] } : item },
    ...(deltas ?? []),
    { type: 'response.output_item.done', output_index, item },
  ];
}

const dialect = {
  env: () => ({ OPENAI_API_KEY: KEY }),
  error: (_status, message) => ({ error: { type: 'invalid_request_error', message } }),

  read({ method, url, headers }, { model, stream, instructions = '', input, tools = [], text }) {
    demand(method === 'POST' && url === '/v1/responses', 404, 'Not found');
    demand(headers.authorization === `Bearer ${KEY}`, 401, 'Incorrect API key provided');
    demand(model && stream && input?.length, 400, 'model, stream and input are required');
    const idsOf = (suffix) => input.filter(({ type }) => type?.endsWith(suffix)).map(({ call_id }) => call_id);
    demandPairs(idsOf('_call'), idsOf('_call_output'));
    const briefs = input.filter(({ role }) => role === 'developer').map(({ content }) => textOf(content));
    return {
      system: [instructions, ...briefs].join('\n'),
      history: JSON.stringify(input),
      // Codex asks for a conversation's title in a fixed format, and offers tools even then.
      tools: text?.format ? [] : [...tools, ...input.flatMap((item) => item.tools ?? [])].flatMap(namesOf),
      ...sinceLastAnswer(input.map(stepOf)),
    };
  },

  write({ id, text, call, usage }) {
    const message = {
      type: 'message',
      id: `msg_${id}`,
      role: 'assistant',
      phase: call ? 'commentary' : 'final_answer',
    };
    const output = [
      ...(text ? [{ ...message, content: [{ type: 'output_text', text }] }] : []),
      ...(call ? [callItem(id, call)] : []),
    ];
    const tokens = { input_tokens: usage.input, output_tokens: usage.output, total_tokens: usage.input + usage.output };
    return {
      events: [
        { type: 'response.created', response: { id: `resp_${id}` } },
        ...output.flatMap(itemEvents),
        { type: 'response.completed', response: { id: `resp_${id}`, output, usage: tokens } },
      ],
    };
  },
};

/** OpenAI's Responses API, as Codex uses it. A call whose input is a string goes to a custom tool. */
export function mockResponses(script) {
  return mockModel(dialect, script);
}
