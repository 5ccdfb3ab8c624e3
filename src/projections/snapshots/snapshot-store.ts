import type { StatementSyncInstance } from '@photostructure/sqlite';
import type { LogReader, Position, Revision } from '../../log/event-log';
import type { InventoryStream, StreamId } from '../../log/streams';
import { messageOf } from '../../problem';
import { formatOf, inTransaction, openDatabase, removeDatabase, type Database } from '../../sqlite';
import type { Snapshot } from '../fold';
import { PLACE_TABLES } from './places';

/** Raise it whenever a table or a snapshot's shape changes; the file is then rebuilt. */
export const SNAPSHOT_FORMAT = 2;
export const SNAPSHOT_EVERY_EVENTS = 100;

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
  CREATE TABLE acts (
    actor TEXT NOT NULL,
    time TEXT NOT NULL,
    stream TEXT NOT NULL,
    after INTEGER NOT NULL,
    PRIMARY KEY (actor, time, stream, after)
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE snapshots (
    stream INTEGER NOT NULL,
    revision INTEGER NOT NULL,
    time TEXT NOT NULL,
    version INTEGER NOT NULL,
    catalog_version INTEGER NOT NULL,
    state TEXT NOT NULL,
    UNIQUE (stream, revision)
  ) STRICT;
  CREATE INDEX snapshots_by_time ON snapshots (stream, time, revision);
  CREATE INDEX snapshots_by_version ON snapshots (stream, version, revision);
  ${PLACE_TABLES}
  PRAGMA user_version = ${SNAPSHOT_FORMAT};`;

const EMPTY_TABLES = `DELETE FROM tokens; DELETE FROM acts; DELETE FROM snapshots; DELETE FROM places;
  DELETE FROM streams; UPDATE checkpoint SET position = NULL`;

// A power cut may cost the last batches, which are then projected again, but never tears one.
export const SNAPSHOT_PRAGMAS = 'PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;';

export interface TokenLookup {
  /** How far the stream has been indexed. A miss says nothing about later revisions. */
  readonly mark: Revision;
  /** The revision just before the commit that holds the token. */
  readonly after: Revision | null;
}

/** A commit in which a player acted on an inventory other than their own. */
export interface Act {
  readonly time: string;
  readonly stream: InventoryStream;
  readonly after: Revision;
}

type Statements = Record<'revision' | 'time' | 'version' | 'token' | 'acts', StatementSyncInstance>;

/** Reads the snapshot projection: snapshots of every stream, and the indexes of keys and actors. */
export class SnapshotStore {
  private select: Statements;

  constructor(private database: Database) {
    this.select = statementsOn(database);
  }

  /** Starts afresh if the file is unreadable or of another format. */
  static open(file: string, onDiscard: (reason: string) => void): SnapshotStore {
    let database: Database | undefined;
    try {
      database = openDatabase(file, SNAPSHOT_PRAGMAS);
      const store = new SnapshotStore(database);
      checkpointOf(database);
      return store;
    } catch (error) {
      database?.close();
      onDiscard(messageOf(error));
    }
    removeDatabase(file);
    return new SnapshotStore(openDatabase(file, SNAPSHOT_PRAGMAS));
  }

  /** Lets go of the file while `replace` runs, and then reads whatever is there. */
  reopen(file: string, replace: () => void): void {
    this.close();
    try {
      replace();
    } finally {
      this.database = openDatabase(file, SNAPSHOT_PRAGMAS);
      this.select = statementsOn(this.database);
    }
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
    return this.select.revision.get(stream, upTo + 1) as Snapshot | undefined;
  }

  beforeTime(stream: StreamId, time: string): Snapshot | undefined {
    return this.select.time.get(stream, time) as Snapshot | undefined;
  }

  beforeVersion(stream: InventoryStream, version: number): Snapshot | undefined {
    return this.select.version.get(stream, version) as Snapshot | undefined;
  }

  lookUp(stream: StreamId, token: string): TokenLookup {
    return (this.select.token.get(token, stream) as TokenLookup | undefined) ?? { mark: 0, after: null };
  }

  /** The next ones in order of time. */
  actsAfter(actor: string, { time, stream, after }: Act, limit: number): Act[] {
    return this.select.acts.all(actor, time, stream, after, limit) as Act[];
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

function statementsOn(database: Database): Statements {
  checkFormat(database);
  const lastBefore = (column: string): StatementSyncInstance =>
    database.prepare(
      `SELECT revision, time, version, catalog_version AS catalogVersion, state FROM streams JOIN snapshots ON stream = id
       WHERE name = ? AND ${column} < ? ORDER BY ${column} DESC, revision DESC LIMIT 1`,
    );
  return {
    revision: lastBefore('revision'),
    time: lastBefore('time'),
    version: lastBefore('version'),
    // One statement, so that the mark and the token come from the same moment.
    token: database.prepare(
      'SELECT mark, (SELECT after FROM tokens WHERE stream = id AND token = ?) AS after FROM streams WHERE name = ?',
    ),
    acts: database.prepare(
      `SELECT time, stream, after FROM acts WHERE actor = ? AND (time, stream, after) > (?, ?, ?)
       ORDER BY time, stream, after LIMIT ?`,
    ),
  };
}

function checkFormat(database: Database): void {
  if (formatOf(database) === 0) inTransaction(database, () => database.exec(TABLES));
  const format = formatOf(database);
  if (format !== SNAPSHOT_FORMAT) throw new Error(`it has format ${format}, not ${SNAPSHOT_FORMAT}`);
}

function checkpointOf(database: Database): Position | null {
  return (database.prepare('SELECT position FROM checkpoint').get() as { position: Position | null })
    .position;
}
