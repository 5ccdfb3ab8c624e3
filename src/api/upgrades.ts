import type { FastifyInstance } from 'fastify';
import { IncomingMessage, ServerResponse } from 'node:http';
import type { Socket } from 'node:net';

// @fastify/websocket does the same, but adds hooks to every route, and loses the bodies described below.

const SOCKET_URL = /^\/game\/socket(\?|$)/;

/**
 * Node leaves the body of any upgrade unread, and some clients offer HTTP/2 that way with every request. Nor does it
 * tell an upgrade's response when the connection has drained, so only the socket's route gets one.
 */
export class Request extends IncomingMessage {
  declare private offersUpgrade: boolean;

  get upgrade(): boolean {
    if (!this.offersUpgrade || this.method !== 'GET') return false;
    return SOCKET_URL.test(this.url ?? '') && this.headers.upgrade?.toLowerCase() === 'websocket';
  }

  set upgrade(isOffered: boolean) {
    this.offersUpgrade = isOffered;
  }
}

const heads = new WeakMap<IncomingMessage, Buffer>();

/** Sends a WebSocket's opening request through the routes, so that it meets the same checks as any other. */
export function routeUpgrades(fastify: FastifyInstance): void {
  fastify.server.on('upgrade', (request: IncomingMessage, socket: Socket, head: Buffer) => {
    socket.on('error', () => socket.destroy());
    const response = new ServerResponse(request);
    response.shouldKeepAlive = false;
    try {
      response.assignSocket(socket);
    } catch {
      // An earlier request on this connection is still being answered.
      socket.destroy();
      return;
    }
    response.on('finish', () => socket.destroySoon());
    heads.set(request, head);
    fastify.routing(request, response);
  });
}

/** Frees the connection for another protocol. Returns what has already arrived of it, if it was asked for. */
export function takeUpgrade(request: IncomingMessage, response: ServerResponse): Buffer | undefined {
  const head = heads.get(request);
  if (head) response.detachSocket(request.socket);
  return head;
}
