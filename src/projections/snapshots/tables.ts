import { sealOf } from '../../sealed-rows';
import { Damage, formatOf, inTransaction, type Database } from '../../sqlite';
import { PLACE_TABLES } from './places';

/** Raise it whenever a table, a snapshot's shape or a filter's layout changes; the file is then rebuilt. */
export const SNAPSHOT_FORMAT = 6;

const FIRST_CHECKPOINT = `INSERT INTO checkpoint VALUES (NULL, 0, ${sealOf([null, 0])})`;

const TABLES = `
  CREATE TABLE checkpoint (position TEXT, streams INTEGER NOT NULL, checksum INTEGER NOT NULL) STRICT;
  ${FIRST_CHECKPOINT};
  CREATE TABLE streams (
    name TEXT PRIMARY KEY,
    id INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    mark INTEGER NOT NULL,
    events_to_snapshot INTEGER NOT NULL,
    checksum INTEGER NOT NULL
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE tokens (
    key TEXT PRIMARY KEY,
    after INTEGER NOT NULL,
    checksum INTEGER NOT NULL
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE filters (
    stream TEXT PRIMARY KEY,
    mark INTEGER NOT NULL,
    count INTEGER NOT NULL,
    bits TEXT NOT NULL,
    checksum INTEGER NOT NULL
  ) STRICT;
  CREATE TABLE acts (
    actor TEXT NOT NULL,
    time TEXT NOT NULL,
    stream TEXT NOT NULL,
    after INTEGER NOT NULL,
    checksum INTEGER NOT NULL,
    PRIMARY KEY (actor, time, stream, after)
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE snapshots (
    stream INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    time TEXT NOT NULL,
    version INTEGER NOT NULL,
    catalog_version INTEGER NOT NULL,
    state TEXT NOT NULL,
    checksum INTEGER NOT NULL,
    UNIQUE (stream, revision)
  ) STRICT;
  CREATE INDEX snapshots_by_time ON snapshots (stream, time, revision);
  CREATE INDEX snapshots_by_version ON snapshots (stream, version, revision);
  ${PLACE_TABLES}
  PRAGMA user_version = ${SNAPSHOT_FORMAT};`;

const EMPTY_TABLES = `DELETE FROM tokens; DELETE FROM filters; DELETE FROM acts; DELETE FROM snapshots;
  DELETE FROM places; DELETE FROM streams; DELETE FROM checkpoint; ${FIRST_CHECKPOINT}`;

/** One column, since a comparison of several passes over a row in which damage has made one NULL. */
export function tokenKey(streamId: number, token: string): string {
  return `${streamId} ${token}`;
}

/** Creates them in a new file, and throws for one of another format. */
export function prepareTables(database: Database): void {
  if (formatOf(database) === 0) {
    if (database.prepare('SELECT 1 FROM sqlite_schema').get()) throw new Damage('it has no format');
    inTransaction(database, () => database.exec(TABLES));
  }
  const format = formatOf(database);
  if (format !== SNAPSHOT_FORMAT) throw new Damage(`it has format ${format}, not ${SNAPSHOT_FORMAT}`);
}

export function emptyTables(database: Database): void {
  inTransaction(database, () => database.exec(EMPTY_TABLES));
}
