import { crc32 } from 'node:zlib';
import { Damage, prepareLists, type Database, type Statement } from './sqlite';

// SQLite has no checksums, so a row can be sealed: it then ends in one over its other columns.

type Value = string | number | null;

export function sealOf(values: readonly unknown[]): number {
  return crc32(values.join('\n'));
}

/** The values of a row to insert. */
export function sealed(...values: Value[]): Value[] {
  values.push(sealOf(values));
  return values;
}

/** Takes the checksum off a row's values, and throws unless it fits them. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- it names the table's row
export function unsealed<Values extends readonly unknown[]>(table: string, values: unknown[]): Values {
  if (values.pop() === sealOf(values)) return values as unknown as Values;
  throw new Damage(`a row of ${table} does not match its checksum`);
}

/**
 * SQL for the rows on either side of a key, each as a JSON list. A search that a damaged key leads astray ends
 * beside that key's row. So if these two are sound, a key that was not found is truly absent.
 */
export function neighbours(table: string, columns: string, sought: string): string {
  const row = `SELECT json_array(${columns}) FROM ${table} WHERE key`;
  return `(${row} < ${sought} ORDER BY key DESC LIMIT 1) AS prior, (${row} >= ${sought} ORDER BY key LIMIT 1) AS next`;
}

export interface Neighbours {
  readonly prior: string | null;
  readonly next: string | null;
}

/** Returns the row at or after the key. */
// eslint-disable-next-line @typescript-eslint/no-unnecessary-type-parameters -- it names the table's row
export function checkNeighbours<Row extends readonly unknown[]>(
  table: string,
  found: Neighbours,
): Row | undefined {
  if (found.prior !== null) unsealed(table, JSON.parse(found.prior) as unknown[]);
  return found.next === null ? undefined : unsealed<Row>(table, JSON.parse(found.next) as unknown[]);
}

/** Reads a table by its key, which is its first columns. Like `neighbours`, it looks on both sides of a gap. */
export class SealedTable<Row extends readonly Value[]> {
  private readonly selectUpTo: Statement;
  private readonly selectAfter: Statement;

  constructor(
    database: Database,
    private readonly table: string,
    key: string[],
  ) {
    const rows = `SELECT * FROM ${table} WHERE (${key.join()})`;
    const sought = key.map(() => '?').join();
    this.selectUpTo = prepareLists(
      database,
      `${rows} <= (${sought}) ORDER BY ${key.join(' DESC, ')} DESC LIMIT 1`,
    );
    this.selectAfter = prepareLists(database, `${rows} > (${sought}) ORDER BY ${key.join()} LIMIT 1`);
  }

  /** For a key of one column. */
  get(key: string): Row | undefined {
    const row = this.first(this.selectUpTo, [key]);
    if (row?.[0] === key) return row;
    this.first(this.selectAfter, [key]);
    return undefined;
  }

  /** The next rows, for as long as they are wanted. Each is sought, since a scan drops a key that is out of order. */
  after(start: Value[], limit: number, isWanted: (row: Row) => boolean): Row[] {
    const rows: Row[] = [];
    while (rows.length < limit) {
      const key = rows.at(-1)?.slice(0, start.length) ?? start;
      this.first(this.selectUpTo, key);
      const row = this.first(this.selectAfter, key);
      if (!row || !isWanted(row)) break;
      rows.push(row);
    }
    return rows;
  }

  private first(statement: Statement, key: Value[]): Row | undefined {
    const stored = statement.get(...key) as unknown[] | undefined;
    return stored && unsealed<Row>(this.table, stored);
  }
}
