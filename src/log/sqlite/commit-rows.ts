import { Damage, prepareLists, type Database, type Statement } from '../../sqlite';
import type { Revision } from '../event-log';
import type { StreamId } from '../streams';
import { checksumOf } from './schema';

/** The driver's iterator is slow, and one commit can be large. */
const ROWS_PER_CALL = 16;

/** `rank` is its position in the log, or its revision in a stream. */
export type CommitRow = [
  rank: number,
  id: string,
  streams: string,
  records: string,
  checksum: number,
  position: number,
];

export interface Page {
  readonly rows: CommitRow[];
  /** If not, there is sure to be more. */
  readonly isEnd: boolean;
}

export interface PageLimit {
  readonly rows: number;
  readonly characters: number;
}

/** Whether the commit of the nearest entry, on one side of a key, agrees with it. Null if there is none. */
const isNeighbourSound = (side: string, order: string): string =>
  `(SELECT instr(coalesce(streams, ''), json_array(stream, revision)) FROM revisions LEFT JOIN commits USING (position)
    WHERE (stream, revision) ${side} (?1, ?2) ORDER BY stream ${order}, revision ${order} LIMIT 1)`;

/** Reads stored commits in order, and throws `Damage` rather than give a wrong one or leave one out. */
export class CommitRows {
  private readonly selectOfLog: Statement;
  private readonly selectOfStream: Statement;
  private readonly selectEnd: Statement;

  constructor(database: Database) {
    this.selectOfLog = prepareLists(
      database,
      `SELECT *, position FROM commits WHERE position > ? ORDER BY position LIMIT ${ROWS_PER_CALL}`,
    );
    this.selectOfStream = prepareLists(
      database,
      `SELECT revision, id, streams, records, checksum, position FROM revisions JOIN commits USING (position)
       WHERE stream = ? AND revision > ? ORDER BY revision LIMIT ${ROWS_PER_CALL}`,
    );
    this.selectEnd = prepareLists(
      database,
      `SELECT ${isNeighbourSound('<=', 'DESC')} AND ${isNeighbourSound('>', 'ASC')}`,
    );
  }

  ofLog(after: number, limit: PageLimit): Page {
    const name = (position: number): string => `commit ${position}`;
    return page((last) => this.selectOfLog.all(last) as CommitRow[], after, limit, name);
  }

  ofStream(stream: StreamId, after: Revision, limit: PageLimit): Page {
    const name = (revision: Revision): string => `revision ${revision} of ${stream}`;
    const found = page((last) => this.selectOfStream.all(stream, last) as CommitRow[], after, limit, name);
    const entry = `[${JSON.stringify(stream)},`;
    for (const [revision, , streams] of found.rows) {
      if (!streams.includes(`${entry}${revision}]`)) throw new Damage(`${name(revision)} is missing`);
    }
    // A search that a damaged entry leads astray ends beside that entry, and would pass for the stream's end.
    const last = after + found.rows.length;
    if (found.isEnd && (this.selectEnd.get(stream, last) as [number | null])[0] === 0)
      throw new Damage(`its index is wrong near ${name(last)}`);
    return found;
  }
}

function page(
  selectAfter: (rank: number) => CommitRow[],
  after: number,
  limit: PageLimit,
  name: (rank: number) => string,
): Page {
  const rows: CommitRow[] = [];
  let characters = 0;
  for (;;) {
    const next = selectAfter(after + rows.length);
    for (const row of next) {
      if (rows.length >= limit.rows || characters >= limit.characters) return { rows, isEnd: false };
      const due = after + rows.push(row);
      if (row[0] !== due) throw new Damage(`${name(due)} is missing`);
      if (!isIntact(row)) throw new Damage(`commit ${row[5]} does not match its checksum`);
      characters += row[3].length;
    }
    if (next.length < ROWS_PER_CALL) return { rows, isEnd: true };
  }
}

/** Damage can also change the type of a column. */
function isIntact([, id, streams, records, checksum]: readonly unknown[]): boolean {
  const isText = typeof id === 'string' && typeof streams === 'string' && typeof records === 'string';
  return isText && checksum === checksumOf(id, streams, records);
}
