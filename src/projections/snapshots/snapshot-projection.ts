import type { StatementSyncInstance } from '@photostructure/sqlite';
import type { DomainEvent } from '../../domain/aggregate';
import type { InventoryEvent } from '../../domain/inventory/events';
import { commitsAfter } from '../../log/event-log';
import type { FollowedCommit, LogReader, Position, Revision } from '../../log/event-log';
import { actorIn, eventsIn, tokensIn } from '../../log/record';
import { CATALOG_STREAM, isInventoryStream, subjectOf } from '../../log/streams';
import type { StreamId } from '../../log/streams';
import { inTransaction, openDatabase, type Database } from '../../sqlite';
import { Fold, type Snapshot } from '../fold';
import type { Projection } from '../follower';
import { Places } from './places';
import { sealed } from './sealed-rows';
import { SNAPSHOT_EVERY_EVENTS, SNAPSHOT_PRAGMAS, SnapshotStore } from './snapshot-store';

/** A large state waits for more events, so that snapshots never outgrow the log that they summarise. */
const SNAPSHOT_BYTES_PER_EVENT = 200;

/** What one batch does to one stream. */
interface StreamProgress {
  /** Undefined for a new stream. */
  readonly id: number | undefined;
  mark: Revision;
  eventsToSnapshot: number;
  readonly events: DomainEvent[];
  readonly tokens: [token: string, after: Revision][];
  readonly acts: [actor: string, time: string, after: Revision][];
  readonly snapshots: Snapshot[];
}

/** Writes the snapshot projection. */
export class SnapshotProjection implements Projection {
  readonly places: Places;
  private readonly database: Database;
  private readonly store: SnapshotStore;
  private readonly putStream: StatementSyncInstance;
  private readonly insertToken: StatementSyncInstance;
  private readonly insertAct: StatementSyncInstance;
  private readonly insertSnapshot: StatementSyncInstance;
  private readonly updateCheckpoint: StatementSyncInstance;

  constructor(
    file: string,
    private readonly log: LogReader,
  ) {
    const tuning = 'PRAGMA cache_size = -64000; PRAGMA wal_autocheckpoint = 16000;';
    const database = (this.database = openDatabase(file, SNAPSHOT_PRAGMAS + tuning));
    this.store = new SnapshotStore(database);
    this.places = new Places(database);
    this.putStream = database.prepare('INSERT OR REPLACE INTO streams VALUES (?, ?, ?, ?, ?)');
    this.insertToken = database.prepare('INSERT OR IGNORE INTO tokens VALUES (?, ?, ?, ?)');
    this.insertAct = database.prepare('INSERT OR IGNORE INTO acts VALUES (?, ?, ?, ?, ?)');
    this.insertSnapshot = database.prepare('INSERT INTO snapshots VALUES (?, ?, ?, ?, ?, ?, ?)');
    this.updateCheckpoint = database.prepare('UPDATE checkpoint SET position = ?, streams = ?, checksum = ?');
  }

  get checkpoint(): Position | null {
    return this.store.checkpoint;
  }

  async project(commits: readonly FollowedCommit[]): Promise<void> {
    const last = commits.at(-1);
    if (!last) return;
    const progress = this.progressOf(commits);
    for (const [stream, step] of progress)
      if (step.eventsToSnapshot <= 0) await this.takeSnapshots(stream, step);
    inTransaction(this.database, () => {
      let streams = this.store.streamCount;
      for (const [stream, step] of progress) this.write(stream, step.id ?? (streams += 1), step);
      this.updateCheckpoint.run(...sealed(last.position, streams));
    });
  }

  /** Leaves everything in the one file, which can then be renamed. */
  close(): void {
    this.database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
    this.store.close();
  }

  private progressOf(commits: readonly FollowedCommit[]): Map<StreamId, StreamProgress> {
    const progress = new Map<StreamId, StreamProgress>();
    for (const { streams, records } of commits) {
      for (const { stream, previous, revision } of streams) {
        let step = progress.get(stream);
        if (!step) progress.set(stream, (step = this.startOf(stream)));
        step.mark = revision;
        for (const record of records) {
          const events = eventsIn(stream, record);
          step.events.push(...events);
          step.eventsToSnapshot -= events.length;
          for (const token of tokensIn(stream, record)) step.tokens.push([token, previous]);
          const actor = actorIn(stream, record);
          if (actor !== undefined) step.acts.push([actor, record.time, previous]);
        }
      }
    }
    return progress;
  }

  private startOf(stream: StreamId): StreamProgress {
    const [, id, , eventsToSnapshot = intervalAfter(stream, undefined)] = this.store.rowOf(stream) ?? [];
    return { id, mark: 0, eventsToSnapshot, events: [], tokens: [], acts: [], snapshots: [] };
  }

  /**
   * Evenly spaced however large the batch, so that any past moment is near one. Never past the mark: loading
   * from a snapshot trusts the index for every key before it.
   */
  private async takeSnapshots(stream: StreamId, step: StreamProgress): Promise<void> {
    const latest = this.store.latest(stream);
    const fold = new Fold(stream, latest);
    step.eventsToSnapshot = intervalAfter(stream, latest);
    for await (const commit of commitsAfter(this.log, stream, fold.revision)) {
      fold.advance(commit);
      for (const record of commit.records) step.eventsToSnapshot -= eventsIn(stream, record).length;
      if (step.eventsToSnapshot <= 0) {
        step.snapshots.push(fold.toSnapshot());
        step.eventsToSnapshot = intervalAfter(stream, step.snapshots.at(-1));
      }
      if (fold.revision >= step.mark) break;
    }
    if (fold.revision !== step.mark)
      throw new Error(`Stream ${stream} does not have the revision ${step.mark} that was followed`);
  }

  private write(stream: StreamId, id: number, step: StreamProgress): void {
    this.putStream.run(...sealed(stream, id, step.mark, step.eventsToSnapshot));
    for (const [token, after] of step.tokens) this.insertToken.run(...sealed(id, token, after));
    for (const [actor, time, after] of step.acts) this.insertAct.run(...sealed(actor, time, stream, after));
    for (const { revision, time, version, catalogVersion, state } of step.snapshots) {
      this.insertSnapshot.run(...sealed(id, revision, time, version, catalogVersion, state));
    }
    if (isInventoryStream(stream)) this.places.update(subjectOf(stream), step.events as InventoryEvent[]);
  }
}

/** Each catalog event is as large as the state, so each is worth a snapshot. */
function intervalAfter(stream: StreamId, last: Snapshot | undefined): number {
  if (stream === CATALOG_STREAM) return 1;
  return Math.max(SNAPSHOT_EVERY_EVENTS, Math.ceil((last?.state.length ?? 0) / SNAPSHOT_BYTES_PER_EVENT));
}
