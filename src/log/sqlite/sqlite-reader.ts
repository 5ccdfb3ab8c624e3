import { setImmediate } from 'node:timers/promises';
import { pause } from '../../pause';
import { messageOf } from '../../problem';
import { isDamage, openDatabase, type Database, type Statement } from '../../sqlite';
import { LogDamaged } from '../event-log';
import type { FollowedCommit, FollowedPage, LogReader, Position, Revision, StreamPage } from '../event-log';
import { keptIn, upcast, type CommandRecord } from '../record';
import type { StreamId } from '../streams';
import { CommitRows, linksOf, type CommitRow, type Page, type StreamRead } from './commit-rows';
import { countCommits } from './schema';

const READ_PAGE_COMMITS = 500;
const FOLLOW_PAGE_COMMITS = 250;
/** About the events between two snapshots, so that a reader who stops early has decoded little in vain. */
const READ_PAGE_CHARACTERS = 64_000;
/** A follower's page ends early if its commits are larger than this on average. */
const CHARACTERS_PER_COMMIT = 1000;
const POLL_MS = 25;

/** Reads the embedded log on the calling thread. WAL mode shows a commit only after its flush. */
export class SqliteReader implements LogReader {
  private readonly database: Database;
  private readonly rows: CommitRows;
  private readonly selectAt: Statement;

  constructor(file: string) {
    this.database = openDatabase(file, 'PRAGMA query_only = ON');
    this.rows = new CommitRows(this.database);
    this.selectAt = this.database.prepare('SELECT id FROM commits WHERE position = ?');
  }

  async read(stream: StreamId, after: Revision, maxCommits = READ_PAGE_COMMITS): Promise<StreamPage> {
    const limit = { rows: maxCommits, characters: READ_PAGE_CHARACTERS };
    const { rows, isEnd } = await this.pageOfStream([stream, after, limit]);
    const commits = rows.map(([, , , records], at) => {
      return { revision: after + at + 1, records: decode(records).map((record) => keptIn(stream, record)) };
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
      position = rows.at(-1)?.[0] ?? position;
      const becomesLive: boolean = isEnd && !isLive;
      isLive ||= isEnd;
      if (rows.length > 0 || becomesLive) yield { commits: rows.map(followed), isLive, hasMore: !isEnd };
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
      this.pageAfter(Math.max(0, this.countCommits() - 1), 1).rows.forEach(followed);
    } catch (error) {
      if (!isDamage(error)) throw error;
    }
  }

  countCommits(): number {
    return countCommits(this.database);
  }

  close(): Promise<void> {
    if (this.database.isOpen) this.database.close();
    return Promise.resolve();
  }

  protected pageOfStream(read: StreamRead): Page | Promise<Page> {
    return namingDamage(() => this.rows.ofStream(read));
  }

  private pageAfter(position: number, size: number): Page {
    return this.rows.ofLog(position, { rows: size, characters: size * CHARACTERS_PER_COMMIT });
  }
}

function namingDamage<Result>(read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    throw isDamage(error) ? new LogDamaged(messageOf(error)) : error;
  }
}

function positionOf(row: number, commitId: string): Position {
  return `${row}:${commitId}`;
}

function decode(records: string): CommandRecord[] {
  return (JSON.parse(records) as object[]).map(upcast);
}

function followed(row: CommitRow): FollowedCommit {
  const [position, id, , records] = row;
  return {
    id,
    position: positionOf(position, id),
    streams: linksOf(row).map(([stream, revision]) => ({ stream, revision, previous: revision - 1 })),
    records: decode(records),
  };
}
