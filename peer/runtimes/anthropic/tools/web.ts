import type Anthropic from '@anthropic-ai/sdk';
import * as z from 'zod';
import { explainStop } from '../../../../shared/model/client.ts';
import { Problem } from '../../../../shared/problem.ts';
import { type Model, textOf } from '../model.ts';
import notes from '../prompts/notes.json';
import descriptions from '../prompts/tools.json';
import instructions from '../prompts/web.md?raw';
import type { Workplace } from '../workplace.ts';
import { defineTool, type Tool } from './tool.ts';
import { fill } from '../../../../shared/template.ts';

const MOST_PAUSES = 4;
const SEARCHES_PER_CALL = 3;
const PAGE_TOKENS = 50_000;

/**
 * The API runs its web tools without asking the client. So the agent gets tools of ours, and each call that passes
 * the policy becomes a model call of its own, which has that one server tool and knows nothing of the conversation.
 */
export function webTools(place: Workplace, model: Model): Tool[] {
  const address = z.url({ protocol: /^https?$/ });
  return [
    defineTool('WebSearch', descriptions.WebSearch, { query: z.string().min(1) }, ({ query }) => ({
      subject: query,
      async clear() {
        await place.permit({ tool: 'Other', name: 'WebSearch', input: query });
        const tool = { type: 'web_search_20250305', name: 'web_search', max_uses: SEARCHES_PER_CALL } as const;
        return () => lookUp(model, tool, fill(notes.search, { query }));
      },
    })),
    defineTool('WebFetch', descriptions.WebFetch, { url: address, prompt: z.string().min(1) }, ({ url, prompt }) => ({
      subject: url,
      async clear() {
        const { href, hostname } = new URL(url);
        await place.permit({ tool: 'Fetch', url: href });
        const tool: Anthropic.WebFetchTool20250910 = {
          type: 'web_fetch_20250910',
          name: 'web_fetch',
          allowed_domains: [hostname],
          max_uses: 1,
          max_content_tokens: PAGE_TOKENS,
        };
        return () => lookUp(model, tool, fill(notes.fetch, { url: href, prompt }));
      },
    })),
  ];
}

async function lookUp(model: Model, tool: Anthropic.ToolUnion, request: string): Promise<string> {
  const content: Anthropic.ContentBlock[] = [];
  for (let pauses = 0; pauses <= MOST_PAUSES; pauses++) {
    const messages: Anthropic.MessageParam[] = [{ role: 'user', content: request }];
    if (content.length > 0) messages.push({ role: 'assistant', content });
    const message = await model.call({ system: instructions, tools: [tool], messages });
    content.push(...message.content);
    if (message.stop_reason === 'pause_turn') continue;
    const failure = explainStop(message);
    if (failure) throw new Problem(failure);
    return digestOf(content);
  }
  throw new Problem('The look-up did not finish. Try a narrower one.');
}

function digestOf(content: Anthropic.ContentBlock[]): string {
  const outcomes = content.flatMap((block) =>
    block.type === 'web_search_tool_result' || block.type === 'web_fetch_tool_result' ? [block.content] : [],
  );
  const errors = outcomes.flatMap((outcome) => ('error_code' in outcome ? outcome.error_code : []));
  // Whatever the model wrote then came from its memory.
  if (errors.length === outcomes.length) throw new Problem(`Nothing was retrieved. ${errors.join(', ')}`);
  const sources = new Set(outcomes.flat().flatMap((outcome) => ('url' in outcome ? outcome.url : [])));
  return `${textOf({ content })}\n\nSources:\n${[...sources].join('\n')}`;
}
