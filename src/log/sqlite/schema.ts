import { crc32 } from 'node:zlib';
import { messageOf, SetupError } from '../../problem';
import { formatOf, inTransaction, openDatabase, type Database } from '../../sqlite';

const FORMAT = 1;

const TABLES = `
  CREATE TABLE log (namespace TEXT NOT NULL) STRICT;
  CREATE TABLE commits (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL,
    streams TEXT NOT NULL,
    records TEXT NOT NULL,
    checksum INTEGER NOT NULL
  ) STRICT;
  CREATE TABLE revisions (
    stream TEXT NOT NULL,
    revision INTEGER NOT NULL,
    position INTEGER NOT NULL,
    PRIMARY KEY (stream, revision)
  ) STRICT, WITHOUT ROWID;
  PRAGMA user_version = ${FORMAT};`;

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
    database = openDatabase(file, DURABLE);
    if (formatOf(database) === 0) create(database, namespace);
    check(database, namespace);
    // A killed process can leave a commit written but not flushed, and it is about to be served.
    database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
  } catch (error) {
    throw new SetupError(`Cannot open the log ${file}: ${messageOf(error)}`, { cause: error });
  } finally {
    database?.close();
  }
}

function create(database: Database, namespace: string): void {
  inTransaction(database, () => {
    database.exec(TABLES);
    database.prepare('INSERT INTO log VALUES (?)').run(namespace);
  });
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
