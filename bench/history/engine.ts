import 'reflect-metadata';
import { randomUUID } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { seedCatalog } from '../../dist/commands/catalog/seed-catalog';
import { RunOperations, RunOperationsHandler } from '../../dist/commands/inventory/run-operations';
import { Transactor } from '../../dist/commands/transactor';
import { completeCatalog } from '../../dist/domain/catalog/starter';
import { openLog } from '../../dist/log/open-log';
import { SnapshotStore } from '../../dist/projections/snapshots/snapshot-store';
import { History } from '../../dist/state/history';
import { States } from '../../dist/state/states';
import { CATALOG, STARTING_KIT } from '../game';

// Large logs are written through the real command handlers, but without HTTP or projections.

export const CALLER = { name: 'bench', role: 'ops' } as const;
const AT_ONCE = 256;

export async function openEngine(folder: string, now: () => number, cacheBytes: number) {
  mkdirSync(folder, { recursive: true });
  const log = await openLog({ store: 'embedded', namespace: 'stowage', file: join(folder, 'log.sqlite') });
  const snapshots = SnapshotStore.open(':memory:', () => undefined);
  const states = new States(log, snapshots, { cacheBytes, uptime: () => performance.now() });
  const transactor = new Transactor(log, states, { now, newId: randomUUID, backOff: async () => undefined });
  await seedCatalog(transactor, completeCatalog(CATALOG));
  const operations = new RunOperationsHandler(transactor, new History(log, snapshots, states));
  const send = (subjectId: string, request: object) =>
    operations.execute(new RunOperations({ subjectId, caller: CALLER, commandId: randomUUID() }, request));
  return { log, transactor, send };
}

export function signUp(inventoryId: string): object {
  return { cause: 'signup', operations: [{ op: 'create', inventoryId, type: 'player' }, ...STARTING_KIT] };
}

export async function inTurns<T>(queue: IterableIterator<T>, act: (each: T) => Promise<void>): Promise<void> {
  const worker = async (): Promise<void> => {
    for (let next = queue.next(); !next.done; next = queue.next()) await act(next.value);
  };
  await Promise.all(Array.from({ length: AT_ONCE }, worker));
}

/** Puts a generated log in `data`. `BENCH_LOGS` names a folder in which such logs are kept between runs. */
export async function placeLog(
  name: string,
  data: string,
  generate: (folder: string) => Promise<void>,
): Promise<void> {
  if (process.env.BENCH_LOGS === undefined) return generate(data);
  const kept = join(process.env.BENCH_LOGS, name);
  if (!existsSync(kept)) await generate(`${kept}.new`).then(() => renameSync(`${kept}.new`, kept));
  cpSync(join(kept, 'log.sqlite'), join(data, 'log.sqlite'));
}
