import { statSync } from 'node:fs';
import { parentPort, receiveMessageOnPort, workerData, type MessagePort } from 'node:worker_threads';
import { messageOf } from '../../problem';
import { inTransaction, isDamage, openDatabase } from '../../sqlite';
import { LogDamaged } from '../event-log';
import { checksumOf, DURABLE } from './schema';

// The one writing connection. It has a thread to itself so that deciding goes on during a flush.

export type Expectation = [stream: string, revision: number, getsEvents: boolean];
export type Write = [id: string, expected: Expectation[], records: string];
export type WriterRequest = Write[] | 'close';
type Outcome = 'stored' | 'conflict' | { behind: string };
export type WriterReply = { outcomes: Outcome[] } | { failed: number; message: string; isFinal?: boolean };

const port = parentPort as MessagePort;
const file = workerData as string;
// A checkpoint holds up every command. Rarer ones would cost a little less in all, but each would show.
const database = openDatabase(
  file,
  `${DURABLE} PRAGMA wal_autocheckpoint = 2500; PRAGMA cache_size = -16000;`,
);
const selectRevision = database.prepare('SELECT max(revision) AS revision FROM revisions WHERE stream = ?');
const insertCommit = database.prepare(
  'INSERT INTO commits (id, streams, records, checksum) VALUES (?, ?, ?, ?)',
);
const insertRevision = database.prepare('INSERT INTO revisions VALUES (?, ?, ?)');

const inodesNow = (): string =>
  [file, `${file}-wal`].map((each) => statSync(each, { throwIfNoEntry: false })?.ino).join();
const inodes = inodesNow();
/** Why nothing more may be written. */
let refusal: string | undefined;

function store([id, expected, records]: Write): Outcome {
  for (const [stream, revision] of expected) {
    const actual = (selectRevision.get(stream) as { revision: number | null }).revision ?? 0;
    if (actual !== revision) return actual > revision ? 'conflict' : { behind: stream };
  }
  const streams = expected
    .filter(([, , getsEvents]) => getsEvents)
    .map(([stream, was]) => [stream, was + 1] as const);
  const listed = JSON.stringify(streams);
  const position = insertCommit.run(id, listed, records, checksumOf(id, listed, records)).lastInsertRowid;
  for (const [stream, revision] of streams) insertRevision.run(stream, revision, position);
  return 'stored';
}

function flush(writes: Write[]): WriterReply {
  try {
    if (refusal === undefined) {
      const outcomes = inTransaction(database, () => writes.map(store));
      // A write to a deleted file succeeds, and is gone at the next start.
      if (inodesNow() === inodes) return { outcomes };
      refusal = `${file} or its -wal file was moved, deleted or replaced while in use.`;
    }
  } catch (error) {
    if (!isDamage(error)) return { failed: writes.length, message: messageOf(error) };
    refusal = new LogDamaged(messageOf(error)).message;
  }
  return { failed: writes.length, message: refusal, isFinal: true };
}

port.on('message', (first: WriterRequest) => {
  // Group commit: whatever arrived during the last transaction goes into this one.
  const requests = [first];
  for (let next = receiveMessageOnPort(port); next; next = receiveMessageOnPort(port)) {
    requests.push(next.message as WriterRequest);
  }
  const writes = requests.filter((request) => request !== 'close').flat();
  if (writes.length > 0) port.postMessage(flush(writes));
  if (requests.includes('close')) {
    // So that after a clean stop the one file is the whole log, as whoever copies it will assume.
    database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
    database.close();
    port.close();
  }
});
