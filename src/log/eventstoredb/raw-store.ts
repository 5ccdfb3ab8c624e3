import type { Revision } from '../event-log';

export interface RawEvent {
  readonly id: string;
  readonly type: string;
  /** JSON, or bytes. */
  readonly data: unknown;
  readonly metadata: object;
}

export interface RecordedEvent extends RawEvent {
  readonly stream: string;
  /** One more than the server's event number, so that 0 can be an empty stream. */
  readonly revision: Revision;
  /** Its commit and prepare positions in `$all`, as "commit/prepare". */
  readonly place: string;
}

export type AppendResult =
  { readonly written: true } | { readonly written: false; readonly actual: Revision };

/** What EventStoreDB itself offers: single streams. Names are without the namespace. */
export interface RawStore {
  /** One attempt. Sending the same ids at the same revision again succeeds without writing twice. */
  append(
    stream: string,
    expected: Revision,
    events: readonly RawEvent[],
    withinMs?: number,
  ): Promise<AppendResult>;
  read(stream: string, after: Revision, maxCount: number): Promise<RecordedEvent[]>;
  readLast(stream: string): Promise<RecordedEvent | undefined>;
}
