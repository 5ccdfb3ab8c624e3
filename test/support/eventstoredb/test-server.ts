import { GossipService } from '@eventstore/db-client/generated/gossip_grpc_pb';
import { StreamsService } from '@eventstore/db-client/generated/streams_grpc_pb';
import { Server, ServerCredentials, status } from '@grpc/grpc-js';
import { promisify } from 'node:util';
import { onCleanup } from '../cleanup';
import { Storage } from './storage';
import * as wire from './wire';

const BEHAVE = ({ land, reply }) => reply(land());

/** A test double that speaks as much of EventStoreDB's protocol as Stowage uses, and can misbehave on request. */
export class TestServer {
  storage = new Storage();
  port = 0;
  /** Decides each append's fate. It may call `land` and `reply` late, twice, or never. */
  onAppend = BEHAVE;
  refusesAccess = false;
  /** As for a user outside `$admins`. */
  hidesAll = false;
  /** As with a stalled disk: reads are answered, and appends never. */
  stallsWrites = false;
  private subscriptions = new Set();
  private server;

  get connectionString() {
    return `esdb://127.0.0.1:${this.port}?tls=false`;
  }

  /** After a stop, on the same port and with the same events. */
  async start() {
    this.server = new Server();
    this.server.addService(StreamsService, {
      batchAppend: (call) => this.admit(call, true) && this.batchAppend(call),
      read: (call) => {
        const options = call.request.getOptions();
        if (!this.admit(call, !options.hasSubscription())) return;
        if (options.hasAll() && this.hidesAll) call.emit('error', wire.accessDeniedError());
        else if (options.hasSubscription()) this.subscribe(call, options);
        else if (options.hasAll()) this.readAllFromEnd(call, options);
        else this.read(call, options);
      },
    });
    this.server.addService(GossipService, { read: (_, done) => done(null, wire.gossipReply(this.port)) });
    const bind = promisify(this.server.bindAsync.bind(this.server));
    this.port = await bind(`127.0.0.1:${this.port}`, ServerCredentials.createInsecure());
    return this;
  }

  stop() {
    this.server.forceShutdown();
  }

  /** As a server does when it shuts down: with no error. */
  endSubscriptions() {
    for (const end of this.subscriptions) end();
  }

  private admit(call, needsLeader) {
    const mayBeStale = needsLeader && call.metadata.get('requires-leader')[0] !== 'true';
    if (mayBeStale)
      call.emit('error', { code: status.INVALID_ARGUMENT, details: 'A follower might have answered' });
    else if (this.refusesAccess)
      call.emit('error', { code: status.UNAUTHENTICATED, details: 'Bad credentials' });
    return !mayBeStale && !this.refusesAccess;
  }

  private batchAppend(call) {
    call.on('data', (request) => {
      const { stream, expected, events } = wire.appendOf(request);
      if (this.stallsWrites) return;
      const handle = stream.endsWith('.probe') ? BEHAVE : this.onAppend;
      handle({
        stream,
        events,
        land: () => this.storage.append(stream, expected, events),
        reply: (result) => result && call.write(wire.appendReply(request, result)),
      });
    });
    call.on('end', () => call.end());
  }

  private read(call, options) {
    const stream = wire.nameIn(options.getStream());
    const { removal, start } = this.storage.removalOf(stream);
    if (removal === 'tombstone') return call.emit('error', wire.deletedError(stream));
    const events = this.storage.eventsOf(stream);
    const count = Number(options.getCount());
    const from = Math.max(start, Number(options.getStream().getRevision()));
    const found = options.getStream().hasEnd()
      ? events.slice(start).slice(-count).reverse()
      : events.slice(from, from + count);
    if (!this.storage.exists(stream)) call.write(wire.notFoundReply(stream));
    for (const event of found) call.write(wire.eventReply(event));
    call.end();
  }

  private readAllFromEnd(call, options) {
    for (const event of this.storage.all.slice(-Number(options.getCount())).reverse())
      call.write(wire.eventReply(event));
    call.end();
  }

  private subscribe(call, options) {
    const prefixes = options.getFilter().getStreamIdentifier().getPrefixList();
    const after = Number(options.getAll().getPosition()?.getCommitPosition() ?? -1);
    let next = 0;
    const deliver = () => {
      for (; next < this.storage.all.length; next++) {
        const event = this.storage.all[next];
        const isWanted = event.position > after && prefixes.some((prefix) => event.stream.startsWith(prefix));
        if (isWanted) call.write(wire.eventReply(event));
      }
    };
    const end = () => {
      this.subscriptions.delete(end);
      this.storage.off('appended', deliver);
      call.end();
    };
    call.write(wire.confirmationReply());
    deliver();
    call.write(wire.caughtUpReply());
    this.storage.on('appended', deliver);
    this.subscriptions.add(end);
    call.on('cancelled', end);
  }
}

export async function startTestServer() {
  const server = await new TestServer().start();
  onCleanup(() => server.stop());
  return server;
}
