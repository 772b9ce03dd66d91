import { once } from 'node:events';
import { join } from 'node:path';
import { WebSocket } from 'ws';
import { program } from './rig.ts';

async function echoThroughRelay(rig, ...args) {
  const { match } = await rig.start([program('relay'), ...args], /(ws:\S+)\n/);
  await rig.start([program('relay-worker'), `${match[1]}/worker`], /ready/);
  const socket = new WebSocket(`${match[1]}/client`);
  await once(socket, 'open');
  rig.atClose(() => socket.close());
  const waiting = new Map();
  let next = 0;
  socket.on('message', (data) => {
    const { id, text } = JSON.parse(data);
    waiting.get(id)(text);
    waiting.delete(id);
  });
  return (text) =>
    new Promise((resolve) => {
      waiting.set(++next, resolve);
      socket.send(JSON.stringify({ id: next, to: '/worker', text }));
    });
}

const PEERDECK = 'Peerdeck';
export const SYNCED = 'Minimal synced relay';
export const BARE = 'Bare ws relay';

/** For each system, a function that sends a text to a worker in another process and gives its echo. */
export async function startSystems(rig) {
  return {
    [PEERDECK]: await rig.echoThroughHub(),
    [SYNCED]: await echoThroughRelay(rig, join(rig.root, 'relay.log')),
    [BARE]: await echoThroughRelay(rig),
  };
}
