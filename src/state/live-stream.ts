import { setImmediate } from 'node:timers/promises';
import { present } from '../domain/invariant';
import type { LogReader, Revision, StreamCommit } from '../log/event-log';
import { tokensIn, type CommandRecord } from '../log/record';
import type { StreamId } from '../log/streams';
import { Fold } from '../projections/fold';
import type { SnapshotStore } from '../projections/snapshots/snapshot-store';
import { StreamTokens } from './stream-tokens';

export interface FoundRecord {
  readonly record: CommandRecord;
  /** The revision just before its commit. */
  readonly after: Revision;
}

/** A stream's present state, and the way to its keys. */
export class LiveStream<Stream extends StreamId = StreamId> extends Fold<Stream> {
  /** When the last read that reached the end of the stream began; -Infinity while it is known to be behind. */
  checkedAt = -Infinity;
  readonly tokens: StreamTokens;

  constructor(
    stream: Stream,
    private readonly log: LogReader,
    index: SnapshotStore,
  ) {
    super(stream, index.latest(stream));
    this.tokens = new StreamTokens(stream, this.revision, log, index);
  }

  get bytes(): number {
    return this.state.bytes + this.tokens.bytes;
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
    if (commit.revision > this.revision) this.tokens.remember(commit, this.revision);
    super.advance(commit);
  }

  /** Exact up to the revision at which it is called, however far the index lags. */
  async find(token: string): Promise<FoundRecord | undefined> {
    const after = await this.tokens.find(token);
    if (after === undefined) return undefined;
    const { commits } = await this.log.read(this.stream, after, 1);
    const record = commits[0]?.records.find((found) => tokensIn(this.stream, found).includes(token));
    return { record: present(record, 'an indexed command'), after };
  }
}
