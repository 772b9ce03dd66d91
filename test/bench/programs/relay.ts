// Forwards each message to the socket that it names. Given a file, it first parses, chains, appends and syncs it.
import { createHash } from 'node:crypto';
import { fdatasyncSync, openSync, writeSync } from 'node:fs';
import { WebSocketServer } from 'ws';
import * as z from 'zod';

const sockets = new Map();
const forward = ({ to }, data) => sockets.get(to).send(data, { binary: false });

function syncing(file) {
  const schema = z.object({ id: z.int(), to: z.string(), text: z.string() });
  const log = openSync(file, 'a');
  let previous = '';
  let batch = [];
  const flush = () => {
    writeSync(log, batch.map(({ line }) => line).join(''));
    fdatasyncSync(log);
    for (const { message, data } of batch) forward(message, data);
    batch = [];
  };
  return (parsed, data) => {
    const message = schema.parse(parsed);
    const line = `${JSON.stringify({ time: Date.now(), ...message, previous })}\n`;
    previous = createHash('sha256').update(line).digest('hex');
    if (batch.push({ message, data, line }) === 1) setImmediate(flush);
  };
}

const relay = process.argv[2] ? syncing(process.argv[2]) : forward;
const server = new WebSocketServer({ host: '127.0.0.1', port: 0 });
server.on('listening', () => console.log(`ws://127.0.0.1:${server.address().port}`));
server.on('connection', (socket, { url }) => {
  sockets.set(url, socket);
  socket.on('message', (data) => relay(JSON.parse(data), data));
});
