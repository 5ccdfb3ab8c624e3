import { DuckDBTimestampValue, type DuckDBAppender } from '@duckdb/node-api';
import { present } from '../../domain/invariant';
import type { Connection } from './database';
import type { AddRow } from './rows';
import { COMMAND_COLUMNS, TABLE_NAMES, TABLES, type ColumnType, type Table } from './tables';

type Layout = readonly (readonly [name: string, type: ColumnType])[];

const COMMAND_LAYOUT: Layout = Object.entries(COMMAND_COLUMNS);

/** Lets `work` add rows to any table, within the connection's transaction. */
export async function appending(
  connection: Connection,
  work: (addRow: AddRow) => Promise<void>,
): Promise<void> {
  const open = new Map<Table, { appender: DuckDBAppender; layout: Layout }>();
  try {
    for (const table of TABLE_NAMES) {
      const appender = await connection.raw.createAppender(table);
      open.set(table, { appender, layout: Object.entries<ColumnType>(TABLES[table]) });
    }
    await work((table, command, row) => {
      const { appender, layout } = present(open.get(table), 'a table');
      appendValues(appender, COMMAND_LAYOUT, command);
      appendValues(appender, layout, row);
      appender.endRow();
    });
  } finally {
    for (const { appender } of open.values()) appender.closeSync();
  }
}

function appendValues(appender: DuckDBAppender, layout: Layout, values: Record<string, unknown>): void {
  for (const [name, type] of layout) {
    const value = values[name];
    if (value === undefined || value === null) appender.appendNull();
    else if (type === 'VARCHAR') appender.appendVarchar(value as string);
    else if (type === 'BOOLEAN') appender.appendBoolean(value as boolean);
    else if (type === 'TIMESTAMP')
      appender.appendTimestamp(new DuckDBTimestampValue(BigInt(value as number) * 1000n));
    // DuckDB casts it to a BIGINT, exactly, for less than making a bigint costs.
    else appender.appendDouble(value as number);
  }
}
