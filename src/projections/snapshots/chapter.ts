import type { Revision, StreamCommit } from '../../log/event-log';
import { tokensInAll } from '../../log/record';
import { BYTES_PER_TOKEN, Fold, type Snapshot } from '../fold';

const UNCOUNTED_BYTES = 1024;

export type Token = readonly [token: string, after: Revision];

/** A stream's state, with its tokens since the last snapshot. Both are stored together, when the next is due. */
export class Chapter extends Fold {
  private tokens: Token[] = [];
  private measuredStateBytes = 0;

  get hasOutgrownItsMeasure(): boolean {
    return this.state.bytes > this.measuredStateBytes + UNCOUNTED_BYTES;
  }

  override advance(commit: StreamCommit): void {
    for (const token of tokensInAll(this.stream, commit.records)) this.tokens.push([token, this.revision]);
    super.advance(commit);
  }

  /** About what it will take in memory after this many more events. */
  measure(events: number): number {
    this.measuredStateBytes = this.state.bytes;
    return this.measuredStateBytes + (this.tokens.length + events) * BYTES_PER_TOKEN;
  }

  /** Begins the next chapter. */
  close(): { snapshot: Snapshot; tokens: Token[] } {
    const { tokens } = this;
    this.tokens = [];
    return { snapshot: this.toSnapshot(), tokens };
  }
}
