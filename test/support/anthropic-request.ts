import { createHash } from 'node:crypto';
import * as z from 'zod';

const text = z.string().regex(/\S/, 'text content blocks must contain non-whitespace text');
const cache_control = z.strictObject({ type: z.literal('ephemeral') }).optional();
const block = (type, shape) => z.strictObject({ type: z.literal(type), cache_control, ...shape });
const object = z.record(z.string(), z.unknown());

const textBlock = block('text', { text, citations: z.array(object).nullish() });
const media = ['image', 'document'].map((type) =>
  block(type, { source: z.strictObject({ type: z.literal('base64'), media_type: z.string(), data: z.base64() }) }),
);
const oneOf = (blocks) => z.union([text, z.array(z.discriminatedUnion('type', blocks)).min(1)]);
const call = { id: z.string(), name: z.string(), input: object, caller: object.optional() };
const userContent = oneOf([
  textBlock,
  ...media,
  block('tool_result', {
    tool_use_id: z.string(),
    content: oneOf([textBlock, ...media]).optional(),
    is_error: z.boolean().optional(),
  }),
]);
const assistantContent = oneOf([
  textBlock,
  z.strictObject({ type: z.literal('thinking'), thinking: z.string(), signature: z.string() }),
  block('tool_use', call),
  block('server_tool_use', call),
  ...['web_search_tool_result', 'web_fetch_tool_result'].map((type) =>
    block(type, { tool_use_id: z.string(), content: z.unknown() }),
  ),
]);

function isJsonSchema(schema) {
  try {
    return Boolean(z.fromJSONSchema(schema));
  } catch {
    return false;
  }
}

const webLimits = {
  max_uses: z.int().min(1).optional(),
  allowed_domains: z.array(z.string().regex(/^[^:]+$/, 'a domain has no scheme')).optional(),
};
const tool = z.union([
  z.strictObject({
    name: z.string().regex(/^[a-zA-Z0-9_-]{1,64}$/),
    description: z.string().optional(),
    input_schema: z
      .looseObject({ type: z.literal('object') })
      .refine((schema) => !(schema.oneOf ?? schema.anyOf ?? schema.allOf), 'no oneOf, allOf or anyOf at the top level')
      .refine(
        ({ properties = {} }) => Object.keys(properties).every((key) => /^[\w.-]{1,64}$/.test(key)),
        'bad property key',
      )
      .refine(isJsonSchema, 'JSON schema is invalid'),
    cache_control,
  }),
  block('web_search_20250305', { name: z.literal('web_search'), ...webLimits }),
  block('web_fetch_20250910', { name: z.literal('web_fetch'), max_content_tokens: z.int().optional(), ...webLimits }),
]);

/** Strict, so `temperature`, `top_p`, `top_k` and any invented field are refused, as the real API refuses them. */
const requestSchema = z.strictObject({
  model: z.string(),
  max_tokens: z.int().min(1).max(128_000),
  stream: z.literal(true),
  system: oneOf([textBlock]).optional(),
  cache_control,
  output_config: z
    .strictObject({
      format: z.strictObject({
        type: z.literal('json_schema'),
        schema: z.looseObject({ type: z.literal('object'), additionalProperties: z.literal(false) }),
      }),
    })
    .optional(),
  thinking: z.strictObject({ type: z.literal('adaptive') }).optional(),
  tool_choice: z.strictObject({ type: z.enum(['auto', 'none']) }).optional(),
  tools: z
    .array(tool)
    .refine((tools) => new Set(tools.map(({ name }) => name)).size === tools.length, 'Tool names must be unique')
    .optional(),
  messages: z
    .array(
      z.discriminatedUnion('role', [
        z.strictObject({ role: z.literal('user'), content: userContent }),
        z.strictObject({ role: z.literal('assistant'), content: assistantContent }),
      ]),
    )
    .min(1),
});

function blocksOf(message, type) {
  return Array.isArray(message?.content) ? message.content.filter((each) => each.type === type) : [];
}

/** For each place in a conversation, a hash of the prompt, the tools and the messages before it. */
function prefixesOf({ system, tools, messages }) {
  const hash = createHash('sha256');
  return [[system, tools], ...messages].map((part) => {
    hash.update(JSON.stringify(part, (key, value) => (key === 'cache_control' ? undefined : value)));
    return hash.copy().digest('base64');
  });
}

/** The signature of the empty thinking block that opens the answer to this request. */
export function signatureFor(body) {
  return prefixesOf(body).at(-1);
}

function flawInTurns(body) {
  const { messages } = body;
  const prefixes = prefixesOf(body);
  const last = messages.at(-1);
  if (last.role !== 'user' && blocksOf(last, 'server_tool_use').length === 0)
    return 'This model does not support assistant message prefill';
  for (const [index, message] of messages.entries()) {
    const asked = blocksOf(messages[index - 1], 'tool_use').map(({ id }) => id);
    const results = blocksOf(message, 'tool_result');
    if (`${asked.sort()}` !== `${results.map((result) => result.tool_use_id).sort()}`)
      return `messages.${index}: each tool_use needs one tool_result in the next message, and each tool_result a tool_use`;
    if (results.some((result, position) => message.content[position] !== result))
      return `messages.${index}: tool_result blocks must come first`;
    const [thought] = blocksOf(message, 'thinking');
    if (thought && (thought.thinking !== '' || thought.signature !== prefixes[index]))
      return `messages.${index}: Invalid signature in thinking block. It or what comes before it has changed`;
  }
  return undefined;
}

/** Why the real API would answer 400 to this request, if it would. */
export function flawIn(body) {
  const parsed = requestSchema.safeParse(body);
  if (!parsed.success) return z.prettifyError(parsed.error);
  const sent = JSON.stringify(body);
  if (sent.split('"cache_control":').length - 1 > 4) return 'A maximum of 4 blocks with cache_control may be provided';
  if (/(?<!\\)\\ud[89a-f]/.test(sent)) return 'The request body is not valid JSON: it holds a lone surrogate';
  return flawInTurns(body);
}
