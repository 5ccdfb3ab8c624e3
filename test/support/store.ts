import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import { commitsSoFar } from '../../src/log/event-log';
import { openLog } from '../../src/log/open-log';
import { onCleanup } from './cleanup';

export const REAL_SERVER = process.env.STOWAGE_TEST_ESDB;

/** The settings of a new, empty store of the kind that this run is for. */
export async function newStore(kind = globalThis.STORE) {
  if (kind === 'embedded') return { store: 'embedded', namespace: 'stowage' };
  const namespace = `test_${randomUUID().replaceAll('-', '')}`;
  if (REAL_SERVER) return { store: REAL_SERVER, namespace };
  const { startTestServer } = await import('./eventstoredb/test-server');
  return { store: (await startTestServer()).connectionString, namespace };
}

export async function openTestLog({ store, namespace }, folder) {
  const log = await openLog({ store, namespace, file: join(folder, 'log.sqlite') });
  onCleanup(() => log.close());
  return log;
}

/** Every commit so far, in order. */
export async function commitsIn(log, after = null) {
  const all = [];
  for await (const commit of commitsSoFar(log, after)) all.push(commit);
  return all;
}
