import type { Inventory } from '../domain/inventory/inventory';
import { commitsAfter, type LogReader, type Revision } from '../log/event-log';
import { tokensIn, type CommandRecord } from '../log/record';
import type { InventoryStream, StreamId } from '../log/streams';
import { Fold, type StateOf } from '../projections/fold';
import type { SnapshotStore } from '../projections/snapshots/snapshot-store';

export interface Replayed<State> {
  readonly state: State;
  /** That its last command was decided under. */
  readonly catalogVersion: number;
}

/** Folds one stream up to a point in its past, from the snapshot before that point. */
export class Replays {
  constructor(
    private readonly log: LogReader,
    private readonly snapshots: SnapshotStore,
  ) {}

  /** `after` is where the token's commit was found. */
  async toToken<Stream extends StreamId>(
    stream: Stream,
    token: string,
    after: Revision,
  ): Promise<Replayed<StateOf<Stream>>> {
    const fold = new Fold(stream, this.snapshots.latest(stream, after));
    const replayed = await this.through(fold, (record) => tokensIn(stream, record).includes(token));
    if (!replayed) throw new Error(`Stream ${stream} does not hold ${token}`);
    return replayed;
  }

  toVersion(stream: InventoryStream, version: number): Promise<Replayed<Inventory> | undefined> {
    const fold = new Fold(stream, this.snapshots.beforeVersion(stream, version));
    return this.through(fold, () => fold.state.version === version);
  }

  /** With the commands of that very millisecond. */
  async toTime<Stream extends StreamId>(stream: Stream, time: string): Promise<Replayed<StateOf<Stream>>> {
    const fold = new Fold(stream, this.snapshots.beforeTime(stream, time));
    for await (const record of this.recordsAfter(stream, fold.revision)) {
      if (record.time > time) break;
      fold.apply(record);
      fold.note(record);
    }
    return fold;
  }

  async *recordsSince(stream: StreamId, time: string): AsyncGenerator<CommandRecord> {
    const start = this.snapshots.beforeTime(stream, time)?.revision ?? 0;
    for await (const record of this.recordsAfter(stream, start)) if (record.time >= time) yield record;
  }

  private async through<Stream extends StreamId>(
    fold: Fold<Stream>,
    isLast: (record: CommandRecord) => boolean,
  ): Promise<Replayed<StateOf<Stream>> | undefined> {
    for await (const record of this.recordsAfter(fold.stream, fold.revision)) {
      fold.apply(record);
      if (isLast(record)) return { state: fold.state, catalogVersion: record.catalogVersion };
    }
    return undefined;
  }

  private async *recordsAfter(stream: StreamId, after: Revision): AsyncGenerator<CommandRecord> {
    for await (const { records } of commitsAfter(this.log, stream, after)) yield* records;
  }
}
