import { DuckDBInstance, DuckDBTypeId, JsonDuckDBValueConverter } from '@duckdb/node-api';
import type {
  DuckDBConnection,
  DuckDBTimestampValue,
  DuckDBValue,
  DuckDBValueConverter,
  Json,
} from '@duckdb/node-api';
import { mkdirSync, rmSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { sep } from 'node:path';
import sql, { type Sql } from 'sql-template-tag';
import { scratchOf } from './files';

const SETTINGS = {
  threads: String(Math.min(4, availableParallelism())),
  memory_limit: '256MiB',
  // Each checkpoint compresses the last rows of every table again.
  checkpoint_threshold: '64MiB',
  // The log is on the same disk, and a query must not fill it.
  max_temp_directory_size: '4GiB',
  autoinstall_known_extensions: 'false',
  autoload_known_extensions: 'false',
};

/** Leaves room for the rows since the last checkpoint. */
const RESTING_MEMORY = '112MiB';

/** Counts and times come back as the API shows them. A sum that can pass 2^53 is a HUGEINT, and becomes text. */
const toApi: DuckDBValueConverter<Json> = (value, type, converter) => {
  if (value === null) return null;
  if (type.typeId === DuckDBTypeId.BIGINT) return Number(value);
  if (type.typeId !== DuckDBTypeId.TIMESTAMP) return JsonDuckDBValueConverter(value, type, converter);
  return new Date(Number((value as DuckDBTimestampValue).micros / 1000n)).toISOString();
};

/** One line of work on the database. Values are only ever bound, never written into the SQL. */
export class Connection {
  constructor(
    readonly raw: DuckDBConnection,
    private readonly signal?: AbortSignal,
  ) {}

  async all<Row>({ text, values }: Sql): Promise<Row[]> {
    this.signal?.throwIfAborted();
    const reader = await this.raw.runAndReadAll(text, values as DuckDBValue[]);
    return reader.convertRowObjects(toApi) as Row[];
  }

  async one<Row>(query: Sql): Promise<Row> {
    return (await this.all<Row>(query))[0] as Row;
  }
}

/** A DuckDB file, capped in threads and memory, that can reach no other file but its own scratch folder. */
export class Database {
  private readonly connections = new Set<Connection>();
  private users = 0;
  private trimming: Promise<void> | undefined;

  private constructor(
    private readonly instance: DuckDBInstance,
    readonly scratch: string,
  ) {}

  static async open(file: string, mode: 'READ_WRITE' | 'READ_ONLY' = 'READ_WRITE'): Promise<Database> {
    const scratch = scratchOf(file);
    const instance = await DuckDBInstance.create(file, {
      ...SETTINGS,
      access_mode: mode,
      temp_directory: scratch,
    });
    // Only now that the file's lock is held can no other process be using it.
    rmSync(scratch, { recursive: true, force: true });
    mkdirSync(scratch);
    const database = new Database(instance, scratch);
    await database.use(async (connection) => {
      await connection.all(sql`SET allowed_directories = [${scratch + sep}]`);
      await connection.raw.run(
        "SET GLOBAL TimeZone = 'UTC'; SET enable_external_access = false; " +
          "SET allowed_configs = ['memory_limit']; SET lock_configuration = true",
      );
    });
    return database;
  }

  async use<Result>(
    work: (connection: Connection) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    this.users += 1;
    try {
      await this.trimming;
      return await this.connected(work, signal);
    } finally {
      this.users -= 1;
    }
  }

  /** DuckDB caches every block that it writes, until it is full. Lowering its limit for a moment lets those go. */
  async trim(): Promise<void> {
    if (this.users > 0) return;
    await (this.trimming = this.connected(async ({ raw }) => {
      // If it cannot free that much, it refuses and keeps its limit.
      await raw.run(`SET memory_limit = '${RESTING_MEMORY}'`).catch(() => undefined);
      await raw.run(`SET memory_limit = '${SETTINGS.memory_limit}'`);
    }).finally(() => (this.trimming = undefined)));
  }

  close(): void {
    for (const { raw } of this.connections) raw.interrupt();
    this.instance.closeSync();
    rmSync(this.scratch, { recursive: true, force: true });
  }

  private async connected<Result>(
    work: (connection: Connection) => Promise<Result>,
    signal?: AbortSignal,
  ): Promise<Result> {
    const connection = new Connection(await this.instance.connect(), signal);
    const interrupt = (): void => connection.raw.interrupt();
    signal?.addEventListener('abort', interrupt);
    this.connections.add(connection);
    try {
      return await work(connection);
    } finally {
      signal?.removeEventListener('abort', interrupt);
      this.connections.delete(connection);
      connection.raw.closeSync();
    }
  }
}
