import { join } from 'node:path';
import sql from 'sql-template-tag';
import { commitsSoFar } from '../../src/log/event-log';
import { openLogReader } from '../../src/log/open-log';
import { subjectOf } from '../../src/log/streams';
import { Findings } from '../../src/maintenance/verify/report';
import { Verification } from '../../src/maintenance/verify/verification';
import { Database } from '../../src/projections/telemetry/database';
import { digestOf } from '../../src/projections/telemetry/digest';
import { TelemetryProjection } from '../../src/projections/telemetry/telemetry-projection';
import { mustEqual, PROMISES } from './promises';

// DuckDB has threads of its own, which no seed controls. So it joins when the history is complete.

/** Feeds the log through telemetry, compares that with the referee, and then runs `stowage verify` on it all. */
export async function audit({ folder, chance, referee, network }, snapshotFile) {
  const location = { store: network.addressFor('auditor'), namespace: 'stowage', file: '' };
  const telemetryFile = join(folder, 'telemetry.duckdb');
  const telemetry = await withDatabase(telemetryFile, async (database) => {
    await project(location, database, () => chance.between(1, referee.records.length));
    return database.use(async (connection) => {
      await checkRejections(connection, referee);
      await checkEconomy(connection, referee);
      return digestOf(connection);
    });
  });

  const findings = new Findings();
  const setup = { log: location, snapshotFile, telemetryFile, telemetry };
  await withDatabase(join(folder, 'scratch.duckdb'), (scratch) =>
    new Verification(setup, scratch, findings, () => undefined).run(),
  );
  const { faults, skipped, events } = findings.report;
  const due = referee.records.reduce((count, record) => count + record.events.length, 0);
  mustEqual(
    PROMISES.sound,
    'the report',
    { faults, skipped, events },
    { faults: [], skipped: [], events: due },
  );
}

async function withDatabase(file, work) {
  const database = await Database.open(file);
  try {
    return await work(database);
  } finally {
    database.close();
  }
}

/** Each batch is taken by a newly opened projection, which must find its place from its checkpoint. */
async function project(location, database, batchSize) {
  const log = await openLogReader(location);
  try {
    for (let isFull = true; isFull;) {
      const projection = await TelemetryProjection.open(database);
      const [batch, size] = [[], batchSize()];
      for await (const commit of commitsSoFar(log, projection.checkpoint))
        if (batch.push(commit) === size) break;
      await projection.project(batch);
      isFull = batch.length === size;
    }
  } finally {
    await log.close();
  }
}

async function checkRejections(connection, { records }) {
  const rows = await connection.all(
    sql`SELECT concat_ws(' ', subjectId, commandId, reasonCode) AS line FROM rejections ORDER BY position`,
  );
  const due = records.flatMap(({ home, commandId, events: [{ data }] }) => {
    const { reasonCode } = data.violation ?? data;
    return reasonCode ? [subjectOf(home), commandId, reasonCode].filter(Boolean).join(' ') : [];
  });
  for (let at = 0; at < Math.max(rows.length, due.length); at++)
    mustEqual(PROMISES.audited, `rejection ${at} in telemetry`, rows[at]?.line, due[at]);
}

async function checkEconomy(connection, { state }) {
  const held = new Map();
  const count = (name, quantity) => held.set(name, (held.get(name) ?? 0) + quantity);
  for (const [id, { stacks, balances }] of state.inventorySnapshots()) {
    for (const [goods, quantity] of [...stacks.map((stack) => [stack.itemId, stack.quantity]), ...balances])
      for (const holder of [id, 'everyone']) count(`${holder} ${goods}`, quantity);
  }
  const rows = await connection.all(sql`
    SELECT holder || ' ' || coalesce(itemId, currency) AS name, sum(quantity)::BIGINT AS total
    FROM (SELECT inventoryId AS holder, * FROM ledger UNION ALL SELECT 'everyone', * FROM ledger WHERE counterparty IS NULL)
    GROUP BY name HAVING total <> 0`);
  const sums = new Map(rows.map(({ name, total }) => [name, total]));
  for (const name of new Set([...held.keys(), ...sums.keys()]))
    mustEqual(PROMISES.conserved, `the ledger's sum for ${name}`, sums.get(name), held.get(name));
}
