import {
  BACKWARDS,
  END,
  StreamDeletedError,
  StreamNotFoundError,
  streamNameFilter,
} from '@eventstore/db-client';
import type { AllStreamResolvedEvent, AllStreamSubscription } from '@eventstore/db-client';
import type { EventStoreDBClient, ReadStreamOptions } from '@eventstore/db-client';
import { StreamsClient } from '@eventstore/db-client/generated/streams_grpc_pb';
import { EventsLost, type Revision } from '../event-log';
import { BatchAppender, type AppendCall } from './batch-appender';
import { openClient } from './client';
import type { AppendResult, RawEvent, RecordedEvent } from './raw-store';

/** A gRPC call sends one message for each turn of the event loop, so appends take turns on several. */
const APPEND_LANES = 32;

/** The protected members of the client that are used here, which is why its version is pinned. */
interface ClientInternals {
  GRPCStreamCreator(
    service: unknown,
    name: string,
    open: (client: StreamsClient) => AppendCall,
  ): () => Promise<AppendCall>;
  callArguments(
    options: { requiresLeader: boolean },
    call: { deadline: number },
  ): Parameters<StreamsClient['batchAppend']>;
  handleError(...args: unknown[]): Promise<void>;
  getChannel(): Promise<{ close(): void }>;
}

/** One client, with a deadline on every call: its own does not cover reads or batched appends. */
export class Session {
  private readonly client: EventStoreDBClient;
  private readonly internals: ClientInternals;
  private readonly abandon = new Set<(why: Error) => void>();
  private readonly appenders = new Map<number, Promise<BatchAppender>>();
  private lane = 0;
  private hasChannel = false;

  constructor(
    connectionString: string,
    private readonly prefix: string,
  ) {
    this.client = openClient(connectionString);
    this.internals = this.client as unknown as ClientInternals;
    // The client never awaits this, and it rejects when discovery fails meanwhile.
    const handleError = this.internals.handleError.bind(this.internals);
    this.internals.handleError = (...args) => handleError(...args).catch(() => undefined);
  }

  append(
    stream: string,
    expected: Revision,
    events: readonly RawEvent[],
    deadlineMs: number,
  ): Promise<AppendResult> {
    return this.within(deadlineMs, async (onGiveUp) => {
      const lane = (this.lane = (this.lane + 1) % APPEND_LANES);
      const opening = this.appenders.get(lane) ?? this.openAppender();
      this.appenders.set(lane, opening);
      let appender: BatchAppender | undefined;
      try {
        appender = await opening;
        return await appender.append(this.prefix + stream, expected, events, onGiveUp);
      } finally {
        if ((appender?.isBroken ?? true) && this.appenders.get(lane) === opening) this.appenders.delete(lane);
      }
    });
  }

  /** From the leader, since a follower may answer from a stale copy. */
  read(stream: string, options: ReadStreamOptions, deadlineMs: number): Promise<RecordedEvent[]> {
    return this.within(deadlineMs, async (onGiveUp) => {
      this.hasChannel = true;
      const reading = this.client.readStream(this.prefix + stream, { ...options, requiresLeader: true });
      onGiveUp(() => void reading.cancel().catch(() => undefined));
      const events: RecordedEvent[] = [];
      return new Promise((resolve, reject) => {
        reading.on('data', (resolved) => events.push(this.recorded(resolved as AllStreamResolvedEvent)));
        // A stream that exists but shows nothing from its start has expired.
        reading.on('end', () =>
          events.length === 0 && options.fromRevision === 0n
            ? reject(new EventsLost(stream))
            : resolve(events),
        );
        reading.on('error', (error) => {
          if (error instanceof StreamNotFoundError) resolve([]);
          else reject(error instanceof StreamDeletedError ? new EventsLost(stream) : error);
        });
      });
    });
  }

  /** The namespace's latest wanted event, if it is among the server's last `maxCount`: this client cannot filter such a read. */
  findLatest(
    isWanted: (event: RecordedEvent) => boolean,
    maxCount: number,
    deadlineMs: number,
  ): Promise<RecordedEvent | undefined> {
    return this.within(deadlineMs, async (onGiveUp) => {
      this.hasChannel = true;
      const reading = this.client.readAll({
        direction: BACKWARDS,
        fromPosition: END,
        maxCount,
        requiresLeader: true,
      });
      const cancel = (): void => void reading.cancel().catch(() => undefined);
      onGiveUp(cancel);
      return new Promise<RecordedEvent | undefined>((resolve, reject) => {
        reading.on('data', (resolved) => {
          const event = resolved.event?.streamId.startsWith(this.prefix) && this.recorded(resolved);
          if (event && isWanted(event)) resolve(event);
        });
        reading.on('end', () => resolve(undefined)).on('error', reject);
      }).finally(cancel);
    });
  }

  /** Ends with an error when the session is closed. */
  subscribe(prefixes: string[], afterPlace: string | undefined): AllStreamSubscription {
    this.hasChannel = true;
    const [commit, prepare] = afterPlace?.split('/').map(BigInt) ?? [];
    const subscription = this.client.subscribeToAll({
      fromPosition: commit === undefined || prepare === undefined ? 'start' : { commit, prepare },
      filter: streamNameFilter({
        prefixes: prefixes.map((start) => this.prefix + start),
        checkpointInterval: 1000,
      }),
    });
    const end = (why: Error): unknown => subscription.destroy(why);
    this.abandon.add(end);
    subscription.once('close', () => {
      this.abandon.delete(end);
      subscription.unsubscribe().catch(() => undefined);
    });
    return subscription;
  }

  recorded({ event }: AllStreamResolvedEvent): RecordedEvent {
    const { id, type, data, metadata, streamId, revision, position } = event as NonNullable<typeof event>;
    const stream = streamId.slice(this.prefix.length);
    const place = `${position.commit}/${position.prepare}`;
    return {
      id,
      type,
      data,
      metadata: Object(metadata) as object,
      stream,
      revision: Number(revision) + 1,
      place,
    };
  }

  /** Fails whatever is in progress at once. */
  close(why: Error): void {
    for (const end of this.abandon) end(why);
    this.client.dispose().catch(() => undefined);
    if (!this.hasChannel) return;
    this.internals.getChannel().then(
      (channel) => channel.close(),
      () => undefined,
    );
  }

  private async openAppender(): Promise<BatchAppender> {
    this.hasChannel = true;
    const { internals } = this;
    let appender: BatchAppender | undefined;
    await internals.GRPCStreamCreator(StreamsClient, 'batchAppend', (client) => {
      const call = client.batchAppend(
        ...internals.callArguments({ requiresLeader: true }, { deadline: Infinity }),
      );
      appender = new BatchAppender(call);
      return call;
    })();
    return appender as BatchAppender;
  }

  private within<Result>(
    deadlineMs: number,
    work: (onGiveUp: (cleanUp: () => void) => void) => Promise<Result>,
  ): Promise<Result> {
    return new Promise((resolve, reject) => {
      let cleanUp: (() => void) | undefined;
      const giveUp = (why: Error): void => {
        finish();
        cleanUp?.();
        reject(why);
      };
      const finish = (): void => {
        clearTimeout(timer);
        this.abandon.delete(giveUp);
      };
      const timer = setTimeout(() => giveUp(new Error(`no answer within ${deadlineMs} ms`)), deadlineMs);
      this.abandon.add(giveUp);
      work((step) => (cleanUp = step))
        .then(resolve, reject)
        .finally(finish);
    });
  }
}
