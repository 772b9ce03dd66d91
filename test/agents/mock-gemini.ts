import { demand, demandPairs, KEY, mockModel, sinceLastAnswer, textOf } from './mock-model.ts';

function partsOf(content, kind) {
  return content?.parts.flatMap((part) => part[kind] ?? []) ?? [];
}

function stepsOf(content) {
  if (content.role === 'model') return { answer: partsOf(content, 'functionCall').length === 0 };
  const results = partsOf(content, 'functionResponse').map(({ response }) => ({ result: JSON.stringify(response) }));
  return [...results, { user: textOf(content.parts) }];
}

const dialect = {
  env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: KEY }),
  error: (code, message) => ({ error: { code, message, status: 'INVALID_ARGUMENT' } }),

  read({ method, url, headers }, { contents, systemInstruction, tools = [] }) {
    const known = /^\/v1beta\/models\/gemini[\w.-]+:(streamGenerateContent\?alt=sse|generateContent|countTokens)$/;
    demand(method === 'POST' && known.test(url), 404, 'Not found');
    demand(headers['x-goog-api-key'] === KEY, 400, 'API key not valid');
    if (url.endsWith('countTokens')) return { json: { totalTokens: 1000 } };
    demand(contents?.at(-1)?.role === 'user', 400, 'The last turn must be that of the user');
    const namesAt = (at, kind) => partsOf(contents[at], kind).map(({ name }) => name);
    for (const at of [-1, ...contents.keys()])
      demandPairs(namesAt(at, 'functionCall'), namesAt(at + 1, 'functionResponse'));
    return {
      system: textOf(systemInstruction?.parts),
      history: JSON.stringify(contents),
      tools: tools.flatMap((tool) => tool.functionDeclarations ?? []).map(({ name }) => name),
      ...sinceLastAnswer(contents.flatMap(stepsOf)),
    };
  },

  write({ text, call, usage }, _body, { url }) {
    const parts = [
      ...(text ? [{ text }] : []),
      ...(call ? [{ functionCall: { name: call.name, args: call.input }, thoughtSignature: 'c2ln' }] : []),
    ];
    const response = {
      candidates: [{ index: 0, content: { role: 'model', parts }, finishReason: 'STOP' }],
      usageMetadata: {
        promptTokenCount: usage.input,
        candidatesTokenCount: usage.output,
        totalTokenCount: usage.input + usage.output,
      },
    };
    return url.endsWith('alt=sse') ? { events: [response] } : { json: response };
  },
};

/** The Gemini API, as Gemini CLI uses it. */
export function mockGemini(script) {
  return mockModel(dialect, script);
}
