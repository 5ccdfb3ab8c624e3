import { join } from 'node:path';
import { seedCatalog } from '../../src/commands/catalog/seed-catalog';
import { CreateInventory, CreateInventoryHandler } from '../../src/commands/inventory/create-inventory';
import { RunOperations, RunOperationsHandler } from '../../src/commands/inventory/run-operations';
import { Transactor } from '../../src/commands/transactor';
import { SnapshotProjection } from '../../src/projections/snapshots/snapshot-projection';
import { SnapshotStore } from '../../src/projections/snapshots/snapshot-store';
import { REAL_ENVIRONMENT } from '../../src/service';
import { History } from '../../src/state/history';
import { States } from '../../src/state/states';
import { onCleanup, scratchFolder } from './cleanup';
import { commitsIn, newStore, openTestLog } from './store';

export const CALLER = { name: 'test', role: 'ops' };

/** The service's parts without HTTP, and with a projection that moves only when the test says so. */
export async function startEngine({ cacheBytes = 2 ** 24, now = Date.now } = {}) {
  const folder = scratchFolder();
  const log = await openTestLog(await newStore(), folder);
  const file = join(folder, 'snapshots.sqlite');
  const snapshots = SnapshotStore.open(file, () => undefined);
  const projection = new SnapshotProjection(file, log);
  onCleanup(() => [snapshots, projection].forEach((each) => each.close()));

  const states = new States(log, snapshots, { cacheBytes, uptime: () => performance.now() });
  const transactor = new Transactor(log, states, { ...REAL_ENVIRONMENT, now });
  const handler = new RunOperationsHandler(transactor, new History(log, snapshots, states));
  await seedCatalog(transactor, undefined);
  return {
    log,
    snapshots,
    projection,
    states,
    transactor,
    create: (subjectId, type = 'player') =>
      new CreateInventoryHandler(transactor).execute(
        new CreateInventory({ subjectId, caller: CALLER }, { type }),
      ),
    run: (subjectId, commandId, command, { dryRun = false, include = false } = {}) => {
      const request = Array.isArray(command) ? { operations: command } : command;
      return handler.execute(
        new RunOperations({ subjectId, caller: CALLER, commandId, dryRun }, request, include),
      );
    },
    stateOf: (id) => states.read([`inventory-${id}`], (scene) => scene.inventory(id).toSnapshot()),
    project: async (maxCommits = Infinity) =>
      projection.project((await commitsIn(log, projection.checkpoint)).slice(0, maxCommits)),
    emptyProjection: () => snapshots.matchTo({ contains: async () => false }, () => undefined),
  };
}
