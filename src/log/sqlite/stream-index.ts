import { sealed, SealedTable } from '../../sealed-rows';
import { Damage, prepareLists, type Database, type Statement } from '../../sqlite';
import type { Revision } from '../event-log';

/** A stream's first revision is a milestone, and so is each multiple of this. It is part of the stored format. */
const STRIDE = 16;

/** A stream's revision, and the position of the commit that made it. */
export type Landmark = readonly [revision: Revision, position: number];

export const INDEX_TABLES = `
  CREATE TABLE heads (
    stream TEXT PRIMARY KEY,
    revision INTEGER NOT NULL,
    position INTEGER NOT NULL,
    checksum INTEGER NOT NULL
  ) STRICT, WITHOUT ROWID;
  CREATE TABLE milestones (
    stream TEXT NOT NULL,
    revision INTEGER NOT NULL,
    position INTEGER NOT NULL,
    PRIMARY KEY (stream, revision)
  ) STRICT, WITHOUT ROWID;`;

/**
 * The ways into a stream: its head, and its milestones. From there, each commit leads to the one before.
 * An entry for every commit would make each write a page of its own, where heads are few enough to share theirs.
 */
export class StreamIndex {
  private readonly heads: SealedTable<[stream: string, ...Landmark]>;
  private readonly selectMilestone: Statement;
  private readonly putHead: Statement;
  private readonly insertMilestone: Statement;

  constructor(database: Database) {
    this.heads = new SealedTable(database, 'heads', ['stream']);
    this.selectMilestone = prepareLists(
      database,
      'SELECT revision, position FROM milestones WHERE stream = ? AND revision = ?',
    );
    this.putHead = database.prepare(
      'INSERT INTO heads VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET revision = ?2, position = ?3, checksum = ?4',
    );
    this.insertMilestone = database.prepare('INSERT INTO milestones VALUES (?, ?, ?)');
  }

  /** Both are 0 for a stream that was never written. */
  headOf(stream: string): Landmark {
    const head = this.heads.get(stream);
    if (head) return [head[1], head[2]];
    // Damage to a page can hide whole rows, and the stream would then be begun again.
    if (this.selectMilestone.get(stream, 1)) throw new Damage(`its index lacks the head of ${stream}`);
    return [0, 0];
  }

  /** The nearest way in that is past a revision, if the stream goes on from there. */
  nextAfter(stream: string, after: Revision, head: Landmark): Landmark {
    const revision = after - (after % STRIDE) + STRIDE;
    if (revision >= head[0]) return head;
    const milestone = this.selectMilestone.get(stream, revision) as Landmark | undefined;
    if (milestone?.[0] === revision) return milestone;
    throw new Damage(`its index lacks revision ${revision} of ${stream}`);
  }

  advance(stream: string, [revision, position]: Landmark): void {
    this.putHead.run(...sealed(stream, revision, position));
    if (revision === 1 || revision % STRIDE === 0) this.insertMilestone.run(stream, revision, position);
  }
}
