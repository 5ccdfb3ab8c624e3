import { EventEmitter } from 'node:events';

const MAX_APPEND_BYTES = 1024 * 1024;

/** EventStoreDB's rules for appends, in memory. Event numbers count from 0, and -1 is no stream. */
export class Storage extends EventEmitter {
  all = [];
  streams = new Map();
  private removals = new Map();
  /** Written, but not yet committed. */
  private inProgress = new Set();

  constructor() {
    super();
    this.setMaxListeners(0);
  }

  eventsOf(stream) {
    return this.streams.get(stream) ?? [];
  }

  /** Hides the stream's events so far, by 'delete', 'tombstone' or 'expiry'. */
  remove(stream, removal) {
    this.removals.set(stream, { removal, start: this.eventsOf(stream).length });
  }

  removalOf(stream) {
    return this.removals.get(stream) ?? { start: 0 };
  }

  exists(stream) {
    const { removal, start } = this.removalOf(stream);
    return this.eventsOf(stream).length > (removal === 'delete' ? start : 0);
  }

  /** As a backup would, made when the server held this many events. */
  restoreTo(count) {
    for (const { stream } of this.all.splice(count)) this.eventsOf(stream).pop();
  }

  append(stream, expected, events) {
    const sizeOf = ({ data, metadata, type }) => data.length + metadata.length + 2 * type.length;
    if (events.reduce((bytes, event) => bytes + sizeOf(event), 0) > MAX_APPEND_BYTES) {
      return { tooLarge: MAX_APPEND_BYTES };
    }
    const stored = this.eventsOf(stream);
    const current = stored.length - 1;
    // The same ids at the same place are a resend. Payloads are not compared.
    if (events.every(({ id }, at) => stored[expected + 1 + at]?.id === id)) {
      // The real server gives no answer at all to a resend that overtakes its original.
      return this.inProgress.has(events[0].id) ? undefined : { last: expected + events.length };
    }
    if (expected !== current && (expected >= 0 || this.exists(stream))) return { current };

    this.streams.set(stream, stored);
    this.inProgress.add(events[0].id);
    setImmediate(() => this.inProgress.delete(events[0].id));
    for (const event of events) {
      const before = this.all.at(-1);
      const position = before ? before.position + sizeOf(before) + 100 : 1000;
      const recorded = { ...event, stream, number: stored.length, position };
      stored.push(recorded);
      this.all.push(recorded);
    }
    this.emit('appended');
    return { last: stored.length - 1 };
  }
}
