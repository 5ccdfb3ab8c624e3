import { LRUCache } from 'lru-cache';
import type { InventoryEvent } from '../../domain/inventory/events';
import { commitsAfter } from '../../log/event-log';
import type { LogReader, Position, Revision } from '../../log/event-log';
import { actorIn, eventsIn, type CommandRecord } from '../../log/record';
import { CATALOG_STREAM, isInventoryStream, subjectOf } from '../../log/streams';
import type { StreamId } from '../../log/streams';
import { sealed } from '../../sealed-rows';
import { Damage, endReads, inTransaction, openDatabase, type Database, type Statement } from '../../sqlite';
import type { Commits } from '../batch';
import type { Snapshot } from '../fold';
import type { Projection } from '../follower';
import { Chapter } from './chapter';
import { placeAfter, Places, type Place } from './places';
import { SNAPSHOT_EVERY_EVENTS, SNAPSHOT_PRAGMAS, SnapshotStore } from './snapshot-store';
import { tokenKey } from './tables';
import { TokenFilter } from './token-filter';

/** A large state waits for more events, so that snapshots never outgrow the log that they summarise. */
const SNAPSHOT_BYTES_PER_EVENT = 200;

/** For the state of busy streams, which spares reading their events a second time. */
const CHAPTER_BYTES = 32 * 2 ** 20;
/** A new stream may never get busy, so it gets a chapter only while the cache is no fuller than this. */
const NEWCOMERS_UP_TO = 0.95;

/** What one batch does to one stream. */
interface StreamProgress {
  /** Undefined for a new stream. */
  readonly id: number | undefined;
  revision: Revision;
  mark: Revision;
  /** The mark before this batch. */
  readonly storedMark: Revision;
  eventsToSnapshot: number;
  place: Place | undefined;
  readonly acts: [actor: string, time: string, after: Revision][];
  readonly chapters: ReturnType<Chapter['close']>[];
}

/**
 * Writes the snapshot projection. Keys are indexed only with a snapshot, since a load reads the events after it
 * anyway. So a stream's keys go in together, and share their pages.
 */
export class SnapshotProjection implements Projection {
  readonly places: Places;
  private readonly database: Database;
  private readonly store: SnapshotStore;
  private readonly chapters: LRUCache<StreamId, Chapter>;
  /** How far they have got. A batch that fails leaves that unknown. */
  private chaptersAt: Position | null | undefined;
  private readonly putStream: Statement;
  private readonly insertToken: Statement;
  private readonly putFilter: Statement;
  private readonly insertAct: Statement;
  private readonly insertSnapshot: Statement;
  private readonly updateCheckpoint: Statement;

  constructor(
    file: string,
    private readonly log: LogReader,
    chapterBytes = CHAPTER_BYTES,
  ) {
    this.chapters = new LRUCache({ maxSize: chapterBytes });
    const tuning = 'PRAGMA cache_size = -16000; PRAGMA wal_autocheckpoint = 16000;';
    const database = (this.database = openDatabase(file, SNAPSHOT_PRAGMAS + tuning));
    this.store = new SnapshotStore(database);
    this.places = new Places(database);
    this.putStream = database.prepare('INSERT OR REPLACE INTO streams VALUES (?, ?, ?, ?, ?, ?)');
    this.insertToken = database.prepare('INSERT OR IGNORE INTO tokens VALUES (?, ?, ?)');
    this.putFilter = database.prepare('INSERT OR REPLACE INTO filters VALUES (?, ?, ?, ?, ?)');
    this.insertAct = database.prepare('INSERT OR IGNORE INTO acts VALUES (?, ?, ?, ?, ?)');
    this.insertSnapshot = database.prepare('INSERT INTO snapshots VALUES (?, ?, ?, ?, ?, ?, ?)');
    this.updateCheckpoint = database.prepare('UPDATE checkpoint SET position = ?, streams = ?, checksum = ?');
  }

  get checkpoint(): Position | null {
    return this.store.checkpoint;
  }

  async project(commits: Commits): Promise<void> {
    const { chapters } = this;
    const progress = new Map<StreamId, StreamProgress>();
    let { checkpoint } = this;
    if (checkpoint !== this.chaptersAt) chapters.clear();
    this.chaptersAt = undefined;
    for await (const { position, streams, records } of commits) {
      checkpoint = position;
      for (const { stream, previous, revision } of streams) {
        let step = progress.get(stream);
        if (!step) progress.set(stream, (step = this.startOf(stream)));
        if (previous === 0 && chapters.calculatedSize < NEWCOMERS_UP_TO * chapters.maxSize)
          this.keep(new Chapter(stream), step);
        step.revision = revision;
        for (const record of records) note(step, stream, record, previous);
        const chapter = chapters.get(stream);
        chapter?.advance({ revision, records });
        if (step.eventsToSnapshot <= 0) await this.closeChapter(stream, step);
        else if (chapter?.hasOutgrownItsMeasure) this.keep(chapter, step);
      }
    }
    inTransaction(this.database, () => {
      let streams = this.store.streamCount;
      for (const [stream, step] of progress) this.write(stream, step.id ?? (streams += 1), step);
      this.updateCheckpoint.run(...sealed(checkpoint, streams));
    });
    this.chaptersAt = checkpoint;
  }

  /** Leaves everything in the one file, which can then be renamed. */
  close(): void {
    endReads(this.database);
    this.database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
    this.store.close();
  }

  private startOf(stream: StreamId): StreamProgress {
    const [, id, revision = 0, mark = 0, eventsToSnapshot = intervalAfter(stream)] =
      this.store.rowOf(stream) ?? [];
    const place =
      id !== undefined && isInventoryStream(stream) ? this.places.get(subjectOf(stream)) : undefined;
    return { id, revision, mark, storedMark: mark, eventsToSnapshot, place, acts: [], chapters: [] };
  }

  private async closeChapter(stream: StreamId, step: StreamProgress): Promise<void> {
    const chapter = this.chapters.get(stream) ?? (await this.readChapter(stream, step));
    const closed = chapter.close();
    step.chapters.push(closed);
    step.mark = step.revision;
    step.eventsToSnapshot = intervalAfter(stream, closed.snapshot);
    this.keep(chapter, step);
  }

  private keep(chapter: Chapter, { eventsToSnapshot }: StreamProgress): void {
    // Deleted first, since the cache measures an entry only when it is new.
    this.chapters.delete(chapter.stream);
    this.chapters.set(chapter.stream, chapter, { size: chapter.measure(eventsToSnapshot) });
  }

  private async readChapter(stream: StreamId, { chapters, revision }: StreamProgress): Promise<Chapter> {
    const chapter = new Chapter(stream, chapters.at(-1)?.snapshot ?? this.store.latest(stream));
    for await (const commit of commitsAfter(this.log, stream, chapter.revision)) {
      chapter.advance(commit);
      if (chapter.revision >= revision) break;
    }
    if (chapter.revision === revision) return chapter;
    throw new Error(`Stream ${stream} does not have the revision ${revision} that was followed`);
  }

  private write(stream: StreamId, id: number, step: StreamProgress): void {
    this.putStream.run(...sealed(stream, id, step.revision, step.mark, step.eventsToSnapshot));
    for (const [actor, time, after] of step.acts) this.insertAct.run(...sealed(actor, time, stream, after));
    for (const { snapshot } of step.chapters) {
      const { revision, time, version, catalogVersion, state } = snapshot;
      this.insertSnapshot.run(...sealed(id, revision, time, version, catalogVersion, state));
    }
    if (step.chapters.length > 0) this.indexTokens(stream, id, step);
    if (step.place && isInventoryStream(stream)) this.places.put(subjectOf(stream), step.place);
  }

  private indexTokens(stream: StreamId, id: number, { storedMark, mark, chapters }: StreamProgress): void {
    const filter = storedMark === 0 ? new TokenFilter() : this.store.filterOf(stream, storedMark)?.filter;
    if (!filter) throw new Damage(`it lacks the filter of ${stream}`);
    for (const { tokens } of chapters) {
      for (const [token, after] of tokens) {
        this.insertToken.run(...sealed(tokenKey(id, token), after));
        filter.add(token);
      }
    }
    this.putFilter.run(...sealed(stream, mark, ...filter.save()));
  }
}

function note(step: StreamProgress, stream: StreamId, record: CommandRecord, after: Revision): void {
  const events = eventsIn(stream, record);
  step.eventsToSnapshot -= events.length;
  const actor = actorIn(stream, record);
  if (actor !== undefined) step.acts.push([actor, record.time, after]);
  if (isInventoryStream(stream)) step.place = placeAfter(step.place, events as InventoryEvent[]);
}

/** Each catalog event is as large as the state, so each is worth a snapshot. */
function intervalAfter(stream: StreamId, last?: Snapshot): number {
  if (stream === CATALOG_STREAM) return 1;
  return Math.max(SNAPSHOT_EVERY_EVENTS, Math.ceil((last?.state.length ?? 0) / SNAPSHOT_BYTES_PER_EVENT));
}
