import type { StatementSyncInstance } from '@photostructure/sqlite';
import { setImmediate } from 'node:timers/promises';
import { pause } from '../../pause';
import { messageOf } from '../../problem';
import { Damage, endReads, isDamage, openDatabase, shareReads, type Database } from '../../sqlite';
import { LogDamaged } from '../event-log';
import type { FollowedCommit, FollowedPage, LogReader, Position, Revision, StreamPage } from '../event-log';
import { keptIn, upcast, type CommandRecord } from '../record';
import type { StreamId } from '../streams';
import { checksumOf, countCommits } from './schema';

const READ_PAGE_COMMITS = 500;
const FOLLOW_PAGE_COMMITS = 250;
/** About the events between two snapshots, so that a reader who stops early has decoded little in vain. */
const READ_PAGE_CHARACTERS = 64_000;
/** A follower's page ends early if its commits are larger than this on average. */
const CHARACTERS_PER_COMMIT = 1000;
const POLL_MS = 25;

interface CommitRow {
  position: number;
  id: string;
  streams: string;
  records: string;
  checksum: number;
}

interface Page<Row> {
  rows: Row[];
  isEnd: boolean;
}

type StreamRow = CommitRow & { revision: number };

/** Whether the commit of the nearest entry, on one side of a key, agrees with it. Null if there is none. */
const isNeighbourSound = (side: string, order: string): string =>
  `(SELECT instr(coalesce(streams, ''), json_array(stream, revision)) FROM revisions LEFT JOIN commits USING (position)
    WHERE (stream, revision) ${side} (?1, ?2) ORDER BY stream ${order}, revision ${order} LIMIT 1)`;

/** Reads the embedded log on the calling thread. WAL mode shows a commit only after its flush. */
export class SqliteReader implements LogReader {
  private readonly database: Database;
  private readonly selectOfStream: StatementSyncInstance;
  private readonly selectEnd: StatementSyncInstance;
  private readonly selectAfter: StatementSyncInstance;
  private readonly selectAt: StatementSyncInstance;

  constructor(file: string) {
    this.database = openDatabase(file, 'PRAGMA query_only = ON');
    this.selectOfStream = this.database.prepare(
      `SELECT revision, position, id, streams, records, checksum FROM revisions JOIN commits USING (position)
       WHERE stream = ? AND revision > ? ORDER BY revision`,
    );
    this.selectEnd = this.database.prepare(
      `SELECT ${isNeighbourSound('<=', 'DESC')} AND ${isNeighbourSound('>', 'ASC')} AS isSound`,
    );
    this.selectAfter = this.database.prepare('SELECT * FROM commits WHERE position > ? ORDER BY position');
    this.selectAt = this.database.prepare('SELECT id FROM commits WHERE position = ?');
  }

  // eslint-disable-next-line @typescript-eslint/require-await -- a failure must reject, not throw
  async read(stream: StreamId, after: Revision, maxCommits = READ_PAGE_COMMITS): Promise<StreamPage> {
    const { rows, isEnd } = namingDamage(() => this.pageOf(stream, after, maxCommits));
    const commits = rows.map(({ revision, records }) => {
      return { revision, records: decode(records).map((record) => keptIn(stream, record)) };
    });
    return { commits, revision: commits.at(-1)?.revision ?? after, isEnd };
  }

  async *follow(
    after: Position | null,
    signal: AbortSignal,
    pageSize = FOLLOW_PAGE_COMMITS,
  ): AsyncGenerator<FollowedPage, void> {
    let position = after === null ? 0 : Number.parseInt(after);
    let isLive = false;
    while (!signal.aborted) {
      const { rows, isEnd } = namingDamage(() => this.pageAfter(position, pageSize));
      position = rows.at(-1)?.position ?? position;
      const becomesLive: boolean = isEnd && !isLive;
      isLive ||= isEnd;
      const hasMore = !isEnd && position < namingDamage(() => this.countCommits());
      if (rows.length > 0 || becomesLive) yield { commits: rows.map(followed), isLive, hasMore };
      await (isEnd ? pause(POLL_MS, signal) : setImmediate());
    }
  }

  contains(position: Position): Promise<boolean> {
    const row = Number.parseInt(position) || 0;
    const found = namingDamage(() => this.selectAt.get(row) as unknown) as { id: string } | undefined;
    return Promise.resolve(found !== undefined && position === positionOf(row, found.id));
  }

  /** Damage is left to the reads that meet it. */
  // eslint-disable-next-line @typescript-eslint/require-await -- a failure must reject, not throw
  async checkLatest(): Promise<void> {
    try {
      for (const { records } of this.pageAfter(Math.max(0, this.countCommits() - 1), 1).rows) decode(records);
    } catch (error) {
      if (!isDamage(error)) throw error;
    }
  }

  countCommits(): number {
    return countCommits(this.database);
  }

  close(): Promise<void> {
    endReads(this.database);
    if (this.database.isOpen) this.database.close();
    return Promise.resolve();
  }

  private pageOf(stream: StreamId, after: Revision, maxCommits: number): Page<StreamRow> {
    shareReads(this.database);
    const all = this.selectOfStream.iterate(stream, after) as Iterable<StreamRow>;
    const found = page(all, maxCommits, READ_PAGE_CHARACTERS);
    const entry = `[${JSON.stringify(stream)},`;
    let due = after;
    for (const { revision, streams } of found.rows) {
      if (revision !== (due += 1) || !streams.includes(`${entry}${due}]`))
        throw new Damage(`revision ${due} of ${stream} is missing`);
    }
    // A search that a damaged entry leads astray ends beside that entry, and would pass for the stream's end.
    if (found.isEnd && (this.selectEnd.get(stream, due) as { isSound: number | null }).isSound === 0)
      throw new Damage(`its index is wrong near revision ${due} of ${stream}`);
    return found;
  }

  private pageAfter(position: number, size: number): Page<CommitRow> {
    const found = page(
      this.selectAfter.iterate(position) as Iterable<CommitRow>,
      size,
      size * CHARACTERS_PER_COMMIT,
    );
    const gap = found.rows.findIndex((row, at) => row.position !== position + at + 1);
    if (gap >= 0) throw new Damage(`commit ${position + gap + 1} is missing`);
    return found;
  }
}

function namingDamage<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw isDamage(error) ? new LogDamaged(messageOf(error)) : error;
  }
}

function page<Row extends CommitRow>(all: Iterable<Row>, maxRows: number, maxCharacters: number): Page<Row> {
  const rows: Row[] = [];
  let characters = 0;
  for (const row of all) {
    if (!isIntact(row)) throw new Damage(`commit ${row.position} does not match its checksum`);
    rows.push(row);
    characters += row.records.length;
    if (rows.length >= maxRows || characters >= maxCharacters) return { rows, isEnd: false };
  }
  return { rows, isEnd: true };
}

/** Damage can also change the type of a column. */
function isIntact({ id, streams, records, checksum }: Record<keyof CommitRow, unknown>): boolean {
  const isText = typeof id === 'string' && typeof streams === 'string' && typeof records === 'string';
  return isText && checksum === checksumOf(id, streams, records);
}

function positionOf(row: number, commitId: string): Position {
  return `${row}:${commitId}`;
}

function decode(records: string): CommandRecord[] {
  return (JSON.parse(records) as object[]).map(upcast);
}

function followed({ position, id, streams, records }: CommitRow): FollowedCommit {
  return {
    id,
    position: positionOf(position, id),
    streams: (JSON.parse(streams) as [StreamId, Revision][]).map(([stream, revision]) => {
      return { stream, revision, previous: revision - 1 };
    }),
    records: decode(records),
  };
}
