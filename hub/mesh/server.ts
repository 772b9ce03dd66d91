import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import { type WebSocket, WebSocketServer } from 'ws';
import { NONCE_HEADER, PROOF_HEADER, proof, sameSecret } from '../../shared/hub-address.ts';
import { MAX_CONNECTIONS, MAX_MESSAGE_BYTES } from '../../shared/limits.ts';
import { codeOf, Problem } from '../../shared/problem.ts';

const LOOPBACK = '127.0.0.1';

interface ServerOptions {
  port: number;
  key: string;
  onSocket(socket: WebSocket): void;
  onRefusal(reason: string): void;
}

export interface Server {
  url: string;
  close(): void;
}

function nonceOf(request: IncomingMessage): string {
  return String(request.headers[NONCE_HEADER]);
}

/** Listens on loopback, and lets in only what proves access to the home and is no web page. */
export async function listen({ port, key, onSocket, onRefusal }: ServerOptions): Promise<Server> {
  const sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_MESSAGE_BYTES });
  sockets.on('headers', (headers, request) => headers.push(`${PROOF_HEADER}: ${proof(key, 'hub', nonceOf(request))}`));

  const objection = (request: IncomingMessage): [status: string, reason: string] | undefined => {
    const { origin, 'sec-websocket-origin': oldOrigin, [PROOF_HEADER]: given } = request.headers;
    if ((origin ?? oldOrigin) !== undefined) return ['403 Forbidden', 'It came from a browser (it has an Origin).'];
    if (!sameSecret(given, proof(key, 'client', nonceOf(request)))) {
      return ['401 Unauthorized', 'It gave no proof of access to the Peerdeck home.'];
    }
    if (sockets.clients.size < MAX_CONNECTIONS) return undefined;
    return ['503 Service Unavailable', `The hub has ${MAX_CONNECTIONS} connections already.`];
  };

  const http = createServer((_request, response) => response.writeHead(426, { connection: 'close' }).end());
  http.on('upgrade', (request, socket, head) => {
    const refusal = objection(request);
    if (!refusal) return sockets.handleUpgrade(request, socket, head, onSocket);
    onRefusal(refusal[1]);
    socket.on('error', () => socket.destroy());
    socket.end(`HTTP/1.1 ${refusal[0]}\r\nconnection: close\r\n\r\n${refusal[1]}\n`, () => socket.destroy());
  });

  try {
    await once(http.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    if (codeOf(error) !== 'EADDRINUSE') throw error;
    throw new Problem(`Port ${port} is taken by another program. Choose another, or leave --port out for a free one.`);
  }
  const address = http.address();
  return {
    url: `ws://${LOOPBACK}:${typeof address === 'object' ? address?.port : port}`,
    close: () => http.close().closeAllConnections(),
  };
}
