import { Pool } from 'pg';

/** Connections to an empty schema of this name, on a server that flushes before it answers. */
export async function emptyPool(schema: string): Promise<Pool> {
  const pool = new Pool({ max: Number(process.env.BENCH_POOL ?? 16), options: `-c search_path=${schema}` });
  const { rows } = await pool.query(
    "SELECT current_setting('fsync') || current_setting('synchronous_commit') AS both",
  );
  if (rows[0].both !== 'onon') throw new Error('PostgreSQL must have fsync and synchronous_commit on');
  await pool.query(`DROP SCHEMA IF EXISTS ${schema} CASCADE; CREATE SCHEMA ${schema}`);
  return pool;
}
