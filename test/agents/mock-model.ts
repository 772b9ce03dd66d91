import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished } from 'vitest';

export const KEY = 'dummy-key-for-the-mock';
/** What each scripted reply reports. */
export const USAGE = { input: 1000, output: 50 };

/** A request that the real API would not take. */
export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

export function demand(condition, status, message) {
  if (!condition) throw new Refusal(status, message);
}

export function demandPairs(calls, results) {
  demand(`${calls.toSorted()}` === `${results.toSorted()}`, 400, `Tool calls [${calls}] have results [${results}].`);
}

/** All the text in a message's content, whichever API's form it has. */
export function textOf(content) {
  return typeof content === 'string' ? content : (content ?? []).map((part) => part.text ?? '').join('\n');
}

/**
 * A model's API on loopback. A request that it refuses fails the test, unless the test empties `refused`.
 *
 * `script(turn)` gets `{ system, prompt, history, tools, results, body }`: the user's text since the model's last
 * answer, the whole conversation as JSON, the names of the tools offered, and the text of each tool result since that
 * answer. It gives, or promises, `{ text, call: { name, input }, usage }` or `{ status }`. Requests that offer no
 * tools, which programs make for titles and the like, are answered without it.
 *
 * `dialect.read(request, body)` makes the turn, or `{ json }` for a side endpoint; `dialect.write(reply, body, request)`
 * gives `{ json }` or `{ events }`.
 */
export async function mockModel(dialect, script) {
  const mock = { turns: [], refused: [], aborted: 0, url: '', env: {} };
  let replies = 0;

  async function answer(request, response) {
    const body = JSON.parse((await text(request)) || '{}');
    const turn = dialect.read(request, body);
    if (turn.json) return turn;
    const scripted = turn.tools.length > 0;
    if (scripted) mock.turns.push({ ...turn, body });
    if (scripted) response.on('close', () => response.writableEnded || mock.aborted++);
    const reply = scripted ? await script({ ...turn, body }) : { text: 'Untitled', usage: { input: 0, output: 0 } };
    if (reply.status) return { status: reply.status, json: dialect.error(reply.status, 'A scripted failure.') };
    return dialect.write({ usage: USAGE, ...reply, id: `mock${++replies}` }, body, request);
  }

  const server = createServer(async (request, response) => {
    const { status, json, events } = await answer(request, response).catch((error) => {
      mock.refused.push(`${request.method} ${request.url}: ${error.message}`);
      return { status: error.status ?? 400, json: dialect.error(error.status ?? 400, error.message) };
    });
    response.writeHead(status ?? 200, { 'content-type': events ? 'text/event-stream' : 'application/json' });
    for (const event of events ?? [])
      response.write(`${event.type ? `event: ${event.type}\n` : ''}data: ${JSON.stringify(event)}\n\n`);
    response.end(json && JSON.stringify(json));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => {
    server.close().closeAllConnections();
    expect(mock.refused).toEqual([]);
  });
  mock.url = `http://127.0.0.1:${server.address().port}`;
  mock.env = dialect.env(mock.url);
  return mock;
}

/** The script's view of a conversation, given as `{ answer }`, `{ user }` and `{ result }` steps. */
export function sinceLastAnswer(steps) {
  const latest = steps.slice(steps.findLastIndex((step) => step.answer) + 1);
  return {
    prompt: latest.flatMap((step) => step.user ?? []).join('\n'),
    results: latest.flatMap((step) => step.result ?? []),
  };
}
