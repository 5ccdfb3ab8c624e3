import type { Socket } from 'node:net';
import type { WebSocket } from 'ws';
import { malformed, type Problem } from '../../problem';
import { problemReply, type Reply } from '../../reply';
import { parseJson } from '../exchange';
import { refOf } from './batch';
import { REF, type Ref } from './entry-shapes';
import type { Pipeline } from './pipeline';
import { roomFor, WINDOW } from './window';

/** With more than this unsent, the peer is not reading, and so neither does the service. */
const UNSENT_BYTES = 2 ** 20;
/** A large frame takes the room of several, so that a full window holds about 2 MiB. */
const BYTES_PER_ROOM = 8192;
const GOING_AWAY = 1001;

/** One WebSocket. Each frame is an entry, and gets one frame back when it is done. */
export class Peer {
  readonly closed: Promise<unknown>;
  /** What had already arrived when reading was paused. */
  private readonly inbox: Buffer[] = [];
  private inProgress = 0;
  private isLeaving = false;
  private hasStirred = true;

  constructor(
    private readonly socket: WebSocket,
    private readonly wire: Socket,
    private readonly pipeline: Pipeline,
  ) {
    this.closed = new Promise((resolve) => socket.once('close', resolve));
    socket.on('message', (frame: Buffer) => {
      if (!this.isLeaving) this.inbox.push(frame);
      this.stir();
    });
    socket.on('pong', this.stir);
    // The library has by then closed it with the fitting code, such as 1009 for a frame that is too large.
    socket.on('error', () => undefined);
  }

  /** Drops a peer that has neither sent, read nor answered a ping since the last call. */
  checkPulse(): void {
    if (this.hasStirred || (this.inProgress > 0 && this.socket.bufferedAmount === 0)) this.socket.ping();
    else this.socket.terminate();
    this.hasStirred = false;
  }

  /** Answers what it has begun, and closes. */
  leave(): void {
    this.isLeaving = true;
    this.inbox.length = 0;
    this.stir();
  }

  private readonly stir = (): void => {
    const { socket, inbox } = this;
    this.hasStirred = true;
    const hasRoom = (): boolean => this.inProgress < WINDOW && socket.bufferedAmount < UNSENT_BYTES;
    while (inbox.length > 0 && hasRoom() && socket.readyState === socket.OPEN)
      this.begin(inbox.shift() as Buffer);
    if (this.isLeaving && this.inProgress === 0) socket.close(GOING_AWAY, 'The service is stopping.');
    if (inbox.length > 0 && socket.readyState === socket.OPEN) socket.pause();
    else if (socket.isPaused) socket.resume();
  };

  private begin(frame: Buffer): void {
    const { ref, answer, room } = this.take(frame);
    this.inProgress += room;
    void answer.then(({ status, body, replayed }) => {
      // The answers of one flush go out in one write.
      if (!this.wire.writableCorked) {
        this.wire.cork();
        process.nextTick(() => this.wire.uncork());
      }
      this.inProgress -= room;
      this.socket.send(JSON.stringify({ ref, status, body, replayed: replayed || undefined }), this.stir);
    });
  }

  private take(frame: Buffer): { ref: Ref | null; answer: Promise<Reply>; room: number } {
    try {
      const entry = parseJson(frame, 'The frame');
      const ref = refOf(entry);
      if (ref === undefined) throw malformed([{ path: ['ref'], message: String(REF.fault(undefined)) }]);
      return {
        ref,
        answer: this.pipeline(entry),
        room: Math.max(roomFor(entry), Math.ceil(frame.length / BYTES_PER_ROOM)),
      };
    } catch (error) {
      return { ref: null, answer: Promise.resolve(problemReply(error as Problem)), room: 1 };
    }
  }
}
