import { randomUUID } from 'node:crypto';
import { streamOf } from '../../src/log/streams';

export function credit(inventoryId, amount) {
  const data = { currency: 'gold', amount, balance: amount };
  return { type: 'CurrencyCredited', inventoryId, version: 1, operationIndex: 0, data };
}

/** Addressed to the stream of its first event. */
export function recordOf(events) {
  return {
    schemaVersion: 1,
    home: streamOf(events[0]),
    commandId: randomUUID(),
    time: '2030-01-01T00:00:00.000Z',
    catalogVersion: 1,
    caller: 'test',
    tags: { build: '1' },
    events,
    receipt: { requestHash: 'hash', summary: { versions: {}, results: [] } },
  };
}

/** `revisions` maps inventory ids to their expected revisions, home first. */
export function commitOf(revisions, ...records) {
  const expected = Object.entries(revisions).map(([id, revision]) => ({
    stream: `inventory-${id}`,
    revision,
  }));
  return { id: randomUUID(), expected, records };
}
