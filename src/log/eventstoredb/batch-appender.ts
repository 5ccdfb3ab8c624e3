import {
  unpackToCommandError,
  unpackWrongExpectedVersion,
} from '@eventstore/db-client/dist/streams/appendToStream/unpackError';
import { Empty, StreamIdentifier, UUID } from '@eventstore/db-client/generated/shared_pb';
import type { StreamsClient } from '@eventstore/db-client/generated/streams_grpc_pb';
import { BatchAppendReq, type BatchAppendResp } from '@eventstore/db-client/generated/streams_pb';
import { parseUUID } from '@eventstore/db-client/dist/utils/grpcUUID';
import { randomUUID } from 'node:crypto';
import { EventsLost, type Revision } from '../event-log';
import type { AppendResult, RawEvent } from './raw-store';

export type AppendCall = ReturnType<StreamsClient['batchAppend']>;

interface Pending {
  readonly stream: string;
  readonly revisionAfter: Revision;
  readonly resolve: (result: AppendResult) => void;
  readonly reject: (error: Error) => void;
}

/**
 * Appends over one BatchAppend call. The client's own version keeps every pending append of the process in one
 * map, so one broken connection fails the appends of all, and a late reply then crashes the process.
 */
export class BatchAppender {
  private readonly pending = new Map<string, Pending>();
  private failure: Error | undefined;

  constructor(private readonly call: AppendCall) {
    call.on('data', (reply: BatchAppendResp) => this.receive(reply));
    call.on('error', (error) => this.fail(error));
    call.on('end', () => this.fail(new Error('The server ended the append call')));
  }

  get isBroken(): boolean {
    return this.failure !== undefined;
  }

  /** Giving up only forgets the append: it may still land. */
  append(
    stream: string,
    expected: Revision,
    events: readonly RawEvent[],
    onGiveUp: (forget: () => void) => void,
  ): Promise<AppendResult> {
    if (this.failure) return Promise.reject(this.failure);
    const id = randomUUID();
    onGiveUp(() => this.pending.delete(id));
    const options = new BatchAppendReq.Options();
    options.setStreamIdentifier(new StreamIdentifier().setStreamName(Buffer.from(stream)));
    if (expected === 0) options.setNoStream(new Empty());
    else options.setStreamPosition(String(expected - 1));
    const request = new BatchAppendReq()
      .setCorrelationId(new UUID().setString(id))
      .setOptions(options)
      .setIsFinal(true);
    request.setProposedMessagesList(events.map(proposal));
    return new Promise((resolve, reject) => {
      this.pending.set(id, { stream, revisionAfter: expected + events.length, resolve, reject });
      this.call.write(request);
    });
  }

  private receive(reply: BatchAppendResp): void {
    const correlation = reply.getCorrelationId();
    const id = correlation ? parseUUID(correlation) : '';
    const pending = this.pending.get(id);
    if (!pending) return;
    this.pending.delete(id);

    const [success, error] = [reply.getSuccess(), reply.getError()];
    const wrong = error && unpackWrongExpectedVersion(error);
    if (wrong) {
      const actual = wrong.hasCurrentStreamRevision() ? Number(wrong.getCurrentStreamRevision()) + 1 : 0;
      pending.resolve({ written: false, actual });
    } else if (success) {
      // A deleted stream passes for a new one, but its numbering goes on.
      if (Number(success.getCurrentRevision()) + 1 === pending.revisionAfter)
        pending.resolve({ written: true });
      else pending.reject(new EventsLost(pending.stream));
    } else {
      pending.reject(
        error?.hasDetails() ? unpackToCommandError(error, pending.stream) : new Error(error?.getMessage()),
      );
    }
  }

  private fail(error: Error): void {
    this.failure ??= error;
    for (const { reject } of this.pending.values()) reject(error);
    this.pending.clear();
  }
}

function proposal({ id, type, data, metadata }: RawEvent): BatchAppendReq.ProposedMessage {
  const isBytes = data instanceof Uint8Array;
  const message = new BatchAppendReq.ProposedMessage()
    .setId(new UUID().setString(id))
    .setData(isBytes ? data : Buffer.from(JSON.stringify(data)))
    .setCustomMetadata(Buffer.from(JSON.stringify(metadata)));
  message.getMetadataMap().set('type', type);
  message.getMetadataMap().set('content-type', isBytes ? 'application/octet-stream' : 'application/json');
  return message;
}
