import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { SNAPSHOT_EVERY_EVENTS } from '../../src/projections/snapshots/snapshot-store';
import { SnapshotStore } from '../../src/projections/snapshots/snapshot-store';
import { openDatabase } from '../../src/sqlite';
import { startService } from '../support/service';
import { until } from '../support/until';

let api;
const fileNamed = (name) => join(api.settings.data, name);
const grant = (key) =>
  api.command('ada', Array(SNAPSHOT_EVERY_EVENTS).fill({ op: 'credit', currency: 'gold', amount: 1 }), {
    key,
  });

function runSql(name, sql) {
  const database = openDatabase(fileNamed(name), sql);
  database.close();
}

async function untilSnapshotHas(gold) {
  const store = SnapshotStore.open(fileNamed('snapshots.sqlite'), () => undefined);
  await until(() => store.latest('inventory-ada')?.state.includes(`["gold",${gold}]`));
  store.close();
}

beforeEach(async () => {
  api = await startService();
  await api.create('ada');
  await grant('first');
});

it.each([
  ['is garbage', () => writeFileSync(fileNamed('snapshots.sqlite'), 'x'.repeat(9000))],
  ['has another format', () => runSql('snapshots.sqlite', 'PRAGMA user_version = 99')],
])('rebuilds a snapshot file that %s', async (_, damage) => {
  await api.stop();
  damage();
  await api.start();
  expect((await grant('first')).headers['idempotent-replayed']).toBe('true');
  await untilSnapshotHas(100);
});

it('does not serve snapshots from after a restored log', async () => {
  await api.stop();
  copyFileSync(fileNamed('log.sqlite'), fileNamed('backup'));
  await api.start();
  await grant('second');
  await untilSnapshotHas(200);
  await api.stop();

  copyFileSync(fileNamed('backup'), fileNamed('log.sqlite'));
  await api.start();
  expect((await api.inventory('ada')).currencies).toEqual({ gold: 100 });
  expect(await grant('second')).toMatchObject({ status: 200, body: { versions: { ada: 3 } } });
});

it.each([
  ['is garbage', () => writeFileSync(fileNamed('log.sqlite'), 'x'.repeat(9000)), 'Cannot open the log'],
  ['has a newer format', () => runSql('log.sqlite', 'PRAGMA user_version = 3'), 'it has format 3'],
  // A name that SQLite also uses for damage.
  [
    'holds another namespace',
    () => (api.settings.namespace = 'malformed'),
    'sqlite: it holds namespace "stowage"',
  ],
])('refuses a log that %s, and leaves it alone', async (_, damage, message) => {
  await api.stop();
  damage();
  const before = readFileSync(fileNamed('log.sqlite'));
  await expect(api.start()).rejects.toThrow(message);
  expect(readFileSync(fileNamed('log.sqlite')).equals(before)).toBe(true);
});
