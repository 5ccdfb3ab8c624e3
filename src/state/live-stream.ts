import { setImmediate } from 'node:timers/promises';
import { present } from '../domain/invariant';
import { commitsAfter, type LogReader, type Revision, type StreamCommit } from '../log/event-log';
import { tokensIn, type CommandRecord } from '../log/record';
import type { StreamId } from '../log/streams';
import { BYTES_PER_TOKEN, Fold } from '../projections/fold';
import type { SnapshotStore } from '../projections/snapshots/snapshot-store';

/** With fewer in memory, a young stream's keys are all at hand and the index is never asked. */
const TOKENS_KEPT = 256;

export interface FoundRecord {
  readonly record: CommandRecord;
  /** The revision just before its commit. */
  readonly after: Revision;
}

/** A stream's present state, and the way to its keys. */
export class LiveStream<Stream extends StreamId = StreamId> extends Fold<Stream> {
  /** When the last read that reached the end of the stream began; -Infinity while it is known to be behind. */
  checkedAt = -Infinity;
  /** Every token after `base`; the index has the rest. */
  private readonly recent = new Map<string, Revision>();
  private base: Revision;

  constructor(
    stream: Stream,
    private readonly log: LogReader,
    private readonly index: SnapshotStore,
  ) {
    super(stream, index.latest(stream));
    this.base = this.revision;
  }

  get bytes(): number {
    return this.state.bytes + this.recent.size * BYTES_PER_TOKEN;
  }

  async catchUp(now: number): Promise<void> {
    for (;;) {
      const page = await this.log.read(this.stream, this.revision);
      for (const commit of page.commits) this.advance(commit);
      this.revision = Math.max(this.revision, page.revision);
      if (page.isEnd) break;
      await setImmediate();
    }
    this.checkedAt = Math.max(this.checkedAt, now);
  }

  override advance(commit: StreamCommit): void {
    if (commit.revision > this.revision) this.remember(commit, this.revision);
    super.advance(commit);
  }

  /** Exact up to the revision at which it is called, however far the index lags. */
  async find(token: string): Promise<FoundRecord | undefined> {
    let after = this.recent.get(token);
    if (after === undefined && (this.base > 0 || this.recent.size > TOKENS_KEPT)) {
      const { mark, after: indexed } = this.index.lookUp(this.stream, token);
      if (indexed === null && mark < this.base) return this.rewindTo(mark).then(() => this.find(token));
      after = indexed ?? undefined;
      if (mark > this.base) this.forgetUpTo(mark);
    }
    if (after === undefined) return undefined;
    const { commits } = await this.log.read(this.stream, after, 1);
    const record = commits[0]?.records.find((found) => tokensIn(this.stream, found).includes(token));
    return { record: present(record, 'an indexed command'), after };
  }

  private remember({ records }: StreamCommit, after: Revision): void {
    for (const record of records) {
      for (const token of tokensIn(this.stream, record)) this.recent.set(token, after);
    }
  }

  /** The index may be ahead of this state; tokens that arrive later are remembered regardless. */
  private forgetUpTo(mark: Revision): void {
    for (const [token, after] of this.recent) if (after < mark) this.recent.delete(token);
    this.base = mark;
  }

  /** The index is being rebuilt, so the tokens that it has yet to reach are read back from the log. */
  private async rewindTo(mark: Revision): Promise<void> {
    let after = mark;
    for await (const commit of commitsAfter(this.log, this.stream, mark)) {
      this.remember(commit, after);
      after = commit.revision;
    }
    this.base = Math.min(this.base, mark);
  }
}
