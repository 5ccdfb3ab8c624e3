import { setTimeout } from 'node:timers/promises';
import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { openLogReader, type LogLocation } from '../../log/open-log';
import { messageOf } from '../../problem';
import { SnapshotProjection } from './snapshot-projection';

export interface ProjectorSetup {
  readonly file: string;
  readonly log: LogLocation;
}

/** Nothing waits for this projection, and a row costs far less in a large batch. */
const BATCH_COMMITS = 2000;
const GATHER_MS = 500;
const RETRY_MS = 2000;
const REPORT_EVERY_MS = 60_000;

const port = parentPort as MessagePort;
const setup = workerData as ProjectorSetup;
const stopping = new AbortController();
const { signal } = stopping;
port.once('message', () => stopping.abort());

function pause(ms: number): Promise<unknown> {
  return setTimeout(ms, undefined, { signal }).catch(() => undefined);
}

async function follow(): Promise<void> {
  const log = await openLogReader(setup.log);
  let projection: SnapshotProjection | undefined;
  try {
    projection = new SnapshotProjection(setup.file, log);
    for await (const { commits, isLive } of log.follow(projection.checkpoint, signal)) {
      await projection.project(commits);
      if (isLive && commits.length < BATCH_COMMITS) await pause(GATHER_MS);
    }
  } finally {
    projection?.close();
    await log.close();
  }
}

async function run(): Promise<void> {
  let reportedAt = -Infinity;
  while (!signal.aborted) {
    await follow().catch(async (error: unknown) => {
      if (performance.now() - reportedAt > REPORT_EVERY_MS) {
        reportedAt = performance.now();
        port.postMessage(messageOf(error));
      }
      await pause(RETRY_MS);
    });
  }
  // Ends this thread alone. gRPC never gives up a handshake with a silent server, which would keep it alive.
  process.exit();
}

void run();
