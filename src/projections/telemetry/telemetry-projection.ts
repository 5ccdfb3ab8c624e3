import sql from 'sql-template-tag';
import type { Position } from '../../log/event-log';
import type { Commits } from '../batch';
import type { Projection } from '../follower';
import { appending } from './appending';
import type { Connection, Database } from './database';
import { addRowsOf } from './rows';
import { TABLE_NAMES, TELEMETRY_FORMAT, columnsOf } from './tables';

const COMMANDS_BETWEEN_TRIMS = 100_000;

/** How much of the log the tables hold. */
export interface Extent {
  readonly checkpoint: Position | null;
  /** The `position` of the last command. */
  readonly upTo: number;
  /** The latest time of any command. */
  readonly asOf: string;
}

/** Throws if the file is of another format. */
export async function readExtent(connection: Connection): Promise<Extent> {
  const { format } = await connection.one<{ format: number }>(sql`SELECT format FROM extent`);
  if (format !== TELEMETRY_FORMAT) throw new Error(`it has format ${format}, not ${TELEMETRY_FORMAT}`);
  return connection.one<Extent>(sql`SELECT "checkpoint", upTo, "asOf" FROM extent`);
}

/** Writes the telemetry tables. They only ever grow, so an answer up to a position never changes. */
export class TelemetryProjection implements Projection {
  private trimmedAt = 0;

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

  async project(commits: Commits): Promise<void> {
    if (this.extent.upTo >= this.trimmedAt + COMMANDS_BETWEEN_TRIMS) {
      this.trimmedAt = this.extent.upTo;
      await this.database.trim();
    }
    // Closing the connection takes back a transaction that failed.
    this.extent = await this.database.use(async (connection) => {
      let { checkpoint, upTo, asOf } = this.extent;
      await connection.raw.run('BEGIN');
      await appending(connection, async (addRow) => {
        for await (const { position, records } of commits) {
          checkpoint = position;
          for (const record of records) {
            if (record.time > asOf) asOf = record.time;
            addRowsOf(record, (upTo += 1), addRow);
          }
        }
      });
      await connection.all(
        sql`UPDATE extent SET "checkpoint" = ${checkpoint}, upTo = ${upTo}, "asOf" = ${asOf}`,
      );
      await connection.raw.run('COMMIT');
      return { checkpoint, upTo, asOf };
    });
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
