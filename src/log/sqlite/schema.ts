import { existsSync, renameSync, statSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { messageOf, SetupError } from '../../problem';
import { formatOf, inTransaction, isDamage, openDatabase, removeDatabase, type Database } from '../../sqlite';
import type { Revision } from '../event-log';
import type { StreamId } from '../streams';
import { INDEX_TABLES } from './stream-index';
import { checkWal } from './wal';

const FORMAT = 2;

const TABLES = `
  CREATE TABLE log (namespace TEXT NOT NULL) STRICT;
  CREATE TABLE commits (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    streams TEXT NOT NULL,
    records TEXT NOT NULL,
    checksum INTEGER NOT NULL
  ) STRICT;
  ${INDEX_TABLES}
  PRAGMA user_version = ${FORMAT};`;

/** A commit's place in one of its streams, and the position of that stream's commit before, or 0. */
export type Link = [stream: StreamId, revision: Revision, previous: number];

/** `fullfsync` matters on macOS, where a plain fsync leaves data in the drive's cache. */
export const DURABLE = 'PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;';

/** SQLite has none of its own, so a changed byte in a commit would pass for history. */
export function checksumOf(id: string, streams: string, records: string): number {
  return crc32(records, crc32(id + streams));
}

export function countCommits(database: Database): number {
  const sql = 'SELECT coalesce(max(position), 0) AS count FROM commits';
  return (database.prepare(sql).get() as { count: number }).count;
}

/** Creates the log if there is none, and refuses one that is not ours to write. */
export function prepareLogFile(file: string, namespace: string): void {
  let database: Database | undefined;
  try {
    if (!existsSync(file)) create(file, namespace);
    checkBeforeOpening(file);
    database = openDatabase(file);
    check(database, namespace);
    // A killed process can leave a commit written but not flushed, and it is about to be served.
    database.exec(`${DURABLE} PRAGMA wal_checkpoint(TRUNCATE)`);
  } catch (error) {
    const why = isDamage(error) ? `it is damaged: ${messageOf(error)}. Restore a backup.` : messageOf(error);
    throw new SetupError(`Cannot open the log ${file}: ${why}`, { cause: error });
  } finally {
    database?.close();
  }
}

/** Through a rename, so that a log which is empty can only be a damaged one. */
function create(file: string, namespace: string): void {
  if (existsSync(`${file}-wal`))
    throw new Error(`it is missing, though ${file}-wal is there. Restore a backup.`);
  const draft = `${file}.new`;
  removeDatabase(draft);
  const database = openDatabase(draft, 'PRAGMA synchronous = FULL; PRAGMA fullfsync = ON');
  try {
    // With no prepared statement, which would keep the file open. A namespace is only letters, digits and _.
    inTransaction(database, () => database.exec(`${TABLES} INSERT INTO log VALUES ('${namespace}')`));
  } finally {
    database.close();
  }
  renameSync(draft, file);
}

/** For the damage that SQLite would clear away without a word. */
export function checkBeforeOpening(file: string): void {
  if (statSync(file).size === 0) throw new Error('it is empty, so it is damaged or not a Stowage log.');
  checkWal(file);
}

export function checkFormat(database: Database): void {
  const format = formatOf(database);
  if (format === 0) throw new Error('it is not a Stowage log.');
  if (format !== FORMAT) throw new Error(`it has format ${format}, and this release reads format ${FORMAT}.`);
}

function check(database: Database, namespace: string): void {
  checkFormat(database);
  const stored = (database.prepare('SELECT namespace FROM log').get() as { namespace: string }).namespace;
  if (stored !== namespace) {
    throw new Error(
      `it holds namespace "${stored}", not "${namespace}". Give each game its own data folder.`,
    );
  }
}
