import { parseUUID } from '@eventstore/db-client/dist/utils/grpcUUID';
import { ClusterInfo, EndPoint, MemberInfo } from '@eventstore/db-client/generated/gossip_pb';
import * as shared from '@eventstore/db-client/generated/shared_pb';
import { Status } from '@eventstore/db-client/generated/status_pb';
import { BatchAppendResp, ReadResp } from '@eventstore/db-client/generated/streams_pb';
import { Metadata, status } from '@grpc/grpc-js';
import { Any } from 'google-protobuf/google/protobuf/any_pb';
import { Empty } from 'google-protobuf/google/protobuf/empty_pb';
import { randomUUID } from 'node:crypto';

// Between the protocol's messages and the plain objects of the test server.

const identifier = (stream) => new shared.StreamIdentifier().setStreamName(Buffer.from(stream));
export const nameIn = (message) => Buffer.from(message.getStreamIdentifier().getStreamName_asU8()).toString();

export function appendOf(request) {
  const options = request.getOptions();
  if (!options.hasNoStream() && !options.hasStreamPosition())
    throw new Error('An append has no exact revision');
  const events = request.getProposedMessagesList().map((message) => ({
    id: parseUUID(message.getId()),
    type: message.getMetadataMap().get('type'),
    contentType: message.getMetadataMap().get('content-type'),
    data: message.getData_asU8(),
    metadata: message.getCustomMetadata_asU8(),
  }));
  if (events.length === 0) throw new Error('An append has no events');
  return {
    stream: nameIn(options),
    expected: options.hasNoStream() ? -1 : Number(options.getStreamPosition()),
    events,
  };
}

function failure(typeName, message) {
  const details = new Any();
  details.pack(message.serializeBinary(), `event_store.client.${typeName}`);
  return new Status().setDetails(details);
}

export function appendReply(request, { last, current, tooLarge, timedOut }) {
  const reply = new BatchAppendResp()
    .setCorrelationId(request.getCorrelationId())
    .setStreamIdentifier(request.getOptions().getStreamIdentifier());
  if (timedOut) return reply.setError(failure('Timeout', new shared.Timeout()));
  if (tooLarge) {
    return reply.setError(
      failure('MaximumAppendSizeExceeded', new shared.MaximumAppendSizeExceeded().setMaxappendsize(tooLarge)),
    );
  }
  if (last !== undefined)
    return reply.setSuccess(new BatchAppendResp.Success().setCurrentRevision(String(last)));
  const wrong = new shared.WrongExpectedVersion();
  if (current < 0) wrong.setCurrentNoStream(new Empty());
  else wrong.setCurrentStreamRevision(String(current));
  return reply.setError(failure('WrongExpectedVersion', wrong));
}

export function eventReply({ id, type, contentType, data, metadata, stream, number, position }) {
  const event = new ReadResp.ReadEvent.RecordedEvent()
    .setId(new shared.UUID().setString(id))
    .setStreamIdentifier(identifier(stream))
    .setStreamRevision(String(number))
    .setCommitPosition(String(position))
    .setPreparePosition(String(position))
    .setData(data)
    .setCustomMetadata(metadata);
  event.getMetadataMap().set('type', type).set('content-type', contentType).set('created', '0');
  return new ReadResp().setEvent(new ReadResp.ReadEvent().setEvent(event));
}

export const notFoundReply = (stream) =>
  new ReadResp().setStreamNotFound(new ReadResp.StreamNotFound().setStreamIdentifier(identifier(stream)));

export function deletedError(stream) {
  const metadata = new Metadata();
  metadata.set('exception', 'stream-deleted');
  metadata.set('stream-name', stream);
  return { code: status.FAILED_PRECONDITION, details: `Event stream '${stream}' is deleted.`, metadata };
}

export function accessDeniedError() {
  const metadata = new Metadata();
  metadata.set('exception', 'access-denied');
  return { code: status.PERMISSION_DENIED, details: 'Access Denied', metadata };
}

export const confirmationReply = () =>
  new ReadResp().setConfirmation(new ReadResp.SubscriptionConfirmation().setSubscriptionId(randomUUID()));

export const caughtUpReply = () => new ReadResp().setCaughtUp(new ReadResp.CaughtUp());

export function gossipReply(port) {
  const leader = new MemberInfo()
    .setInstanceId(new shared.UUID().setString(randomUUID()))
    .setState(MemberInfo.VNodeState.LEADER)
    .setIsAlive(true)
    .setHttpEndPoint(new EndPoint().setAddress('127.0.0.1').setPort(port));
  return new ClusterInfo().setMembersList([leader]);
}
