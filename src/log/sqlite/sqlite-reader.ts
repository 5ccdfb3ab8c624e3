import type { StatementSyncInstance } from '@photostructure/sqlite';
import { setImmediate } from 'node:timers/promises';
import { pause } from '../../pause';
import { openDatabase, type Database } from '../../sqlite';
import type { FollowedCommit, FollowedPage, LogReader, Position, Revision, StreamPage } from '../event-log';
import { keptIn, upcast, type CommandRecord } from '../record';
import type { StreamId } from '../streams';
import { countCommits } from './schema';

const READ_PAGE_COMMITS = 500;
const FOLLOW_PAGE_COMMITS = 8000;
/** About the events between two snapshots, so that a reader who stops early has decoded little in vain. */
const READ_PAGE_CHARACTERS = 64_000;
const FOLLOW_PAGE_CHARACTERS = 8_000_000;
const POLL_MS = 25;

interface CommitRow {
  position: number;
  id: string;
  streams: string;
  records: string;
}

/** Reads the embedded log on the calling thread. WAL mode shows a commit only after its flush. */
export class SqliteReader implements LogReader {
  private readonly database: Database;
  private readonly selectOfStream: StatementSyncInstance;
  private readonly selectAfter: StatementSyncInstance;
  private readonly selectAt: StatementSyncInstance;

  constructor(file: string) {
    this.database = openDatabase(file, 'PRAGMA query_only = ON');
    this.selectOfStream = this.database.prepare(
      `SELECT revision, records FROM revisions JOIN commits USING (position)
       WHERE stream = ? AND revision > ? ORDER BY revision`,
    );
    this.selectAfter = this.database.prepare('SELECT * FROM commits WHERE position > ? ORDER BY position');
    this.selectAt = this.database.prepare('SELECT id FROM commits WHERE position = ?');
  }

  // eslint-disable-next-line @typescript-eslint/require-await -- a failure must reject, not throw
  async read(stream: StreamId, after: Revision, maxCommits = READ_PAGE_COMMITS): Promise<StreamPage> {
    const all = this.selectOfStream.iterate(stream, after) as Iterable<{ revision: number; records: string }>;
    const { rows, isEnd } = page(all, maxCommits, READ_PAGE_CHARACTERS);
    const commits = rows.map(({ revision, records }) => {
      return { revision, records: decode(records).map((record) => keptIn(stream, record)) };
    });
    return { commits, revision: commits.at(-1)?.revision ?? after, isEnd };
  }

  async *follow(
    after: Position | null,
    signal: AbortSignal,
    pageSize = FOLLOW_PAGE_COMMITS,
  ): AsyncGenerator<FollowedPage> {
    let position = after === null ? 0 : Number.parseInt(after);
    let isLive = false;
    while (!signal.aborted) {
      const { rows, isEnd } = page(
        this.selectAfter.iterate(position) as Iterable<CommitRow>,
        pageSize,
        FOLLOW_PAGE_CHARACTERS,
      );
      position = rows.at(-1)?.position ?? position;
      const becomesLive: boolean = isEnd && !isLive;
      isLive ||= isEnd;
      if (rows.length > 0 || becomesLive) yield { commits: rows.map(followed), isLive };
      await (isEnd ? pause(POLL_MS, signal) : setImmediate());
    }
  }

  contains(position: Position): Promise<boolean> {
    const row = Number.parseInt(position) || 0;
    const found = this.selectAt.get(row) as { id: string } | undefined;
    return Promise.resolve(found !== undefined && position === positionOf(row, found.id));
  }

  countCommits(): number {
    return countCommits(this.database);
  }

  close(): Promise<void> {
    if (this.database.isOpen) this.database.close();
    return Promise.resolve();
  }
}

function page<Row extends { records: string }>(
  all: Iterable<Row>,
  maxRows: number,
  maxCharacters: number,
): { rows: Row[]; isEnd: boolean } {
  const rows: Row[] = [];
  let characters = 0;
  for (const row of all) {
    rows.push(row);
    characters += row.records.length;
    if (rows.length >= maxRows || characters >= maxCharacters) return { rows, isEnd: false };
  }
  return { rows, isEnd: true };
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
