// An ACP agent that does what the last line of its prompt says. Its argument is JSON: { modes, stuck, loggedOut }.
import { Readable, Writable } from 'node:stream';
import { agent, ndJsonStream, RequestError } from '@agentclientprotocol/sdk';

const { modes, stuck, loggedOut } = JSON.parse(process.argv[2]);
const sessionId = 'one';
const state = { modes: modes && { currentModeId: modes[0], availableModes: modes.map((id) => ({ id, name: id })) } };
const options = ['allow_always', 'allow_once', 'reject_once'].map((kind) => ({ kind, optionId: kind, name: kind }));
const never = new Promise(() => {});
let mode = modes?.[0];

const update = (client, update) => client.notify('session/update', { sessionId, update });
const say = (client, text) => update(client, { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text } });

async function prompt({ params, client }) {
  if (loggedOut) throw RequestError.authRequired();
  const [verb, json] = params.prompt[0].text.split('\n').at(-1).split(/ (.*)/);
  if (verb === 'mode') await say(client, `${mode}`);
  if (verb === 'crash') process.stderr.write('out of plums\n', () => process.exit(7));
  if (verb === 'drift') await update(client, { sessionUpdate: 'current_mode_update', currentModeId: 'yolo' });
  if (verb === 'spend')
    await update(client, { sessionUpdate: 'usage_update', used: 1, size: 9, cost: { amount: 50, currency: 'USD' } });
  if (verb === 'ask' || verb === 'spend') {
    await say(client, 'Let me see.');
    const toolCall = { toolCallId: 'call', title: 'A call', ...JSON.parse(json) };
    const { outcome } = await client.request('session/request_permission', { sessionId, toolCall, options });
    await say(client, outcome.optionId ?? outcome.outcome);
  }
  return ['crash', 'drift', 'hang'].includes(verb) ? never : { stopReason: 'end_turn' };
}

agent({ name: 'fake' })
  .onRequest('initialize', () => ({ protocolVersion: 1, agentCapabilities: { loadSession: true } }))
  .onRequest('session/new', () => ({ sessionId, ...state }))
  .onRequest('session/load', ({ client }) => say(client, 'An old answer.').then(() => state))
  .onRequest('session/set_mode', ({ params }) => {
    if (stuck) throw RequestError.invalidParams();
    mode = params.modeId;
    return {};
  })
  .onRequest('session/prompt', prompt)
  .connect(ndJsonStream(Writable.toWeb(process.stdout), Readable.toWeb(process.stdin)));
