import sql, { raw } from 'sql-template-tag';
import type { Connection } from './database';
import { TABLE_NAMES, type Table } from './tables';
import { readExtent, type Extent } from './telemetry-projection';

export const BLOCK_POSITIONS = 1000;

export interface Block {
  readonly table: Table;
  /** The first position that it covers. */
  readonly start: number;
  readonly rows: number;
  readonly hash: string;
}

/** The tables in brief, so that two files can be compared without opening both. */
export interface Digest {
  readonly extent: Extent;
  readonly blocks: readonly Block[];
}

export async function digestOf(connection: Connection): Promise<Digest> {
  await connection.raw.run('BEGIN');
  const extent = await readExtent(connection);
  let blocks: Block[] = [];
  for (const table of TABLE_NAMES) {
    const found = await connection.all<Block>(sql`
      SELECT ${table} AS "table", position - position % ${raw(String(BLOCK_POSITIONS))} AS start,
        count(*) AS "rows", sum(hash(whole)) AS hash
      FROM ${raw(table)} AS whole GROUP BY start ORDER BY start`);
    blocks = blocks.concat(found);
  }
  return { extent, blocks };
}
