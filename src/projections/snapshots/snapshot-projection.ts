import type { StatementSyncInstance } from '@photostructure/sqlite';
import {
  commitsAfter,
  type FollowedCommit,
  type LogReader,
  type Position,
  type Revision,
} from '../../log/event-log';
import { tokensOf } from '../../log/record';
import { CATALOG_STREAM, streamOf, type StreamId } from '../../log/streams';
import { inTransaction, openDatabase, type Database } from '../../sqlite';
import { Fold, type Snapshot } from '../fold';
import { SNAPSHOT_PRAGMAS, SnapshotStore } from './snapshot-store';

export const SNAPSHOT_EVERY_EVENTS = 100;
/** A large state waits for more events, so that snapshots never outgrow the log that they summarise. */
const SNAPSHOT_BYTES_PER_EVENT = 200;

/** What one batch does to one stream. */
interface StreamProgress {
  mark: Revision;
  eventsToSnapshot: number;
  readonly tokens: [token: string, after: Revision][];
  snapshot?: Snapshot;
}

/** Writes the snapshot projection. Each batch is stored together with its checkpoint. */
export class SnapshotProjection {
  private readonly database: Database;
  private readonly store: SnapshotStore;
  private readonly selectCountdown: StatementSyncInstance;
  private readonly upsertStream: StatementSyncInstance;
  private readonly insertToken: StatementSyncInstance;
  private readonly insertSnapshot: StatementSyncInstance;
  private readonly updateCheckpoint: StatementSyncInstance;

  constructor(
    file: string,
    private readonly log: LogReader,
  ) {
    const tuning = 'PRAGMA cache_size = -64000; PRAGMA wal_autocheckpoint = 16000;';
    const database = (this.database = openDatabase(file, SNAPSHOT_PRAGMAS + tuning));
    this.store = new SnapshotStore(database);
    this.selectCountdown = database.prepare('SELECT events_to_snapshot AS left FROM streams WHERE name = ?');
    this.upsertStream = database.prepare(
      `INSERT INTO streams (name, mark, events_to_snapshot) VALUES (?, ?, ?)
       ON CONFLICT (name) DO UPDATE SET mark = excluded.mark, events_to_snapshot = excluded.events_to_snapshot
       RETURNING id`,
    );
    this.insertToken = database.prepare('INSERT OR IGNORE INTO tokens VALUES (?, ?, ?)');
    this.insertSnapshot = database.prepare('INSERT INTO snapshots VALUES (?, ?, ?, ?, ?)');
    this.updateCheckpoint = database.prepare('UPDATE checkpoint SET position = ?');
  }

  get checkpoint(): Position | null {
    return this.store.checkpoint;
  }

  async project(commits: readonly FollowedCommit[]): Promise<void> {
    const last = commits.at(-1);
    if (!last) return;
    const progress = this.progressOf(commits);
    for (const [stream, step] of progress) {
      if (step.eventsToSnapshot > 0) continue;
      step.snapshot = await this.snapshotAt(stream, step.mark);
      const bySize = Math.ceil(step.snapshot.state.length / SNAPSHOT_BYTES_PER_EVENT);
      step.eventsToSnapshot = intervalOf(stream, bySize);
    }
    inTransaction(this.database, () => {
      for (const [stream, step] of progress) this.write(stream, step);
      this.updateCheckpoint.run(last.position);
    });
  }

  close(): void {
    this.store.close();
  }

  private progressOf(commits: readonly FollowedCommit[]): Map<StreamId, StreamProgress> {
    const progress = new Map<StreamId, StreamProgress>();
    for (const { streams, records } of commits) {
      for (const { stream, previous, revision } of streams) {
        let step = progress.get(stream);
        if (!step) {
          const known = this.selectCountdown.get(stream) as { left: number } | undefined;
          progress.set(
            stream,
            (step = { mark: 0, eventsToSnapshot: known?.left ?? intervalOf(stream), tokens: [] }),
          );
        }
        step.mark = revision;
        for (const record of records) {
          for (const event of record.events) if (streamOf(event) === stream) step.eventsToSnapshot -= 1;
          if (record.home === stream)
            for (const token of tokensOf(record)) step.tokens.push([token, previous]);
        }
      }
    }
    return progress;
  }

  /** Never past the mark: loading from a snapshot trusts the index for every key before it. */
  private async snapshotAt(stream: StreamId, mark: Revision): Promise<Snapshot> {
    const fold = new Fold(stream, this.store.latest(stream));
    for await (const commit of commitsAfter(this.log, stream, fold.revision)) {
      fold.advance(commit);
      if (fold.revision >= mark) break;
    }
    if (fold.revision !== mark)
      throw new Error(`Stream ${stream} does not have the revision ${mark} that was followed`);
    return fold.toSnapshot();
  }

  private write(stream: StreamId, { mark, eventsToSnapshot, tokens, snapshot }: StreamProgress): void {
    const [{ id }] = this.upsertStream.all(stream, mark, eventsToSnapshot) as [{ id: number }];
    for (const [token, after] of tokens) this.insertToken.run(id, token, after);
    if (snapshot)
      this.insertSnapshot.run(id, snapshot.revision, snapshot.time, snapshot.catalogVersion, snapshot.state);
  }
}

/** Each catalog event is as large as the state, so each is worth a snapshot. */
function intervalOf(stream: StreamId, bySize = 0): number {
  return stream === CATALOG_STREAM ? 1 : Math.max(SNAPSHOT_EVERY_EVENTS, bySize);
}
