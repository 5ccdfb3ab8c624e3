import { AccessDeniedError, BACKWARDS, END } from '@eventstore/db-client';
import { randomUUID } from 'node:crypto';
import { pause } from '../../pause';
import { messageOf } from '../../problem';
import { AccessRefused, EventsLost, LogUnavailable, type Revision } from '../event-log';
import type { AppendResult, RawEvent, RawStore, RecordedEvent } from './raw-store';
import { Session } from './session';

export interface Timing {
  readonly deadlineMs: number;
  readonly probeEveryMs: number;
  /** How long a reader waits for another instance to finish a commit before fencing it off. */
  readonly holdPatienceMs: number;
}

export const DEFAULT_TIMING: Timing = { deadlineMs: 3000, probeEveryMs: 500, holdPatienceMs: 1000 };

/** Never written, so reading it costs the server nothing. */
const PROBE_STREAM = 'probe';
const LOOK_BACK_EVENTS = 1000;

/**
 * The server, watched by a probe. While the probe fails, every call fails at once instead of piling up, and each
 * new probe starts from a fresh client, which discovers the cluster again.
 */
export class Connection implements RawStore {
  session: Session;
  /** Why the server is taken to be away. */
  outage: LogUnavailable | undefined;
  private readonly closing = new AbortController();
  /** Set by a failed append. A server with a stalled disk still answers reads. */
  private doubtsWrites = false;

  constructor(
    private readonly connectionString: string,
    private readonly namespace: string,
    private readonly timing: Timing,
    private readonly onOutage?: () => void,
  ) {
    this.session = this.openSession();
    void this.watch();
  }

  get isClosed(): boolean {
    return this.closing.signal.aborted;
  }

  append(
    stream: string,
    expected: Revision,
    events: readonly RawEvent[],
    withinMs = this.timing.deadlineMs,
  ): Promise<AppendResult> {
    return this.call((session) =>
      session.append(stream, expected, events, withinMs).catch((error: unknown) => {
        this.doubtsWrites = true;
        throw error;
      }),
    );
  }

  read(stream: string, after: Revision, maxCount: number): Promise<RecordedEvent[]> {
    const options = { fromRevision: BigInt(after), maxCount };
    return this.call((session) => session.read(stream, options, this.timing.deadlineMs));
  }

  async readLast(stream: string): Promise<RecordedEvent | undefined> {
    const options = { fromRevision: END, direction: BACKWARDS, maxCount: 1 } as const;
    return (await this.call((session) => session.read(stream, options, this.timing.deadlineMs)))[0];
  }

  findLatest(isWanted: (event: RecordedEvent) => boolean): Promise<RecordedEvent | undefined> {
    return this.call((session) => session.findLatest(isWanted, LOOK_BACK_EVENTS, this.timing.deadlineMs));
  }

  close(): void {
    this.closing.abort();
    this.outage = new LogUnavailable('The log is closed.');
    this.session.close(this.outage);
  }

  private async call<Result>(work: (session: Session) => Promise<Result>): Promise<Result> {
    if (this.outage) throw this.outage;
    try {
      return await work(this.session);
    } catch (error) {
      throw error instanceof EventsLost ? error : unavailable(error);
    }
  }

  private async watch(): Promise<void> {
    const { signal } = this.closing;
    const isClosed = (): boolean => this.isClosed;
    while (!isClosed()) {
      // Twice, since one miss may only mean that this process was busy, or that the client has found a new leader.
      const outage = await this.probe()
        .catch((error: unknown) => (isClosed() ? error : this.probe()))
        .then(() => undefined, unavailable);
      if (isClosed()) return;
      this.outage = outage;
      if (outage) {
        this.replaceSession(outage);
        this.onOutage?.();
      }
      await pause(this.timing.probeEveryMs, signal);
    }
  }

  private async probe(): Promise<void> {
    const withinMs = this.timing.deadlineMs / 2;
    if (this.doubtsWrites) {
      // At a revision that the stream never has, so it passes through the server's writer and is refused.
      const event = { id: randomUUID(), type: 'Probe', data: {}, metadata: {} };
      await this.session.append(PROBE_STREAM, 1, [event], withinMs);
      this.doubtsWrites = false;
    } else {
      await this.session.read(PROBE_STREAM, { maxCount: 1 }, withinMs);
    }
  }

  private replaceSession(why: Error): void {
    const old = this.session;
    try {
      this.session = this.openSession();
      old.close(why);
    } catch (error) {
      // A certificate file may be missing for a moment while it is renewed.
      this.outage = unavailable(error);
    }
  }

  private openSession(): Session {
    return new Session(this.connectionString, `${this.namespace}.`);
  }
}

export function unavailable(error: unknown): LogUnavailable {
  if (error instanceof LogUnavailable) return error;
  if (error instanceof AccessDeniedError) {
    return new AccessRefused(
      "EventStoreDB refused access. Check the connection string's credentials and their rights.",
    );
  }
  return new LogUnavailable(`EventStoreDB did not answer: ${messageOf(error) || (error as Error).name}`);
}
