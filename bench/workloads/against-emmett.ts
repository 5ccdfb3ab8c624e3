import { EventStoreDBClient, jsonEvent, NO_STREAM, type AppendExpectedRevision } from '@eventstore/db-client';
import { CONNECTIONS, contest, wrk, type Contender } from '../contest';
import { ITEMS, STARTING_QUANTITY } from '../game';
import { eventStoreUrl, seed, startPeer, startStowage, unique, type Server } from '../servers';

/** Each round gets new streams, since Emmett's cost grows with theirs and a round lengthens them. */
function onStreamsOf(events: number, inventories: number, name: string, server: Server): Contender {
  const history = Array.from({ length: events }, (_, n) => {
    return { op: 'add', itemId: ITEMS[n % ITEMS.length], quantity: n < ITEMS.length ? STARTING_QUANTITY : 1 };
  });
  let prefix = '';
  return {
    name,
    prepare: () => seed(server, (prefix = `${unique()}-`), inventories, [history]),
    run: (seconds) => wrk(server, { workload: 'change', prefix, inventories }, seconds),
  };
}

/** The limit: no HTTP, no decision and no follower, only small appends at exact revisions. */
function bareAppends(client: EventStoreDBClient): Contender {
  async function run(seconds: number): ReturnType<Contender['run']> {
    const end = performance.now() + seconds * 1000;
    const latencies: number[] = [];
    async function loop(): Promise<void> {
      const stream = `bare-${unique()}`;
      let expectedRevision: AppendExpectedRevision = NO_STREAM;
      for (let start = performance.now(); start < end; start = performance.now()) {
        const event = jsonEvent({ type: 'ItemAdded', data: { itemId: 'item0', quantity: 1 } });
        expectedRevision = (await client.appendToStream(stream, event, { expectedRevision }))
          .nextExpectedRevision;
        latencies.push(performance.now() - start);
      }
    }
    await Promise.all(Array.from({ length: CONNECTIONS }, loop));
    latencies.sort((a, b) => a - b);
    return { perSecond: latencies.length / seconds, p99Ms: latencies[Math.floor(latencies.length * 0.99)] };
  }
  return { name: 'Bare appends', run };
}

async function againstEmmett(
  where: string,
  stowage: Server,
  emmett: Server,
  ...others: Contender[]
): Promise<void> {
  for (const [events, inventories] of [
    [10, 2000],
    [200, 200],
  ]) {
    await contest(`${where}: adds and removes over ${inventories} streams of ${events} events`, [
      onStreamsOf(events, inventories, 'Stowage', stowage),
      onStreamsOf(events, inventories, 'Emmett', emmett),
      ...others,
    ]);
  }
  await Promise.all([stowage.stop(), emmett.stop()]);
}

export async function emmett(): Promise<void> {
  const where = 'The embedded log, and Emmett on PostgreSQL';
  await againstEmmett(where, await startStowage(), await startPeer('emmett', 'postgresql'));
}

export async function eventstoredb(): Promise<void> {
  const store = eventStoreUrl();
  const client = EventStoreDBClient.connectionString(store);
  const stowage = await startStowage({ STOWAGE_STORE: store, STOWAGE_NAMESPACE: `bench_${unique()}` });
  await againstEmmett('On EventStoreDB', stowage, await startPeer('emmett', store), bareAppends(client));
  await client.dispose();
}
