import { CommandHandler, type Event, type EventStore } from '@event-driven-io/emmett';
import { getEventStoreDBEventStore } from '@event-driven-io/emmett-esdb';
import { getPostgreSQLEventStore } from '@event-driven-io/emmett-postgresql';
import { EventStoreDBClient } from '@eventstore/db-client';
import Fastify from 'fastify';
import { randomUUID } from 'node:crypto';
import { emptyPool } from './pool.ts';

// Emmett as its documentation uses it: read the stream, decide, append. It keeps plain counts, with no slots,
// keys, authentication, validation or projections.

type Changed = Event<'ItemAdded' | 'ItemRemoved', { itemId: string; quantity: number }>;
type Counts = Map<string, number>;

interface Operation {
  op: 'add' | 'remove';
  itemId: string;
  quantity: number;
}

async function openStore(where: string): Promise<EventStore> {
  if (where !== 'postgresql') return getEventStoreDBEventStore(EventStoreDBClient.connectionString(where));
  const pool = await emptyPool('stowage_bench_emmett');
  const store = getPostgreSQLEventStore('postgresql://', { connectionOptions: { pool } });
  await store.schema.migrate();
  return store;
}

const store = await openStore(process.argv[2]);
const run = randomUUID().slice(0, 8);

const handle = CommandHandler<Counts, Changed>({
  initialState: () => new Map(),
  evolve: (counts, { type, data }) =>
    counts.set(
      data.itemId,
      (counts.get(data.itemId) ?? 0) + (type === 'ItemAdded' ? data.quantity : -data.quantity),
    ),
  mapToStreamId: (id) => `emmett_${run}-${id}`,
  retry: { retries: 20, minTimeout: 1, factor: 1.3 },
});

function decide(counts: Counts, { op, itemId, quantity }: Operation): Changed {
  if (op === 'remove' && (counts.get(itemId) ?? 0) < quantity) throw new Error('insufficient_quantity');
  return { type: op === 'add' ? 'ItemAdded' : 'ItemRemoved', data: { itemId, quantity } };
}

const app = Fastify();
app.put('/game/inventories/:id', () => ({}));
app.post<{ Params: { id: string }; Body: { operations: Operation[] } }>(
  '/game/inventories/:id/commands',
  async ({ params, body }) => {
    await handle(store, params.id, (counts) => body.operations.map((operation) => decide(counts, operation)));
    return { ok: true };
  },
);
console.log(`Listening on ${await app.listen({ host: '127.0.0.1', port: 0 })}\nReady`);
