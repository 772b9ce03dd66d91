import { join } from 'node:path';
import { expect } from 'vitest';
import { agentDeck } from './agent-deck.ts';
import { PROGRAMS } from './programs.ts';

export const TINY_MCP = `${process.execPath} ${join(import.meta.dirname, 'tiny-mcp.mjs')}`;

/** A model that makes these calls in turn, and then answers with their results. */
export function calling(...calls) {
  return ({ results }) =>
    results.length < calls.length
      ? { text: 'Working on it.', call: calls[results.length] }
      : { text: `Results: ${results.join(' | ')}` };
}

/** A hub, and a real agent program as the peer `worker`, with `script` for its model. */
export async function acpPeer(name, script, { add = [], files = {}, env = {} } = {}) {
  const mock = await PROGRAMS[name].mock(script);
  const deck = agentDeck({ ...mock.env, ...env });
  for (const [path, text] of Object.entries(PROGRAMS[name].settings(mock.url, deck.cwd)))
    deck.write(join('..', path), text);
  for (const [path, text] of Object.entries(files)) deck.write(path, text);
  await deck.hub();
  expect(await deck.run('add', 'worker', '--agent', name, ...add)).toMatchObject({ code: 0 });
  return { deck, mock, peer: await deck.peer('worker') };
}
