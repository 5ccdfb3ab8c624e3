import { sealOf } from '../../sealed-rows';
import { openDatabase, pageFaults } from '../../sqlite';
import { checksumOf } from './schema';

const CHECKS = [
  `SELECT 'commit ' || (position - 1) || ' is missing' AS fault FROM commits AS later
   WHERE position > 1 AND NOT EXISTS (SELECT 1 FROM commits WHERE position = later.position - 1)`,
  `SELECT 'commit ' || position || ' does not match its checksum' AS fault FROM commits
   WHERE checksum <> checksum_of(id, streams, records)`,
  `SELECT 'the head of ' || stream || ' does not match its checksum' AS fault FROM heads
   WHERE checksum <> seal_of(stream, revision, position)`,
  `SELECT 'revision ' || revision || ' of ' || stream || ' points to commit ' || position || ', which is missing' AS fault
   FROM (SELECT stream, revision, position FROM heads UNION ALL SELECT * FROM milestones)
   WHERE position NOT IN (SELECT position FROM commits)`,
];

/** Damage to the embedded log that reading it would pass over, or could not place. */
export function* logFileFaults(file: string): Generator<string> {
  const database = openDatabase(file, 'PRAGMA query_only = ON');
  try {
    database.function('checksum_of', checksumOf);
    database.function('seal_of', { varargs: true }, (...values: unknown[]) => sealOf(values));
    yield* pageFaults(database);
    for (const check of CHECKS) {
      for (const row of database.prepare(`${check} LIMIT 10`).all()) yield (row as { fault: string }).fault;
    }
  } finally {
    database.close();
  }
}
