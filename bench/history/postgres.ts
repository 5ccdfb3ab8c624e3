import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { Client } from 'pg';

// The exported rows in PostgreSQL, with indexes, fresh statistics and memory to spare.

const COMMAND = `position bigint, time timestamptz, subject text, command text, caller text`;
const LABELS = 'tags jsonb, zone text, catalog bigint';
const TABLES = {
  ledger: `${COMMAND}, actor text, cause text, reference text, ${LABELS}, entry int, operation int, event text, kind text,
    inventory text, item text, currency text, stack text, quantity bigint, counterparty text, other_stack text, recipe text`,
  rejections: `${COMMAND}, actor text, cause text, reference text, ${LABELS}, kind text, op text, operation int, reason text,
    enforced bool, detail text, details text, request text, version bigint, sequence bigint, x float8, y float8, z float8`,
  moves: `${COMMAND}, ${LABELS}, op text, accepted bool, reason text, seen timestamptz, x float8, y float8, z float8,
    to_x float8, to_y float8, to_z float8, multiplier float8, sequence bigint, epoch bigint, budget float8, sent_epoch bigint`,
};

export const GROUP_BYS = {
  economy: `SELECT date_trunc('day', time), cause, sum(greatest(quantity, 0)), -sum(least(quantity, 0))
    FROM ledger WHERE currency = 'gold' AND counterparty IS NULL GROUP BY 1, 2`,
  summary: `SELECT date_trunc('day', time), reason, tags ->> 'build', zone, count(*) FROM attempts GROUP BY 1, 2, 3, 4`,
};

/** `folder` holds a CSV export of each table. */
export async function loadPostgres(folder: string): Promise<Client> {
  const client = new Client({ options: '-c search_path=stowage_bench -c work_mem=256MB -c TimeZone=UTC' });
  await client.connect();
  await client.query('DROP SCHEMA IF EXISTS stowage_bench CASCADE; CREATE SCHEMA stowage_bench');
  for (const [table, columns] of Object.entries(TABLES)) {
    await client.query(`CREATE UNLOGGED TABLE ${table} (${columns})`);
    const file = join(folder, `${table}.csv`);
    execFileSync('psql', ['-q', '-c', `\\copy stowage_bench.${table} FROM '${file}' (FORMAT csv, HEADER)`]);
  }
  await client.query(`
    CREATE UNLOGGED TABLE attempts AS
      SELECT time, subject, tags, zone, catalog, reason FROM moves
      UNION ALL SELECT time, subject, tags, zone, catalog, reason FROM rejections WHERE kind = 'inventory'
      UNION ALL SELECT time, subject, tags, zone, catalog, NULL FROM ledger WHERE entry = 0;
    CREATE INDEX ON ledger (currency); CREATE INDEX ON ledger (item)`);
  await client.query('VACUUM ANALYZE ledger, attempts');
  return client;
}
