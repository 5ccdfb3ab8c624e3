import { randomUUID } from 'node:crypto';
import { rm } from 'node:fs/promises';
import { join as joinPath } from 'node:path';
import sql, { raw } from 'sql-template-tag';
import { PAGE_BYTES } from '../../../paging';
import { columnsOf, type ColumnType } from '../tables';
import { equal, type Findings, type Period, type View } from '../view';
import type { Goods } from './economy';

const HIDDEN = {
  ledger: [],
  rejections: ['stepLength', 'bytes'],
  moves: ['actor', 'cause', 'reference', 'notBefore'],
} satisfies Record<string, string[]>;

/** DuckDB reads the word "epoch" as a date, and would then take the header of an empty CSV file for a row. */
const RENAMED = new Map([['epoch', 'playerEpoch']]);

export interface Export extends Period, Goods {
  readonly table: keyof typeof HIDDEN;
  readonly format: 'parquet' | 'csv' | 'ndjson';
}

/** Text goes out in parts of at most this many commands, so that it starts at once and needs little disk. */
const PART_POSITIONS = 50_000;

/** What a spreadsheet would run, at the start of a cell or after the ";" at which some split cells. */
const FORMULA = String.raw`(^|;)([\s"]*[=+\-@＝＋－＠''])`;

/** Writes the next part of an export to a file, which the caller sends and deletes. Parquet has a single part. */
export async function exportPart(view: View, filters: Export): Promise<Findings> {
  const { table, format } = filters;
  const { after = 0, extent, isFirstPage } = view;
  const matches = view.where(filters, sql`position > ${after}`, ...equal(filters, 'itemId', 'currency'));
  const end = format === 'parquet' ? extent.upTo : await endOfPart(view, filters, after);

  const hidden: string[] = HIDDEN[table];
  const columns = columnsOf(table).filter(([name]) => !hidden.includes(name));
  const values = columns.map(
    ([name, type]) => `${valueOf(`"${name}"`, type, format)} AS "${RENAMED.get(name) ?? name}"`,
  );
  const options = {
    parquet: `FORMAT parquet, COMPRESSION zstd, COMPRESSION_LEVEL 1, ROW_GROUP_SIZE ${table === 'rejections' ? 2048 : 32_768}`,
    csv: `FORMAT csv, HEADER ${String(isFirstPage)}`,
    ndjson: 'FORMAT json',
  };
  const file = joinPath(view.scratch, `export-${randomUUID()}`);
  try {
    // Rows are stored in order and DuckDB keeps it, so there is no sort to hold them all.
    await view.all(sql`
      COPY (SELECT ${raw(values.join(', '))} FROM (FROM ${raw(table)} WHERE ${matches} AND position <= ${end}))
      TO ${file} (${raw(options[format])})`);
  } catch (error) {
    await rm(file, { force: true });
    throw error;
  }
  return { items: [{ file }], after: end < extent.upTo ? end : undefined, isResumable: true };
}

/** Skips what lies outside the period, which is quick to find since the times rise with the positions. */
async function endOfPart(view: View, { table, from, to }: Export, after: number): Promise<number> {
  const { upTo } = view.extent;
  const [next] = await view.all<{ position: number }>(
    sql`SELECT position FROM ${raw(table)} WHERE ${view.where({ from, to }, sql`position > ${after}`)} LIMIT 1`,
  );
  const end = Math.min(upTo, (next?.position ?? upTo) + PART_POSITIONS);
  if (table !== 'rejections') return end;
  const [full] = await view.all<{ position: number }>(sql`
    SELECT position FROM rejections WHERE position > ${after} AND position <= ${end}
    QUALIFY sum(bytes) OVER (ORDER BY position) > ${PAGE_BYTES} ORDER BY position LIMIT 1`);
  return full?.position ?? end;
}

function valueOf(column: string, type: ColumnType, format: Export['format']): string {
  if (type === 'TIMESTAMP') {
    return format === 'parquet' ? `${column}::TIMESTAMPTZ` : `strftime(${column}, '%Y-%m-%dT%H:%M:%S.%gZ')`;
  }
  return type === 'VARCHAR' && format === 'csv'
    ? `regexp_replace(${column}, '${FORMULA}', '\\1''\\2', 'g')`
    : column;
}
