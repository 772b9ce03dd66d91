import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { json, text } from 'node:stream/consumers';
import { readText, replaceFile } from '../../../shared/files.ts';
import type { Home } from '../../../shared/home.ts';
import { hostFile } from '../../../shared/host-files.ts';
import { birthOf } from '../../../shared/lock.ts';
import { type HookEvent, type HookReply, hookEventSchema, unattended } from './hook-event.ts';

/** Takes the hooks of one Claude Code until the returned function is called. */
export function serveHooks(home: Home, host: number, hear: (event: HookEvent) => Promise<HookReply>): () => void {
  // A socket's path has about 100 bytes, which a home may use up. The folder is its owner's alone.
  const folder = mkdtempSync(join(tmpdir(), 'peerdeck-'));
  const path = join(folder, 'hooks');
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    socket.on('error', () => socket.destroy());
    json(socket.iterator({ destroyOnReturn: false }))
      .then((event) => hear(hookEventSchema.parse(event)))
      .then((reply) => socket.end(JSON.stringify(reply)))
      .catch(() => socket.destroy());
  }).listen(path);
  replaceFile(hostFile(home, host, 'socket'), path);
  for (const name of readdirSync(home.hosts))
    if (!birthOf(Number.parseInt(name))) rmSync(join(home.hosts, name), { force: true });
  return () => {
    server.close();
    rmSync(folder, { recursive: true, force: true });
    if (readText(hostFile(home, host, 'socket')) === path) rmSync(hostFile(home, host, 'socket'), { force: true });
  };
}

/** `peerdeck hook`: passes the event on stdin to the MCP server of the same Claude Code, and gives its reply. */
export async function relayHook(home: Home, host: number): Promise<string> {
  const event = hookEventSchema.parse(await json(process.stdin));
  const path = readText(hostFile(home, host, 'socket'));
  const reply = path && (await text(connect(path).end(JSON.stringify(event))).catch(() => undefined));
  return reply || JSON.stringify(unattended(home, host, event));
}
