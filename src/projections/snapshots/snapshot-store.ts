import type { StatementSyncInstance } from '@photostructure/sqlite';
import { rmSync } from 'node:fs';
import type { LogReader, Position, Revision } from '../../log/event-log';
import type { InventoryStream, StreamId } from '../../log/streams';
import { messageOf } from '../../problem';
import { formatOf, inTransaction, openDatabase, type Database } from '../../sqlite';
import type { Snapshot } from '../fold';

/** Raise it whenever a table or a snapshot's shape changes; the file is then rebuilt. */
const FORMAT = 1;

const TABLES = `
  CREATE TABLE checkpoint (position TEXT) STRICT;
  INSERT INTO checkpoint VALUES (NULL);
  CREATE TABLE streams (
    id INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    mark INTEGER NOT NULL,
    events_to_snapshot INTEGER NOT NULL
  ) STRICT;
  CREATE TABLE tokens (
    stream INTEGER NOT NULL,
    token TEXT NOT NULL,
    after INTEGER NOT NULL,
    PRIMARY KEY (stream, token)
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE snapshots (
    stream INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    time TEXT NOT NULL,
    catalog_version INTEGER NOT NULL,
    state TEXT NOT NULL,
    UNIQUE (stream, revision)
  ) STRICT;
  PRAGMA user_version = ${FORMAT};`;

const EMPTY_TABLES =
  'DELETE FROM tokens; DELETE FROM snapshots; DELETE FROM streams; UPDATE checkpoint SET position = NULL';

// A power cut may cost the last batches, which are then projected again, but never tears one.
export const SNAPSHOT_PRAGMAS = 'PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;';

export interface TokenLookup {
  /** How far the stream has been indexed. A miss says nothing about later revisions. */
  readonly mark: Revision;
  /** The revision just before the commit that holds the token. */
  readonly after: Revision | null;
}

/** Reads the snapshot projection: snapshots of every stream, and the index of keys. */
export class SnapshotStore {
  private readonly selectSnapshot: StatementSyncInstance;
  private readonly selectToken: StatementSyncInstance;

  constructor(private readonly database: Database) {
    this.selectSnapshot = database.prepare(
      `SELECT revision, time, catalog_version AS catalogVersion, state
       FROM streams JOIN snapshots ON stream = id WHERE name = ? AND revision <= ? ORDER BY revision DESC LIMIT 1`,
    );
    // One statement, so that the mark and the token come from the same moment.
    this.selectToken = database.prepare(
      'SELECT mark, (SELECT after FROM tokens WHERE stream = id AND token = ?) AS after FROM streams WHERE name = ?',
    );
  }

  /** Starts afresh if the file is unreadable or of another format. */
  static open(file: string, onDiscard: (reason: string) => void): SnapshotStore {
    let database: Database | undefined;
    try {
      database = openDatabase(file, SNAPSHOT_PRAGMAS);
      checkpointOf(openCurrent(database));
      return new SnapshotStore(database);
    } catch (error) {
      database?.close();
      onDiscard(messageOf(error));
    }
    for (const suffix of ['-wal', '-shm', '']) rmSync(file + suffix, { force: true });
    return new SnapshotStore(openCurrent(openDatabase(file, SNAPSHOT_PRAGMAS)));
  }

  /** Call before any use: empties the projection unless it was made from this very log. */
  async matchTo(log: LogReader, onDiscard: (reason: string) => void): Promise<void> {
    const { checkpoint, database } = this;
    if (checkpoint === null || (await log.contains(checkpoint))) return;
    onDiscard('it is ahead of the log, or was made from another');
    inTransaction(database, () => database.exec(EMPTY_TABLES));
  }

  get checkpoint(): Position | null {
    return checkpointOf(this.database);
  }

  latest(stream: StreamId, upTo = Number.MAX_SAFE_INTEGER): Snapshot | undefined {
    return this.selectSnapshot.get(stream, upTo) as Snapshot | undefined;
  }

  lookUp(stream: StreamId, token: string): TokenLookup {
    return (this.selectToken.get(token, stream) as TokenLookup | undefined) ?? { mark: 0, after: null };
  }

  /** The next inventory streams in name order. */
  inventoriesAfter(name: InventoryStream, limit: number): InventoryStream[] {
    const sql = "SELECT name FROM streams WHERE name > ? AND name < 'inventory.' ORDER BY name LIMIT ?";
    return (this.database.prepare(sql).all(name, limit) as { name: InventoryStream }[]).map(
      (row) => row.name,
    );
  }

  close(): void {
    if (this.database.isOpen) this.database.close();
  }
}

function openCurrent(database: Database): Database {
  if (formatOf(database) === 0) inTransaction(database, () => database.exec(TABLES));
  if (formatOf(database) !== FORMAT) throw new Error(`it has format ${formatOf(database)}, not ${FORMAT}`);
  return database;
}

function checkpointOf(database: Database): Position | null {
  return (database.prepare('SELECT position FROM checkpoint').get() as { position: Position | null })
    .position;
}
