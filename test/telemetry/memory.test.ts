import { join } from 'node:path';
import sql from 'sql-template-tag';
import { Database } from '../../src/projections/telemetry/database';
import { onCleanup, scratchFolder } from '../support/cleanup';

it('lets go of blocks that it has written, but never takes memory from a question', async () => {
  const database = await Database.open(join(scratchFolder(), 'telemetry.duckdb'));
  onCleanup(() => database.close());
  const run = (statement) => database.use(({ raw }) => raw.run(statement));
  const memoryOn = (connection) =>
    connection.one(sql`
      SELECT (sum(memory_usage_bytes) >> 20)::INTEGER AS mib, current_setting('memory_limit') AS "limit"
      FROM duckdb_memory()`);
  await run('CREATE TABLE noise AS SELECT hash(range) FROM range(20000000); CHECKPOINT');

  await database.use(async (connection) => {
    await database.trim();
    expect((await memoryOn(connection)).mib).toBeGreaterThan(140);
  });
  const [, after] = await Promise.all([database.trim(), database.use(memoryOn)]);
  expect(after.mib).toBeLessThanOrEqual(112);
  expect(after.limit).toBe('256.0 MiB');
  await expect(run('SET enable_external_access = true')).rejects.toThrow('locked');
});
