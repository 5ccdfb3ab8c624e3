import { LRUCache } from 'lru-cache';
import { statSync } from 'node:fs';
import { parentPort, receiveMessageOnPort, workerData, type MessagePort } from 'node:worker_threads';
import { messageOf } from '../../problem';
import { inReadTransaction, inTransaction, isDamage, openDatabase, prepareLists } from '../../sqlite';
import { LogDamaged } from '../event-log';
import type { StreamId } from '../streams';
import { CommitRows, type Page, type StreamRead } from './commit-rows';
import { checksumOf, DURABLE, type Link } from './schema';
import { StreamIndex, type Landmark } from './stream-index';

// The one writing connection. It has a thread to itself so that deciding goes on during a flush.

export type Expectation = [stream: StreamId, revision: number, getsEvents: boolean];
export type Write = [id: string, expected: Expectation[], records: string];
export type WriterRequest = Write[] | { reads: readonly StreamRead[] } | 'close';
type Outcome = 'stored' | 'conflict' | { behind: string };
export type FlushReply = { outcomes: Outcome[] } | { failed: number; message: string; isFinal?: boolean };
/** No pages if a read failed: the asker then makes them itself, and so gets each one's own error. */
export type WriterReply = FlushReply | { pages: Page[] };

const port = parentPort as MessagePort;
const file = workerData as string;
// A checkpoint holds up every command. Rarer ones would cost a little less in all, but each would show.
const database = openDatabase(
  file,
  `${DURABLE} PRAGMA wal_autocheckpoint = 2500; PRAGMA cache_size = -16000;`,
);
const index = new StreamIndex(database);
const rows = new CommitRows(database);
/** As this connection last left them. */
const heads = new LRUCache<StreamId, Landmark>({ max: 20_000 });
/** It changes if another connection writes, which none should. */
const selectVersion = prepareLists(database, 'PRAGMA data_version');
let versionOfHeads: unknown;
const insertCommit = database.prepare(
  'INSERT INTO commits (id, streams, records, checksum) VALUES (?, ?, ?, ?)',
);

const inodesNow = (): string =>
  [file, `${file}-wal`].map((each) => statSync(each, { throwIfNoEntry: false })?.ino).join();
const inodes = inodesNow();
/** Why nothing more may be written. */
let refusal: string | undefined;

function store([id, expected, records]: Write): Outcome {
  const links: Link[] = [];
  for (const [stream, revision, getsEvents] of expected) {
    const [actual, previous] = heads.get(stream) ?? index.headOf(stream);
    if (actual !== revision) return actual > revision ? 'conflict' : { behind: stream };
    if (getsEvents) links.push([stream, revision + 1, previous]);
  }
  const streams = JSON.stringify(links);
  const { lastInsertRowid } = insertCommit.run(id, streams, records, checksumOf(id, streams, records));
  for (const [stream, revision] of links) {
    const head = [revision, Number(lastInsertRowid)] as const;
    index.advance(stream, head);
    heads.set(stream, head);
  }
  return 'stored';
}

function storeAll(writes: Write[]): Outcome[] {
  const [version] = selectVersion.get() as [number];
  if (version !== versionOfHeads) heads.clear();
  versionOfHeads = version;
  return writes.map(store);
}

function flush(writes: Write[]): FlushReply {
  try {
    if (refusal === undefined) {
      const outcomes = inTransaction(database, () => storeAll(writes));
      // A write to a deleted file succeeds, and is gone at the next start.
      if (inodesNow() === inodes) return { outcomes };
      refusal = `${file} or its -wal file was moved, deleted or replaced while in use.`;
    }
  } catch (error) {
    heads.clear();
    if (!isDamage(error)) return { failed: writes.length, message: messageOf(error) };
    refusal = new LogDamaged(messageOf(error)).message;
  }
  return { failed: writes.length, message: refusal, isFinal: true };
}

function pagesOf(reads: readonly StreamRead[]): Page[] {
  try {
    return inReadTransaction(database, () => reads.map((read) => rows.ofStream(read)));
  } catch {
    return [];
  }
}

port.on('message', (first: WriterRequest) => {
  // Group commit: whatever arrived during the last transaction goes into this one.
  const requests = [first];
  for (let next = receiveMessageOnPort(port); next; next = receiveMessageOnPort(port)) {
    requests.push(next.message as WriterRequest);
  }
  const writes: Write[] = [];
  for (const request of requests) {
    if (Array.isArray(request)) writes.push(...request);
    else if (request !== 'close') port.postMessage({ pages: pagesOf(request.reads) } satisfies WriterReply);
  }
  if (writes.length > 0) port.postMessage(flush(writes));
  if (requests.includes('close')) {
    // So that after a clean stop the one file is the whole log, as whoever copies it will assume.
    database.exec('PRAGMA wal_checkpoint(TRUNCATE)');
    database.close();
    port.close();
  }
});
