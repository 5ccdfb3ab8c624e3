import { contest, underLoad, type Load } from '../contest';
import { STARTING_KIT } from '../game';
import { call, seed, startPeer, startStowage } from '../servers';

const INVENTORIES = 1000;

async function againstPostgres(title: string, workload: Load['workload']): Promise<void> {
  const [stowage, postgres] = [await startStowage(), await startPeer('postgres.ts')];
  for (const server of [stowage, postgres]) await seed(server, 'p', INVENTORIES, [STARTING_KIT]);
  await call(postgres, 'POST', 'analyze', {});
  const load = { workload, prefix: 'p', inventories: INVENTORIES };
  await contest(title, [
    underLoad('Stowage', stowage, load),
    underLoad('PostgreSQL baseline', postgres, load),
  ]);
  await Promise.all([stowage.stop(), postgres.stop()]);
}

export const commands = (): Promise<void> =>
  againstPostgres('Adds and removes over 1,000 inventories', 'change');
export const trades = (): Promise<void> =>
  againstPostgres('Trades between two of 1,000 inventories', 'trade');
