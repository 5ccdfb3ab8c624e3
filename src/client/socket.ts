import type { IncomingMessage } from 'node:http';
import type { Socket as Wire } from 'node:net';
import { WebSocket } from 'ws';
import type { Connection } from './connection';
import { outcomeOf, StowageError, type Answer } from './error';
import { withKey } from './keys';
import { backOffMs } from './patience';
import type { Entry, Outcome, OutcomeOf, ProblemDocument } from './types';

const CHECK_EVERY_MS = 50;
/** The service closes the whole socket on a larger frame. */
const MAX_FRAME_BYTES = 512 * 1024;

interface Pending {
  readonly frame: string;
  readonly key: string | undefined;
  readonly deadline: number;
  readonly settle: (outcome: Outcome<unknown> | StowageError) => void;
  attempts: number;
  /** Set while it waits to be sent again after a 503. */
  dueAt?: number;
}

/** Pipelines entries over one WebSocket. If that is lost, what has no answer is sent again, in order, on a new one. */
export class Socket {
  private readonly pending = new Map<number, Pending>();
  private line: { readonly socket: WebSocket; wire?: Wire } | undefined;
  private refs = 0;
  private failures = 0;
  private lastFailure = 'it took too long';
  private heardAt = 0;
  private reconnectAt = 0;
  private hasBeenOpen = false;
  private isClosed = false;
  private readonly timer = setInterval(() => this.check(), CHECK_EVERY_MS);

  constructor(private readonly connection: Connection) {}

  /** Need not be awaited before the next. Entries take effect in order for each inventory and player, unless one gets 503. */
  send<Sent extends Entry>(entry: Sent): Promise<OutcomeOf<Sent>> {
    return new Promise((resolve, reject) => {
      if (this.isClosed) throw new Error('The socket is closed.');
      const [keyed, ref] = [withKey(entry), (this.refs += 1)];
      const frame = JSON.stringify(Object.assign({}, keyed, { ref }));
      if (Buffer.byteLength(frame) > MAX_FRAME_BYTES)
        throw new RangeError(`An entry is at most ${MAX_FRAME_BYTES} bytes.`);
      const settle: Pending['settle'] = (outcome) => {
        this.pending.delete(ref);
        if (outcome instanceof StowageError) reject(outcome);
        else resolve(outcome as OutcomeOf<Sent>);
      };
      const now = performance.now();
      if (this.pending.size === 0) this.heardAt = now;
      const deadline = now + this.connection.patience.deadlineMs;
      this.pending.set(ref, { frame, key: keyed.commandId, deadline, settle, attempts: 0 });
      if (this.line) this.write(frame);
      else if (now >= this.reconnectAt) this.connect();
    });
  }

  /** Entries that have no answer yet fail, with their outcome unknown. */
  close(): void {
    this.isClosed = true;
    clearInterval(this.timer);
    for (const each of this.pending.values()) this.fail(each, new StowageError('The socket was closed.'));
    this.line?.socket.close();
    // Waiting for the other side to agree could keep the process alive for half a minute.
    this.line?.socket.terminate();
  }

  private connect(): void {
    const url = this.connection.urlOf('openSocket', { schemaVersion: 1 });
    const socket = new WebSocket(url, { headers: { authorization: this.connection.authorization } });
    const line: NonNullable<typeof this.line> = (this.line = { socket });
    this.heardAt = performance.now();
    socket.on('upgrade', (response) => (line.wire = response.socket));
    socket.on('open', () => {
      for (const { frame, dueAt } of this.pending.values()) if (dueAt === undefined) this.write(frame);
    });
    socket.on('message', (data: Buffer) => {
      try {
        this.receive(JSON.parse(data.toString()) as Answer & { ref: number });
      } catch {
        this.lastFailure = 'something else answered';
        socket.terminate();
      }
    });
    socket.on(
      'unexpected-response',
      (_request, response) => void this.refused(response).finally(() => socket.terminate()),
    );
    socket.on('error', (error) => (this.lastFailure = error.message));
    socket.on('close', () => {
      this.line = undefined;
      this.reconnectAt = performance.now() + backOffMs(this.failures++);
      for (const entry of this.pending.values()) {
        if (entry.dueAt === undefined && (entry.attempts += 1) >= this.connection.patience.maxAttempts)
          this.giveUp(entry);
      }
    });
  }

  /** A wrong key or version will not mend itself. */
  private async refused(response: IncomingMessage): Promise<void> {
    const isOurs = response.headers['content-type']?.startsWith('application/problem+json');
    if (!isOurs || response.statusCode === 503) return;
    const problem = await response.toArray().then(
      (chunks) => JSON.parse(chunks.join('')) as ProblemDocument,
      () => undefined,
    );
    if (!problem) return;
    // What an earlier socket carried may have been stored, so that is no plain refusal.
    const known = this.hasBeenOpen ? undefined : problem;
    for (const each of this.pending.values()) this.fail(each, new StowageError(problem.detail, known));
  }

  private write(frame: string): void {
    const { socket, wire } = this.line ?? {};
    if (!socket || !wire || socket.readyState !== socket.OPEN) return;
    this.hasBeenOpen = true;
    // The entries of one turn of the event loop go out in one write.
    if (!wire.writableCorked) {
      wire.cork();
      process.nextTick(() => wire.uncork());
    }
    socket.send(frame);
  }

  private receive(answer: Answer & { ref: number }): void {
    [this.heardAt, this.failures] = [performance.now(), 0];
    const entry = this.pending.get(answer.ref);
    if (!entry) return;
    const wasResent = entry.attempts > 0;
    if (answer.status !== 503 || (entry.attempts += 1) >= this.connection.patience.maxAttempts) {
      entry.settle(outcomeOf(Object.assign(answer, { wasResent }), entry.key));
    } else {
      this.lastFailure = (answer.body as ProblemDocument).detail;
      entry.dueAt = this.heardAt + backOffMs(entry.attempts);
    }
  }

  private check(): void {
    const now = performance.now();
    let isAwaited = false;
    for (const entry of this.pending.values()) {
      isAwaited ||= entry.dueAt === undefined;
      if (now >= entry.deadline) this.giveUp(entry);
      else if (entry.dueAt !== undefined && now >= entry.dueAt) {
        [entry.dueAt, this.heardAt] = [undefined, now];
        this.write(entry.frame);
      }
    }
    if (!isAwaited) return;
    // With a short deadline no entry lives to be sent again, but a dead line must still be replaced.
    const { resendAfterMs, deadlineMs } = this.connection.patience;
    if (!this.line && now >= this.reconnectAt) this.connect();
    else if (now >= this.heardAt + Math.min(resendAfterMs, deadlineMs)) this.line?.socket.terminate();
  }

  private giveUp(entry: Pending): void {
    this.fail(entry, new StowageError(`No answer from Stowage: ${this.lastFailure}`));
  }

  private fail({ settle, key }: Pending, error: StowageError): void {
    settle(error.under(key));
  }
}
