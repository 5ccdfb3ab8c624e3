import { DatabaseSync, type DatabaseSyncInstance, type StatementSyncInstance } from '@photostructure/sqlite';
import { rmSync } from 'node:fs';

export type Database = DatabaseSyncInstance;
export type Statement = StatementSyncInstance;

const BUSY_TIMEOUT_MS = 5000;
/** By message, since the driver gives the code only with some calls. */
const SIGNS_OF_DAMAGE =
  /image is malformed|malformed (database|JSON)|not a database|unsupported file format|no such (table|column)|has no column|has \d+ columns|constraint failed|JSON cannot hold|too large to be represented|too big/;

/** Something read from a file is not what was written. */
export class Damage extends Error {}

/** As against a full disk, a lock or a missing permission, which say nothing about what the file holds. */
export function isDamage(error: unknown): boolean {
  return error instanceof Damage || SIGNS_OF_DAMAGE.test((error as Error).message);
}

export function openDatabase(file: string, pragmas = '', timeout = BUSY_TIMEOUT_MS): Database {
  const database = new DatabaseSync(file, { timeout });
  try {
    database.exec(pragmas);
  } catch (error) {
    database.close();
    throw error;
  }
  return database;
}

/** Its rows are lists of values, which the driver makes in half the time of objects. */
export function prepareLists(database: Database, sql: string): Statement {
  const statement = database.prepare(sql);
  statement.setReturnArrays(true);
  return statement;
}

export function removeDatabase(file: string): void {
  for (const suffix of ['-wal', '-shm', '']) rmSync(file + suffix, { force: true });
}

/** What SQLite itself finds wrong with the file's pages. */
export function pageFaults(database: Database): string[] {
  const rows = database.prepare('PRAGMA quick_check(10)').all() as { quick_check: string }[];
  return rows.map((row) => row.quick_check).filter((result) => result !== 'ok');
}

export function inTransaction<Result>(database: Database, work: () => Result): Result {
  endReads(database);
  database.exec('BEGIN IMMEDIATE');
  try {
    const result = work();
    database.exec('COMMIT');
    return result;
  } catch (error) {
    if (database.isTransaction) database.exec('ROLLBACK');
    throw error;
  }
}

/** Spares each statement two file locks, and shows them all the same moment. */
export function inReadTransaction<Result>(database: Database, work: () => Result): Result {
  if (database.isTransaction) return work();
  database.exec('BEGIN');
  try {
    return work();
  } finally {
    endReads(database);
  }
}

/** Lets the reads until the next tick share one transaction. */
export function shareReads(database: Database): void {
  if (database.isTransaction) return;
  database.exec('BEGIN');
  process.nextTick(endReads, database);
}

/** Needed before writing or closing. */
export function endReads(database: Database): void {
  if (database.isOpen && database.isTransaction) database.exec('ROLLBACK');
}

/** The number that the application keeps in the file's header; 0 in a new file. */
export function formatOf(database: Database): number {
  return (database.prepare('PRAGMA user_version').get() as { user_version: number }).user_version;
}
