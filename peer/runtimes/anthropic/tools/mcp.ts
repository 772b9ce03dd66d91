import {
  type JSONRPCMessage,
  Client,
  ReadBuffer,
  serializeMessage,
  type Transport,
} from '@modelcontextprotocol/client';
import * as z from 'zod';
import { messageOf, Problem } from '../../../../shared/problem.ts';
import { mayUse } from '../../../../shared/tool-limits.ts';
import { VERSION } from '../../../../shared/version.ts';
import { type Contained, spawnContained } from '../../contained.ts';
import { allowedEnvironment } from '../programs.ts';
import type { Workplace } from '../workplace.ts';
import { scrub } from './output.ts';
import type { Tool } from './tool.ts';

const NAME_CHARS = 64;
const STDERR_KEPT_CHARS = 2000;
const CALL_TIMEOUT_MS = 600_000;
/** The API takes none of these at the top of a schema. The server checks its own input anyway. */
const COMBINATORS = ['oneOf', 'anyOf', 'allOf'];

type Listed = Awaited<ReturnType<Client['listTools']>>['tools'][number];
type Content = Awaited<ReturnType<Client['callTool']>>['content'][number];

/** The client's own stdio transport would leave the server running after a SIGKILL of the peer. */
class ContainedTransport implements Transport {
  onclose?: () => void;
  onerror?: (error: Error) => void;
  onmessage?: (message: JSONRPCMessage) => void;
  stderr = '';

  constructor(private readonly server: Contained) {}

  async start(): Promise<void> {
    const { child } = this.server;
    const buffer = new ReadBuffer();
    child.on('error', () => this.onclose?.()).on('close', () => this.onclose?.());
    child.stdin.on('error', () => {});
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.stderr = (this.stderr + text).slice(-STDERR_KEPT_CHARS);
    });
    child.stdout.on('data', (chunk: Buffer) => {
      try {
        buffer.append(chunk);
        for (let message = buffer.readMessage(); message; message = buffer.readMessage()) this.onmessage?.(message);
      } catch (error) {
        this.onerror?.(new Error(messageOf(error)));
      }
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.server.child.stdin.write(serializeMessage(message));
  }

  close(): Promise<void> {
    return this.server.stop();
  }
}

/** Starts the agent's own servers for this task, except those of which it may use nothing. */
export async function mcpTools(place: Workplace): Promise<Tool[]> {
  const { definition } = place.job;
  const isWanted = (prefix: string): boolean =>
    [prefix, ...(definition.tools ?? [])].some(
      (name) => `${name}__`.startsWith(`${prefix}__`) && mayUse(definition, name),
    );
  const servers = Object.entries(definition.mcpServers).filter(([server]) => isWanted(`mcp__${server}`));
  const tools = await Promise.all(servers.map(([server, { command }]) => connect(place, server, command)));
  // Names can collide once they are made fit for the API, which refuses repeats.
  return [...new Map(tools.flat().map((tool) => [tool.spec.name, tool])).values()];
}

async function connect(place: Workplace, server: string, command: string): Promise<Tool[]> {
  const { signal } = place.job;
  const env = allowedEnvironment(place.env, { network: true });
  const transport = new ContainedTransport(spawnContained(command, place.cwd, env));
  place.onLeave(() => transport.close());
  const client = new Client({ name: 'peerdeck', version: VERSION });
  try {
    await client.connect(transport, { signal });
    const { tools } = await client.listTools(undefined, { signal });
    const usable = tools.filter(
      (tool) => mayUse(place.job.definition, fullName(server, tool)) && suitsApi(place, tool),
    );
    return usable.toSorted((a, b) => a.name.localeCompare(b.name)).map((tool) => adapt(place, client, server, tool));
  } catch (error) {
    const fix = `Correct it with: add ${place.job.definition.alias} --update --mcp ${server}=CMD`;
    throw new Problem(
      scrub(`Its MCP server ${server} did not start (${messageOf(error)}). ${fix}\n${transport.stderr}`),
    );
  }
}

function blockOf(content: Content): object {
  if (content.type === 'image')
    return { type: 'image', source: { type: 'base64', media_type: content.mimeType, data: content.data } };
  if (content.type === 'resource' && 'text' in content.resource) return { type: 'text', text: content.resource.text };
  const isBinary = content.type === 'audio' || content.type === 'resource';
  return isBinary ? { type: 'text', text: `(Binary ${content.type} content was left out.)` } : content;
}

function fullName(server: string, { name }: Listed): string {
  return `mcp__${server}__${name}`.replace(/[^\w-]/g, '_');
}

/** The API refuses a whole request for one such name. */
function suitsApi({ job }: Workplace, { name, inputSchema }: Listed): boolean {
  const odd = Object.keys(inputSchema.properties ?? {}).find((key) => !/^[\w.-]{1,64}$/.test(key));
  if (odd !== undefined) job.output(`[The tool ${name} is left out: the API takes no parameter named "${odd}"]\n`);
  return odd === undefined;
}

function adapt(place: Workplace, client: Client, server: string, listed: Listed): Tool {
  const name = fullName(server, listed).slice(0, NAME_CHARS);
  const schema = Object.fromEntries(Object.entries(listed.inputSchema).filter(([key]) => !COMBINATORS.includes(key)));
  return {
    spec: { name, description: listed.description, input_schema: { ...schema, type: 'object' } },
    plan: (input) => ({
      subject: JSON.stringify(input),
      async clear() {
        const call = { name: listed.name, arguments: z.record(z.string(), z.unknown()).parse(input) };
        await place.permit({ tool: 'Other', name: fullName(server, listed), input: JSON.stringify(input) });
        return async () => {
          const result = await client.callTool(call, { signal: place.job.signal, timeout: CALL_TIMEOUT_MS });
          const blocks = result.content.map(blockOf);
          if (result.isError)
            throw new Problem(result.content.map((part) => ('text' in part ? part.text : '')).join('\n'));
          return blocks.length > 0 ? blocks : JSON.stringify(result.structuredContent ?? null);
        };
      },
    }),
  };
}
