import { Readable } from 'node:stream';
import { Storage } from '../support/eventstoredb/storage';

const APPEND_FAULTS = ['append refused', 'append lost', 'reply lost', 'append late', 'append doubled'];
const READ_FAULTS = ['read refused', 'read lost'];

/** By connection string, as a real session finds its server. */
const networks = new Map();

/** One EventStoreDB, and all that can go wrong on the way to it and back. */
export class Network {
  /** The share of calls that fail. */
  faultRate = 0;
  /** Without latency, calls need no clock. */
  isInstant = false;
  readonly storage = new Storage();
  /** The events of `storage.all`, as a session gives them. */
  readonly recorded = [];
  readonly subscribers = new Set();
  /** Connection strings whose calls get no answer. */
  readonly cutOff = new Set();
  /** Appends that have yet to reach the server. */
  underway = 0;

  /** `onLanding` sees the events of each append that is written. */
  constructor(
    readonly chance,
    readonly tally,
    private readonly onLanding,
  ) {}

  addressFor(name) {
    const address = `esdb://${name}`;
    networks.set(address, this);
    return address;
  }

  /** Mostly quick, with a long tail. */
  travel(arrive) {
    if (this.isInstant) return queueMicrotask(arrive);
    setTimeout(arrive, this.chance.between(1, this.chance.happens(0.02) ? 400 : 15) / 10);
  }

  faultAmong(faults, rate = this.faultRate) {
    if (!this.chance.happens(rate)) return undefined;
    const fault = this.chance.oneOf(faults);
    this.tally('faults', fault);
    return fault;
  }

  /** Undefined where the server gives no answer. */
  append(stream, expected, events) {
    const { storage, recorded } = this;
    const result = storage.append(stream, expected - 1, events);
    const written = storage.all.slice(recorded.length);
    for (const event of written) {
      const { id, type, data, metadata, number, position } = event;
      event.recorded = {
        id,
        type,
        data: typeof data === 'string' ? JSON.parse(data) : data,
        metadata: JSON.parse(metadata),
        stream,
        revision: number + 1,
        place: `${position}/${position}`,
      };
      recorded.push(event.recorded);
    }
    if (written.length > 0) {
      this.onLanding(written);
      for (const notify of this.subscribers) notify();
    }
    if (result?.tooLarge) throw new Error(`An append to ${stream} is too large for the server`);
    return result && ('last' in result ? { written: true } : { written: false, actual: result.current + 1 });
  }

  read(stream, { fromRevision = 0n, maxCount }) {
    const events = this.storage.eventsOf(stream);
    const from = fromRevision === 'end' ? Math.max(0, events.length - 1) : Number(fromRevision);
    return events.slice(from, from + maxCount).map(({ recorded }) => recorded);
  }
}

/** Takes the place of src/log/eventstoredb/session.ts, the only part of that adapter that needs gRPC. */
export class Session {
  private readonly network;
  private readonly abandon = new Set();
  /** The first event ids of appends that have met a fault. */
  private readonly unlucky = new Set();

  constructor(private readonly address) {
    this.network = networks.get(address);
  }

  append(stream, expected, events, deadlineMs) {
    const { network } = this;
    const sent = events.map(({ id, type, data, metadata }) => ({
      id,
      type,
      data: data instanceof Uint8Array ? data : JSON.stringify(data),
      metadata: JSON.stringify(metadata),
    }));
    return this.call(deadlineMs, (reply, refuse) => {
      const fault = network.faultAmong(APPEND_FAULTS, this.faultRateFor(events));
      if (fault) this.unlucky.add(events[0].id);
      const deliver = (after, answer) => {
        network.underway += 1;
        after(() => {
          network.underway -= 1;
          answer(network.append(stream, expected, sent));
        });
      };
      const soon = (arrive) => network.travel(arrive);
      const late = (arrive) => setTimeout(arrive, network.chance.between(1, 4 * deadlineMs));
      const ignore = () => undefined;
      // The caller learns of a lost reply either from a broken connection, or from its deadline.
      const lose = () => network.chance.happens(0.5) && refuse();

      if (fault === 'append refused') return refuse();
      if (fault === 'append lost') return;
      if (fault === 'reply lost') return deliver(soon, lose);
      if (fault === 'append late') return [lose(), deliver(late, reply)];
      if (fault === 'append doubled') deliver(late, ignore);
      deliver(soon, reply);
    });
  }

  read(stream, options, deadlineMs) {
    const { network } = this;
    return this.call(deadlineMs, (reply, refuse) => {
      const fault = network.faultAmong(READ_FAULTS);
      if (fault === 'read refused') refuse();
      else if (!fault) network.travel(() => reply(network.read(stream, options)));
    });
  }

  subscribe(prefixes, afterPlace) {
    const { network } = this;
    const { recorded, chance } = network;
    const subscription = new Readable({ objectMode: true, read: () => undefined });
    let next = afterPlace ? recorded.findLastIndex(({ place }) => place === afterPlace) + 1 : 0;
    let [isScheduled, hasCaughtUp] = [false, false];
    const deliver = () => {
      isScheduled = false;
      if (subscription.destroyed) return;
      if (network.cutOff.has(this.address) || network.faultAmong(['subscription dropped']))
        return subscription.destroy(new Error('the connection broke'));
      // It may stop anywhere, even inside an append.
      const end = chance.happens(0.2) ? chance.between(next, recorded.length) : recorded.length;
      for (const event of recorded.slice(next, end))
        if (prefixes.some((prefix) => event.stream.startsWith(prefix))) subscription.push(event);
      next = end;
      if (next < recorded.length) return notify();
      if (!hasCaughtUp) subscription.emit('caughtUp');
      hasCaughtUp = true;
    };
    const notify = () => {
      if (isScheduled) return;
      isScheduled = true;
      if (network.isInstant) queueMicrotask(deliver);
      else setTimeout(deliver, chance.between(1, 50));
    };
    const end = (why) => subscription.destroy(why);
    network.subscribers.add(notify);
    this.abandon.add(end);
    subscription.once('close', () => [network.subscribers.delete(notify), this.abandon.delete(end)]);
    notify();
    return subscription;
  }

  recorded(event) {
    return event;
  }

  close(why) {
    for (const end of this.abandon) end(why);
  }

  /** Evenly spread, faults would seldom hit a commit across streams, and hardly ever its resend too. */
  private faultRateFor(events) {
    const { faultRate } = this.network;
    if (faultRate > 0 && this.unlucky.has(events[0].id)) return 0.6;
    return events.at(-1).type === 'Committed' ? Math.min(0.2, faultRate * 20) : faultRate;
  }

  private call(deadlineMs, send) {
    const { network } = this;
    return new Promise((resolve, reject) => {
      const settle = (how, value) => {
        clearTimeout(timer);
        this.abandon.delete(giveUp);
        how(value);
      };
      const giveUp = (why) => settle(reject, why);
      const timer = setTimeout(() => giveUp(new Error(`no answer within ${deadlineMs} ms`)), deadlineMs);
      this.abandon.add(giveUp);
      if (network.cutOff.has(this.address)) return;
      send(
        (result) => result && network.travel(() => settle(resolve, result)),
        () => network.travel(() => giveUp(new Error('the connection broke'))),
      );
    });
  }
}
