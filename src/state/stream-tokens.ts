import { commitsAfter, type LogReader, type Revision, type StreamCommit } from '../log/event-log';
import { tokensInAll } from '../log/record';
import type { StreamId } from '../log/streams';
import { BYTES_PER_TOKEN } from '../projections/fold';
import type { SnapshotStore } from '../projections/snapshots/snapshot-store';
import type { TokenFilter } from '../projections/snapshots/token-filter';

/** With more in memory, those that have been indexed are let go. */
const TOKENS_KEPT = 160;

/** Where in one stream each key or other token is: the latest from memory, and the rest from the index. */
export class StreamTokens {
  /** Every token after `base`, with the revision just before its commit. */
  private readonly recent = new Map<string, Revision>();
  /** Of every token up to `base`, and perhaps more. It can be large, so only a stream that stays in use gets it. */
  private filter: TokenFilter | undefined;

  constructor(
    private readonly stream: StreamId,
    private base: Revision,
    private readonly log: LogReader,
    private readonly index: SnapshotStore,
  ) {}

  get bytes(): number {
    return this.recent.size * BYTES_PER_TOKEN + (this.filter?.bytes ?? 0);
  }

  remember({ records }: StreamCommit, after: Revision): void {
    for (const token of tokensInAll(this.stream, records)) this.recent.set(token, after);
  }

  /** False only if it is surely not there. */
  mayHold(token: string): boolean {
    if (this.recent.size > TOKENS_KEPT) this.followIndex();
    return this.recent.has(token) || (this.base > 0 && (this.filter?.mayHold(token) ?? true));
  }

  /** Exact, however far the index lags. */
  async find(token: string): Promise<Revision | undefined> {
    while (this.mayHold(token)) {
      const after = this.recent.get(token);
      if (after !== undefined) return after;
      const { mark, after: indexed } = this.index.lookUp(this.stream, token);
      if (indexed !== null || mark >= this.base) return indexed ?? undefined;
      await this.rewindTo(mark);
    }
    return undefined;
  }

  /** The index may be ahead of this state; tokens that arrive later are remembered regardless. */
  private followIndex(): void {
    const indexed = this.index.filterOf(this.stream, this.base + 1);
    if (!indexed) return;
    for (const [token, after] of this.recent) if (after < indexed.mark) this.recent.delete(token);
    this.base = indexed.mark;
    this.filter = indexed.filter;
  }

  /** The index is being rebuilt, so the tokens that it has yet to reach are read back from the log. */
  private async rewindTo(mark: Revision): Promise<void> {
    // Kept apart until the end, or another look-up could let some go meanwhile.
    const older = new Map<string, Revision>();
    const { base } = this;
    let after = mark;
    for await (const commit of commitsAfter(this.log, this.stream, mark)) {
      for (const token of tokensInAll(this.stream, commit.records)) older.set(token, after);
      after = commit.revision;
    }
    if (this.base !== base) return;
    for (const [token, at] of older) this.recent.set(token, at);
    this.base = mark;
  }
}
