import { contest, underLoad, type Load } from '../contest';
import { STARTING_KIT } from '../game';
import { call, seed, startPeer, startStowage, type Server } from '../servers';

export const INVENTORIES = 1000;

/** Stowage and the baseline, each with the same inventories `p0` and up. */
export async function startBoth(inventories = INVENTORIES): Promise<[stowage: Server, postgres: Server]> {
  const [stowage, postgres] = [await startStowage(), await startPeer('postgres')];
  for (const server of [stowage, postgres]) await seed(server, 'p', inventories, [STARTING_KIT]);
  await call(postgres, 'POST', 'analyze', {});
  return [stowage, postgres];
}

function againstPostgres(title: string, workload: Load['workload'], inventories = INVENTORIES) {
  return async (): Promise<void> => {
    const [stowage, postgres] = await startBoth(inventories);
    const load = { workload, prefix: 'p', inventories };
    await contest(title, [
      underLoad('Stowage', stowage, load),
      underLoad('PostgreSQL baseline', postgres, load),
    ]);
    await Promise.all([stowage.stop(), postgres.stop()]);
  };
}

export const commands = againstPostgres('Adds and removes over 1,000 inventories', 'change');
export const trades = againstPostgres('Trades between two of 1,000 inventories', 'trade');
export const chest = againstPostgres('Adds and removes in one chest', 'change', 1);

export async function reads(): Promise<void> {
  await againstPostgres('Reads of 1,000 inventories', 'read')();
  await againstPostgres('Reads of 12,000, whose answers mostly do not fit in the cache', 'read', 12_000)();
}
