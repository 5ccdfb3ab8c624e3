import { EventStoreDBClient } from '@eventstore/db-client';
import { EventsLost } from '../../src/log/event-log';
import { onCleanup } from '../support/cleanup';
import { commitOf, credit, recordOf } from '../support/commits';
import { openEsdbLog } from '../support/eventstoredb/crash';
import { startTestServer } from '../support/eventstoredb/test-server';
import { newStore, REAL_SERVER } from '../support/store';
import { until } from '../support/until';

const deposit = (revision) => commitOf({ ada: revision }, recordOf([credit('ada', 1)]));

/** A log whose one stream had an event, which an operator then removed. */
async function logAfter(removal) {
  const double = REAL_SERVER ? undefined : await startTestServer();
  const store = double ? { store: double.connectionString, namespace: 'game' } : await newStore();
  const log = openEsdbLog(store);
  await log.append(deposit(0));
  const stream = `${store.namespace}.inventory-ada`;
  if (double) double.storage.remove(stream, removal);
  else await removeOnRealServer(stream, removal);
  return log;
}

async function removeOnRealServer(stream, removal) {
  const client = EventStoreDBClient.connectionString(REAL_SERVER);
  onCleanup(() => client.dispose());
  if (removal === 'delete') await client.deleteStream(stream);
  if (removal === 'tombstone') await client.tombstoneStream(stream);
  if (removal !== 'expiry') return;
  await client.setStreamMetadata(stream, { maxAge: 1 });
  await until(async () => (await client.readStream(stream).toArray()).length === 0);
}

it.each(['tombstone', 'expiry'])('refuses a stream after its %s', async (removal) => {
  const log = await logAfter(removal);
  await expect(log.read('inventory-ada', 0)).rejects.toThrow(EventsLost);
});

it('refuses a deleted stream, which passes for a new one, from the first write to it', async () => {
  const log = await logAfter('delete');
  await expect(log.append(deposit(0))).rejects.toThrow(EventsLost);
  await expect(log.read('inventory-ada', 0)).rejects.toThrow(EventsLost);
});
