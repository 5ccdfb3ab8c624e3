import type { Aggregate } from '../domain/aggregate';
import { PublishedCatalog, type CatalogSnapshot } from '../domain/catalog/published-catalog';
import { Inventory, type InventorySnapshot } from '../domain/inventory/inventory';
import type { Journal } from '../domain/journal';
import { Player, type Standing } from '../domain/movement/player';
import type { Revision, StreamCommit } from '../log/event-log';
import type { CommandRecord } from '../log/record';
import { CATALOG_STREAM, isInventoryStream, streamOf, subjectOf } from '../log/streams';
import type { InventoryStream, PlayerStream, StreamId } from '../log/streams';

export type StateOf<Stream extends StreamId> = Stream extends InventoryStream
  ? Inventory
  : Stream extends PlayerStream
    ? Player
    : PublishedCatalog;

/** About what it costs a fold to keep one token in memory. */
export const BYTES_PER_TOKEN = 150;

export interface Snapshot {
  readonly revision: Revision;
  readonly time: string;
  /** Of an inventory; otherwise 0. */
  readonly version: number;
  readonly catalogVersion: number;
  /** JSON. */
  readonly state: string;
}

/** One stream, folded up to a revision. Live state, snapshots and replays are all made by this. */
export class Fold<Stream extends StreamId = StreamId> {
  readonly state: StateOf<Stream>;
  revision: Revision;
  /** Of the last record. */
  time: string;
  /** The newest that any record was decided under. */
  catalogVersion: number;

  constructor(
    readonly stream: Stream,
    snapshot?: Snapshot,
  ) {
    this.state = restore(stream, snapshot && JSON.parse(snapshot.state)) as StateOf<Stream>;
    this.revision = snapshot?.revision ?? 0;
    this.time = snapshot?.time ?? '';
    this.catalogVersion = snapshot?.catalogVersion ?? 0;
  }

  /** Skips a commit that it already has: a reader and a writer may both bring the same one. */
  advance({ revision, records }: StreamCommit): void {
    if (revision <= this.revision) return;
    for (const record of records) {
      this.apply(record);
      this.note(record);
    }
    this.revision = revision;
  }

  /** Changes the state alone, not the revision. */
  apply(
    { events, catalogVersion }: Pick<CommandRecord, 'events' | 'catalogVersion'>,
    journal?: Journal,
  ): void {
    const state: Aggregate = this.state;
    state.adoptCatalog?.(catalogVersion);
    for (const event of events) if (streamOf(event) === this.stream) state.evolve(event, journal);
  }

  note({ time, catalogVersion }: CommandRecord): void {
    this.time = time;
    this.catalogVersion = Math.max(this.catalogVersion, catalogVersion);
  }

  toSnapshot(): Snapshot {
    const { revision, time, catalogVersion, state } = this;
    const version = state instanceof Inventory ? state.version : 0;
    return { revision, time, version, catalogVersion, state: JSON.stringify(state.toSnapshot()) };
  }
}

function restore(stream: StreamId, saved: unknown): Aggregate {
  if (stream === CATALOG_STREAM) return new PublishedCatalog(saved as CatalogSnapshot | undefined);
  if (isInventoryStream(stream))
    return new Inventory(subjectOf(stream), saved as InventorySnapshot | undefined);
  return new Player(subjectOf(stream), saved as Standing | undefined);
}
