import type { FastifyReply, FastifyRequest } from 'fastify';
import { setTimeout } from 'node:timers/promises';
import { WebSocketServer } from 'ws';
import { LIMITS } from '../../limits';
import { malformed, Problem } from '../../problem';
import { takeUpgrade } from '../upgrades';
import { Peer } from './peer';
import type { Pipeline } from './pipeline';

const PULSE_MS = 15_000;
const CLOSE_GRACE_MS = 5000;

/** The open WebSockets. */
export class Sockets {
  private readonly server = new WebSocketServer({ noServer: true, maxPayload: LIMITS.commandBytes });
  private readonly peers = new Set<Peer>();
  private readonly pulse = setInterval(
    () => this.peers.forEach((peer) => peer.checkPulse()),
    PULSE_MS,
  ).unref();

  get count(): number {
    return this.peers.size;
  }

  accept({ raw }: FastifyRequest, response: FastifyReply, pipeline: Pipeline): void {
    if (this.count >= LIMITS.sockets)
      throw new Problem('unavailable', `${LIMITS.sockets} sockets are open already.`);
    const head = takeUpgrade(raw, response.raw);
    if (!head)
      throw malformed([{ path: ['Upgrade'], message: 'must be "websocket": this route is a WebSocket' }]);
    response.hijack();
    this.server.handleUpgrade(raw, raw.socket, head, (socket) => {
      const peer = new Peer(socket, raw.socket, pipeline);
      this.peers.add(peer);
      void peer.closed.then(() => this.peers.delete(peer));
    });
  }

  async close(): Promise<void> {
    clearInterval(this.pulse);
    for (const peer of this.peers) peer.leave();
    const closing = Promise.all([...this.peers].map(({ closed }) => closed));
    await Promise.race([closing, setTimeout(CLOSE_GRACE_MS, undefined, { ref: false })]);
    for (const socket of this.server.clients) socket.terminate();
  }
}
