import { present } from '../../domain/invariant';
import type { LogReader, Position, Revision } from '../../log/event-log';
import { isInventoryStream, type InventoryStream, type StreamId } from '../../log/streams';
import { messageOf, Problem } from '../../problem';
import { checkNeighbours, neighbours, SealedTable, unsealed, type Neighbours } from '../../sealed-rows';
import {
  Damage,
  endReads,
  isDamage,
  openDatabase,
  prepareLists,
  removeDatabase,
  shareReads,
  type Database,
  type Statement,
} from '../../sqlite';
import type { Snapshot } from '../fold';
import { emptyTables, prepareTables, tokenKey } from './tables';
import { TokenFilter, type SavedFilter } from './token-filter';

export const SNAPSHOT_EVERY_EVENTS = 100;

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

/** `mark` is the revision of its last snapshot, up to which its tokens are indexed. */
type StreamRow = [name: StreamId, id: number, revision: Revision, mark: Revision, eventsToSnapshot: number];
type TokenRow = [key: string, after: Revision];
type FilterRow = [stream: StreamId, mark: Revision, ...SavedFilter];
type ActRow = [actor: string, time: string, stream: InventoryStream, after: Revision];
type SnapshotRow = [
  stream: number,
  revision: Revision,
  time: string,
  version: number,
  catalogVersion: number,
  state: string,
];
type Measure = 'revision' | 'time' | 'version';

interface Reads extends Record<Measure | 'token' | 'filter' | 'checkpoint', Statement> {
  readonly streams: SealedTable<StreamRow>;
  readonly acts: SealedTable<ActRow>;
}

/** Reads the snapshot projection: snapshots of every stream, and the indexes of keys and actors. */
export class SnapshotStore {
  /** If set, a read that meets damage calls this, and goes on as if the projection were empty. Otherwise it throws. */
  onDamage: ((fault: string) => void) | undefined;
  /** From damage until `noteBuilt`. */
  private isPartial = false;
  private select: Reads;

  constructor(private database: Database) {
    this.select = readsOn(database);
  }

  /** Starts afresh if the file is damaged or of another format. */
  static open(file: string, onDiscard: (reason: string) => void): SnapshotStore {
    let database: Database | undefined;
    try {
      database = openDatabase(file, SNAPSHOT_PRAGMAS);
      const store = new SnapshotStore(database);
      store.readCheckpoint();
      return store;
    } catch (error) {
      database?.close();
      if (!isDamage(error)) throw error;
      onDiscard(messageOf(error));
    }
    removeDatabase(file);
    return new SnapshotStore(openDatabase(file, SNAPSHOT_PRAGMAS));
  }

  /** Lets go of the file while `replace` runs, and then reads whatever is there. */
  reopen(file: string, replace: () => void): void {
    this.use(':memory:');
    try {
      replace();
    } finally {
      this.use(file);
    }
  }

  /** Goes on as an empty projection, which is slow but never wrong: state and keys then come from the log. */
  abandon(): void {
    this.isPartial = true;
    this.use(':memory:');
  }

  noteBuilt(): void {
    this.isPartial = false;
  }

  /** Call before any use: empties the projection unless it was made from this very log. */
  async matchTo(log: LogReader, onDiscard: (reason: string) => void): Promise<void> {
    const { checkpoint } = this;
    if (checkpoint === null || (await log.contains(checkpoint))) return;
    onDiscard(
      'it is ahead of the log, or was made from another. Unless a backup was restored, the log has lost commands',
    );
    this.guarded(() => emptyTables(this.database));
  }

  get checkpoint(): Position | null {
    return this.guarded(() => this.readCheckpoint()[0]);
  }

  /** For a caller who has waited for the projection to catch up. */
  get end(): Position {
    return present(this.whole(() => this.checkpoint) ?? undefined, 'the first catalog');
  }

  /** Also the highest id of a stream. */
  get streamCount(): number {
    return this.guarded(() => this.readCheckpoint()[1]);
  }

  rowOf(stream: StreamId): StreamRow | undefined {
    return this.guarded(() => {
      shareReads(this.database);
      return this.select.streams.get(stream);
    });
  }

  latest(stream: StreamId, upTo = Number.MAX_SAFE_INTEGER): Snapshot | undefined {
    return this.lastBefore(stream, 'revision', upTo + 1);
  }

  beforeTime(stream: StreamId, time: string): Snapshot | undefined {
    return this.lastBefore(stream, 'time', time);
  }

  beforeVersion(stream: InventoryStream, version: number): Snapshot | undefined {
    return this.lastBefore(stream, 'version', version);
  }

  lookUp(stream: StreamId, token: string): TokenLookup {
    return this.guarded(() => {
      shareReads(this.database);
      const found = this.select.token.get(stream, token) as (Neighbours & { own: string }) | undefined;
      // No damage can make this wrong, since with a mark of 0 the keys are read from the log.
      if (!found) return { mark: 0, after: null };
      const [name, id, , mark] = unsealed<StreamRow>('streams', JSON.parse(found.own) as unknown[]);
      const next = checkNeighbours<TokenRow>('tokens', found);
      if (name !== stream) throw new Damage('its streams are out of order');
      return { mark, after: next?.[0] === tokenKey(id, token) ? next[1] : null };
    });
  }

  /** Of every token up to its mark, if that has reached `atLeast`. */
  filterOf(stream: StreamId, atLeast: Revision): { mark: Revision; filter: TokenFilter } | undefined {
    return this.guarded(() => {
      shareReads(this.database);
      const row = this.select.filter.get(stream, atLeast) as unknown[] | undefined;
      if (!row) return undefined;
      const [of, mark, ...saved] = unsealed<FilterRow>('filters', row);
      if (of !== stream) throw new Damage('the index of filters differs from its table');
      return { mark, filter: new TokenFilter(saved) };
    });
  }

  /** The next ones in order of time. */
  actsAfter(actor: string, { time, stream, after }: Act, limit: number): Act[] {
    const rows = this.whole(() =>
      this.select.acts.after([actor, time, stream, after], limit, ([by]) => by === actor),
    );
    return rows.map((row) => ({ time: row[1], stream: row[2], after: row[3] }));
  }

  /** The next inventory streams in name order. */
  inventoriesAfter(name: InventoryStream, limit: number): InventoryStream[] {
    const rows = this.whole(() =>
      this.select.streams.after([name], limit, ([each]) => isInventoryStream(each)),
    );
    return rows.map(([each]) => each as InventoryStream);
  }

  close(): void {
    endReads(this.database);
    if (this.database.isOpen) this.database.close();
  }

  private use(file: string): void {
    const database = openDatabase(file, SNAPSHOT_PRAGMAS);
    this.select = readsOn(database);
    this.close();
    this.database = database;
  }

  private readCheckpoint(): [Position | null, streams: number] {
    return unsealed('checkpoint', (this.select.checkpoint.get() ?? []) as unknown[]);
  }

  /** One that damage hides is no loss, since an earlier one leads to the same state. */
  private lastBefore(stream: StreamId, measure: Measure, bound: number | string): Snapshot | undefined {
    return this.guarded(() => {
      shareReads(this.database);
      const [, id, , mark] = this.select.streams.get(stream) ?? [];
      const row = !mark ? undefined : (this.select[measure].get(id, bound) as unknown[] | undefined);
      if (!row) return undefined;
      const [of, revision, time, version, catalogVersion, state] = unsealed<SnapshotRow>('snapshots', row);
      if (of !== id) throw new Damage('the index of snapshots differs from its table');
      return { revision, time, version, catalogVersion, state };
    });
  }

  private guarded<Result>(read: () => Result): Result {
    try {
      return read();
    } catch (error) {
      if (!this.onDamage || !isDamage(error)) throw error;
      this.abandon();
      this.onDamage(messageOf(error));
      return read();
    }
  }

  /** For an answer that an unfinished projection would get wrong. */
  private whole<Result>(read: () => Result): Result {
    const result = this.guarded(read);
    if (this.isPartial) throw beingRebuilt();
    return result;
  }
}

export function beingRebuilt(): Problem {
  return new Problem('unavailable', 'The snapshot projection is being rebuilt. Try again.');
}

function readsOn(database: Database): Reads {
  prepareTables(database);
  const lastBefore = (column: Measure): Statement =>
    prepareLists(
      database,
      `SELECT * FROM snapshots WHERE stream = ? AND ${column} < ? ORDER BY ${column} DESC, revision DESC LIMIT 1`,
    );
  return {
    revision: lastBefore('revision'),
    time: lastBefore('time'),
    version: lastBefore('version'),
    // One statement, so that the mark and the token come from the same moment.
    token: database.prepare(
      `SELECT json_array(name, id, revision, mark, events_to_snapshot, checksum) AS own,
         ${neighbours('tokens', 'key, after, checksum', "id || ' ' || ?2")}
       FROM streams WHERE name = ?1`,
    ),
    filter: prepareLists(database, 'SELECT * FROM filters WHERE stream = ? AND mark >= ?'),
    checkpoint: prepareLists(database, 'SELECT * FROM checkpoint'),
    streams: new SealedTable(database, 'streams', ['name']),
    acts: new SealedTable(database, 'acts', ['actor', 'time', 'stream', 'after']),
  };
}
