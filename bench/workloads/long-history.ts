import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { commitsAfter } from '../../dist/log/event-log';
import { SqliteReader } from '../../dist/log/sqlite/sqlite-reader';
import { Fold } from '../../dist/projections/fold';
import { openDatabase, prepareLists } from '../../dist/sqlite';
import { contest, median, ROUNDS, underLoad, wrk, type Contender } from '../contest';
import { ITEMS, STARTING_KIT } from '../game';
import { inTurns, openEngine, placeLog, signUp } from '../history/engine';
import { stowage } from '../history/measure';
import { call, scratchFolder, seed, startStowage, type Server } from '../servers';

const EACH = 8;
/** Commands in each inventory of that prefix. */
const LENGTHS = { long: 100_000, short: 1000 };

async function generate(folder: string): Promise<void> {
  const { log, send } = await openEngine(folder, Date.now, 2 ** 31);
  const ids = (prefix: string): string[] => Array.from({ length: EACH }, (_, n) => prefix + n);
  const all = Object.entries(LENGTHS).flatMap(([prefix, length]) =>
    ids(prefix).map((id) => ({ id, length })),
  );
  // One command a commit, as a player's own arrive.
  await inTurns(all.values(), async ({ id, length }) => {
    await send(id, signUp(id));
    for (let n = 1; n < length; n++) {
      const operation = { op: n % 2 ? 'add' : 'remove', itemId: ITEMS[(n >> 1) % ITEMS.length], quantity: 1 };
      await send(id, { cause: 'bench', operations: [operation] });
    }
  });
  await log.close();
}

/** The first use after a start. */
async function timeColdLoads(
  title: string,
  data: string,
  use: (server: Server, id: string) => Promise<unknown>,
): Promise<void> {
  const times = { long: [] as number[], short: [] as number[] };
  for (let round = 0; round < ROUNDS; round++) {
    const server = await startStowage({}, data);
    for (let n = 0; n < EACH; n++) {
      for (const prefix of ['long', 'short'] as const) {
        const start = performance.now();
        await use(server, prefix + n);
        times[prefix].push(performance.now() - start);
      }
    }
    await server.stop();
  }
  const [long, short] = [median(times.long), median(times.short)];
  console.log(
    `\n${title}: ${long.toFixed(1)} ms after 100,000 commands, ${short.toFixed(1)} ms after 1,000  ratio ${(long / short).toFixed(2)}`,
  );
}

async function timeReplay(file: string): Promise<void> {
  const stream = 'inventory-long0';
  const [log, database] = [new SqliteReader(file), openDatabase(file)];
  // The bare loop is told beforehand where the commits are.
  const { positions } = database
    .prepare('SELECT json_group_array(position) AS positions FROM commits WHERE instr(streams, ?)')
    .get(JSON.stringify(stream));
  const select = prepareLists(
    database,
    'SELECT records FROM json_each(?) CROSS JOIN commits ON position = value',
  );
  const reading = (name: string, read: () => unknown): Contender => ({
    name,
    async run() {
      const start = performance.now();
      await read();
      return { perSecond: (LENGTHS.long * 1000) / (performance.now() - start) };
    },
  });
  await contest('Replay of a stream of 100,000 commands', [
    reading('Stowage', async () => {
      const fold = new Fold(stream);
      for await (const commit of commitsAfter(log, stream, 0)) fold.advance(commit);
    }),
    reading('Bare read and parse', () => {
      for (const [records] of select.all(positions)) JSON.parse(records);
    }),
  ]);
  await log.close();
  database.close();
}

export async function long(): Promise<void> {
  const data = scratchFolder();
  await placeLog('long', data, generate);
  await stowage(data, 'rebuild');
  await timeColdLoads('A cold read', data, (server, id) => call(server, 'GET', id));
  const operations = [{ op: 'add', itemId: ITEMS[0], quantity: 1 }];
  await timeColdLoads('A cold command', data, (server, id) =>
    call(server, 'POST', `${id}/commands`, { operations }),
  );
  await timeReplay(join(data, 'log.sqlite'));

  const [old, young] = [await startStowage({}, data), await startStowage()];
  const load = { workload: 'change', prefix: 'long', inventories: EACH } as const;
  let prefix = '';
  await contest(`Adds and removes over ${EACH} inventories, by their history`, [
    underLoad('100,000 commands each', old, load),
    {
      name: 'New in each round',
      prepare: () => seed(young, (prefix = randomUUID()), EACH, [STARTING_KIT]),
      run: (seconds) => wrk(young, { ...load, prefix }, seconds),
    },
  ]);
  await Promise.all([old.stop(), young.stop()]);
}
