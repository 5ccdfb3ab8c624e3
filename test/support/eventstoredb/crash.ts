import { CommitProtocol } from '../../../src/log/eventstoredb/commit-protocol';
import { Connection } from '../../../src/log/eventstoredb/connection';
import { EventStoreDbLog } from '../../../src/log/eventstoredb/eventstoredb-log';
import { LogUnavailable } from '../../../src/log/event-log';
import { onCleanup } from '../cleanup';

/** The usual deadlines, but little patience with holds, since no test leaves one on purpose for long. */
export const TIMING = { deadlineMs: 10_000, probeEveryMs: 50, holdPatienceMs: 10 };

export function openEsdbLog({ store, namespace }, timing = {}) {
  const log = new EventStoreDbLog(store, namespace, { ...TIMING, ...timing });
  onCleanup(() => log.close());
  return log;
}

export function openRaw({ store, namespace }) {
  const connection = new Connection(store, namespace, TIMING);
  onCleanup(() => connection.close());
  return connection;
}

/** The real protocol on a real connection, with `intercept(type, send, stream)` around each of its appends. */
export function interceptedProtocol(raw, intercept) {
  const store = {
    read: (...args) => raw.read(...args),
    readLast: (...args) => raw.readLast(...args),
    append: (stream, expected, events, withinMs) =>
      intercept(events.at(-1).type, () => raw.append(stream, expected, events, withinMs), stream),
  };
  return new CommitProtocol(store, TIMING.holdPatienceMs);
}

/** An instance that gets `appends` appends out and then dies. `hearsLast` is whether it saw the last one's reply. */
export function dyingProtocol(raw, appends, hearsLast = true) {
  let sent = 0;
  return interceptedProtocol(raw, async (_, send) => {
    const number = ++sent;
    const result = number <= appends ? await send() : undefined;
    if (number > appends || (number === appends && !hearsLast)) throw new LogUnavailable('dead');
    return result;
  });
}
