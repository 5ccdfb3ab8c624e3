import { DuckDBTimestampValue, type DuckDBAppender } from '@duckdb/node-api';
import sql from 'sql-template-tag';
import type { FollowedCommit, Position } from '../../log/event-log';
import type { Projection } from '../follower';
import type { Connection, Database } from './database';
import { addRowsOf } from './rows';
import { COMMAND_COLUMNS, TABLE_NAMES, TABLES, TELEMETRY_FORMAT, columnsOf } from './tables';
import type { ColumnType, CommandRow, Table } from './tables';

/** How much of the log the tables hold. */
export interface Extent {
  readonly checkpoint: Position | null;
  /** The `position` of the last command. */
  readonly upTo: number;
  /** The latest time of any command. */
  readonly asOf: string;
}

type Values = Record<string, unknown>;

const APPEND: Record<ColumnType, (appender: DuckDBAppender, value: never) => void> = {
  VARCHAR: (appender, value: string) => appender.appendVarchar(value),
  BIGINT: (appender, value: number) => appender.appendBigInt(BigInt(value)),
  DOUBLE: (appender, value: number) => appender.appendDouble(value),
  BOOLEAN: (appender, value: boolean) => appender.appendBoolean(value),
  TIMESTAMP: (appender, value: number) =>
    appender.appendTimestamp(new DuckDBTimestampValue(BigInt(value) * 1000n)),
};

/** Throws if the file is of another format. */
export async function readExtent(connection: Connection): Promise<Extent> {
  const { format } = await connection.one<{ format: number }>(sql`SELECT format FROM extent`);
  if (format !== TELEMETRY_FORMAT) throw new Error(`it has format ${format}, not ${TELEMETRY_FORMAT}`);
  return connection.one<Extent>(sql`SELECT "checkpoint", upTo, "asOf" FROM extent`);
}

/** Writes the telemetry tables. They only ever grow, so an answer up to a position never changes. */
export class TelemetryProjection implements Projection {
  private constructor(
    private readonly database: Database,
    public extent: Extent,
  ) {}

  static async open(database: Database): Promise<TelemetryProjection> {
    const extent = await database.use(async (connection) => {
      if ((await connection.all(sql`SHOW TABLES`)).length === 0) await connection.raw.run(creation());
      return readExtent(connection);
    });
    return new TelemetryProjection(database, extent);
  }

  get checkpoint(): Position | null {
    return this.extent.checkpoint;
  }

  async project(commits: readonly FollowedCommit[]): Promise<void> {
    const checkpoint = commits.at(-1)?.position;
    if (checkpoint === undefined) return;
    let { upTo, asOf } = this.extent;
    const batch = new Map<Table, [CommandRow, Values][]>();
    for (const record of commits.flatMap(({ records }) => records)) {
      if (record.time > asOf) asOf = record.time;
      addRowsOf(record, (upTo += 1), (table, command, row) => {
        if (!batch.get(table)?.push([command, row])) batch.set(table, [[command, row]]);
      });
    }
    // Closing the connection takes back a transaction that failed.
    await this.database.use(async (connection) => {
      await connection.raw.run('BEGIN');
      for (const [table, rows] of batch) append(await connection.raw.createAppender(table), table, rows);
      await connection.all(
        sql`UPDATE extent SET "checkpoint" = ${checkpoint}, upTo = ${upTo}, "asOf" = ${asOf}`,
      );
      await connection.raw.run('COMMIT');
    });
    this.extent = { checkpoint, upTo, asOf };
  }
}

function append(appender: DuckDBAppender, table: Table, rows: readonly [Values, Values][]): void {
  const layout = [COMMAND_COLUMNS, TABLES[table]].flatMap((columns, part) =>
    Object.entries<ColumnType>(columns).map(([name, type]) => ({ part, name, appendValue: APPEND[type] })),
  );
  try {
    for (const row of rows) {
      for (const { part, name, appendValue } of layout) {
        const value = row[part]?.[name];
        if (value === undefined || value === null) appender.appendNull();
        else appendValue(appender, value as never);
      }
      appender.endRow();
    }
  } finally {
    appender.closeSync();
  }
}

function creation(): string {
  const tables = TABLE_NAMES.map((table) => {
    const columns = columnsOf(table).map(([name, type]) => `"${name}" ${type}`);
    return `CREATE TABLE ${table} (${columns.join(', ')});`;
  });
  return `BEGIN; ${tables.join(' ')}
    CREATE TABLE extent (format INTEGER, "checkpoint" VARCHAR, upTo BIGINT, "asOf" VARCHAR);
    INSERT INTO extent VALUES (${TELEMETRY_FORMAT}, NULL, 0, ''); COMMIT`;
}
