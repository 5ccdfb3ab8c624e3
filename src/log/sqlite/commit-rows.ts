import { Damage, inReadTransaction, prepareLists, type Database, type Statement } from '../../sqlite';
import type { Revision } from '../event-log';
import type { StreamId } from '../streams';
import { checksumOf, type Link } from './schema';
import { StreamIndex, type Landmark } from './stream-index';

/** The driver's iterator is slow, and one commit can be large. */
const ROWS_PER_CALL = 16;

export type CommitRow = [position: number, id: string, streams: string, records: string, checksum: number];

export interface Page {
  readonly rows: CommitRow[];
  /** If not, there is sure to be more. */
  readonly isEnd: boolean;
}

export interface PageLimit {
  readonly rows: number;
  readonly characters: number;
}

export type StreamRead = readonly [stream: StreamId, after: Revision, limit: PageLimit];

/** Reads stored commits in order, and throws `Damage` rather than give a wrong one or leave one out. */
export class CommitRows {
  private readonly index: StreamIndex;
  private readonly selectAfter: Statement;
  private readonly selectAt: Statement;

  constructor(private readonly database: Database) {
    this.index = new StreamIndex(database);
    this.selectAfter = prepareLists(
      database,
      `SELECT * FROM commits WHERE position > ? ORDER BY position LIMIT ${ROWS_PER_CALL}`,
    );
    this.selectAt = prepareLists(database, 'SELECT * FROM commits WHERE position = ?');
  }

  ofLog(after: number, limit: PageLimit): Page {
    return inReadTransaction(this.database, () => pageOf(this.rowsOfLog(after), limit));
  }

  /** Their revisions count on from `after`. */
  ofStream([stream, after, limit]: StreamRead): Page {
    return inReadTransaction(this.database, () => pageOf(this.rowsOfStream(stream, after), limit));
  }

  private *rowsOfLog(after: number): Generator<CommitRow, void> {
    for (let position = after; ;) {
      const rows = this.selectAfter.all(position) as CommitRow[];
      for (const row of rows) yield intact(row, (position += 1));
      if (rows.length < ROWS_PER_CALL) return;
    }
  }

  private *rowsOfStream(stream: StreamId, after: Revision): Generator<CommitRow, void> {
    const head = this.index.headOf(stream);
    for (let reached = after; reached < head[0];) {
      const landmark = this.index.nextAfter(stream, reached, head);
      yield* this.walkBack(stream, landmark, reached).reverse();
      [reached] = landmark;
    }
  }

  private walkBack(stream: StreamId, from: Landmark, after: Revision): CommitRow[] {
    const rows: CommitRow[] = [];
    for (let [revision, position] = from; revision > after; revision--) {
      const row = intact(this.selectAt.get(position) as CommitRow | undefined, position);
      const link = linksOf(row).find(([each]) => each === stream);
      if (link?.[1] !== revision)
        throw new Damage(`its index is wrong near revision ${revision} of ${stream}`);
      [, , position] = link;
      rows.push(row);
    }
    return rows;
  }
}

function pageOf(read: Iterable<CommitRow>, limit: PageLimit): Page {
  const rows: CommitRow[] = [];
  let characters = 0;
  for (const row of read) {
    if (rows.length >= limit.rows || characters >= limit.characters) return { rows, isEnd: false };
    rows.push(row);
    characters += row[3].length;
  }
  return { rows, isEnd: true };
}

export function linksOf([, , streams]: CommitRow): Link[] {
  return JSON.parse(streams) as Link[];
}

function intact(row: CommitRow | undefined, position: number): CommitRow {
  if (row?.[0] !== position) throw new Damage(`commit ${position} is missing`);
  // Damage can also change the type of a column.
  const [, id, streams, records, checksum]: readonly unknown[] = row;
  const isText = typeof id === 'string' && typeof streams === 'string' && typeof records === 'string';
  if (isText && checksum === checksumOf(id, streams, records)) return row;
  throw new Damage(`commit ${position} does not match its checksum`);
}
