import DataLoader from 'dataloader';
import { Worker } from 'node:worker_threads';
import {
  Conflict,
  EventsLost,
  LogUnavailable,
  type Commit,
  type EventLog,
  type Revision,
} from '../event-log';
import { streamOf } from '../streams';
import type { Page, StreamRead } from './commit-rows';
import { prepareLogFile } from './schema';
import { SqliteReader } from './sqlite-reader';
import type { Expectation, FlushReply, Write, WriterReply, WriterRequest } from './writer.worker';

/** Handing writes over before the event loop runs dry lets the writer flush while more are decided. */
const HAND_OVER_AT = 24;

/** It holds little at a time, so more would only take memory. */
const WRITER_YOUNG_HEAP_MB = 12;

/** Fewer reads than this are not worth a wait for the writer. */
const CROWD_OF_READS = 4;
/** Longer than a usual checkpoint. Reads must go on while a flush hangs. */
const READ_PATIENCE_MS = 100;

/** After a failed write. It has to lapse by itself, since a load balancer sends no write that could clear it. */
const UNREADY_MS = 5000;

interface Waiting {
  readonly revisions: Revision[];
  readonly resolve: (revisions: Revision[]) => void;
  readonly reject: (error: Error) => void;
}

/** The embedded log: one SQLite file, written in groups by a worker thread. */
export class SqliteLog extends SqliteReader implements EventLog {
  readonly isShared = false;
  private readonly writer: Worker;
  private readonly writerExited: Promise<void>;
  private readonly waiting: Waiting[] = [];
  private readonly waitingForPages: ((pages: Page[]) => void)[] = [];
  /** Gathers the reads of one tick. */
  private readonly reads = new DataLoader((reads: readonly StreamRead[]) => this.pagesFromWriter(reads), {
    cache: false,
    maxBatchSize: HAND_OVER_AT,
  });
  private unsent: Write[] = [];
  private closedBecause: string | undefined;
  private isWriterLate = false;
  private failedAt = -Infinity;

  constructor(file: string, namespace: string, onFlush?: (commits: number) => void) {
    prepareLogFile(file, namespace);
    super(file);
    const resourceLimits = { maxYoungGenerationSizeMb: WRITER_YOUNG_HEAP_MB };
    this.writer = new Worker(require.resolve('./writer.worker'), { workerData: file, resourceLimits });
    this.writer.on('message', (reply: WriterReply) => {
      this.isWriterLate = false;
      if ('outcomes' in reply) onFlush?.(reply.outcomes.length);
      if ('pages' in reply) this.waitingForPages.shift()?.(reply.pages);
      else this.settle(reply);
    });
    this.writer.on('error', (error) => {
      this.closedBecause = `Its writer stopped: ${error.message}`;
      this.settle({ failed: this.waiting.length, message: this.closedBecause });
    });
    this.writerExited = new Promise((resolve) => this.writer.once('exit', () => resolve()));
  }

  get isAvailable(): boolean {
    return this.closedBecause === undefined && performance.now() - this.failedAt > UNREADY_MS;
  }

  append({ id, expected, records }: Commit): Promise<Revision[]> {
    if (this.closedBecause !== undefined) return Promise.reject(new LogUnavailable(this.closedBecause));
    const expectations = expected.map(({ stream, revision }, at): Expectation => {
      const getsEvents =
        at === 0 || records.some(({ events }) => events.some((event) => streamOf(event) === stream));
      return [stream, revision, getsEvents];
    });
    const revisions = expectations.map(([, revision, getsEvents]) => revision + Number(getsEvents));
    const count = this.unsent.push([id, expectations, JSON.stringify(records)]);
    if (count >= HAND_OVER_AT) this.handOver();
    // Fewer wait for a busy writer's reply.
    else if (this.waiting.length === 0) setImmediate(() => this.handOver());
    return new Promise((resolve, reject) => this.waiting.push({ revisions, resolve, reject }));
  }

  /** Finishes the appends already made. The writer is asked to stop, never terminated: that aborts the process. */
  override async close(): Promise<void> {
    this.closedBecause ??= 'The log is closed.';
    this.handOver();
    this.writer.postMessage('close' satisfies WriterRequest);
    await this.writerExited;
    await super.close();
  }

  protected override async pageOfStream(read: StreamRead): Promise<Page> {
    return (await this.reads.load(read)) ?? super.pageOfStream(read);
  }

  /** Many at once mean a busy thread here. The writer also reads for less, since no commit empties its page cache. */
  private async pagesFromWriter(reads: readonly StreamRead[]): Promise<(Page | undefined)[]> {
    const isWorthAsking =
      reads.length >= CROWD_OF_READS && !this.isWriterLate && this.closedBecause === undefined;
    const pages = isWorthAsking ? await this.askWriter(reads) : [];
    return reads.map((_, at) => pages[at]);
  }

  private askWriter(reads: readonly StreamRead[]): Promise<Page[]> {
    this.writer.postMessage({ reads } satisfies WriterRequest);
    return new Promise((resolve) => {
      const timer = setTimeout(() => {
        this.isWriterLate = true;
        resolve([]);
      }, READ_PATIENCE_MS);
      this.waitingForPages.push((pages) => {
        clearTimeout(timer);
        resolve(pages);
      });
    });
  }

  private handOver(): void {
    if (this.unsent.length === 0) return;
    this.writer.postMessage(this.unsent satisfies WriterRequest);
    this.unsent = [];
  }

  private settle(reply: FlushReply): void {
    this.handOver();
    if ('failed' in reply) {
      this.failedAt = performance.now();
      const error = new LogUnavailable(`The log could not be written: ${reply.message}`);
      if (reply.isFinal) this.closedBecause ??= error.message;
      for (const { reject } of this.waiting.splice(0, reply.failed)) reject(error);
      return;
    }
    const settled = this.waiting.splice(0, reply.outcomes.length);
    reply.outcomes.forEach((outcome, at) => {
      const { revisions, resolve, reject } = settled[at] as Waiting;
      if (outcome === 'stored') resolve(revisions);
      else reject(outcome === 'conflict' ? new Conflict() : new EventsLost(outcome.behind));
    });
  }
}
