import type { EventLog } from '../log/event-log';
import { CATALOG_STREAM, type StreamId } from '../log/streams';
import type { SnapshotStore } from '../projections/snapshots/snapshot-store';
import { LiveStream, type FoundRecord } from './live-stream';
import { Scene } from './scene';
import { StreamCache, type Lease } from './stream-cache';

/** On a shared log, how old the catalog, a position or a weight may be when an acceptance rests on it. */
export const MAX_STALENESS_MS = 500;

export interface StatesOptions {
  readonly cacheBytes: number;
  /** A clock that only goes forward, in milliseconds. */
  readonly uptime: () => number;
}

/** Present state: from a cache bounded by size, else from a snapshot and the tail of the log. */
export class States {
  private readonly cache: StreamCache;
  private heldCatalog: LiveStream<typeof CATALOG_STREAM> | undefined;
  private catalogCheck: Promise<void> | undefined;

  constructor(
    private readonly log: EventLog,
    snapshots: SnapshotStore,
    private readonly options: StatesOptions,
  ) {
    this.cache = new StreamCache(options.cacheBytes, (stream) => new LiveStream(stream, log, snapshots));
  }

  get usage(): StreamCache['usage'] {
    return this.cache.usage;
  }

  /** Checked out on first use, and never checked in. */
  private get catalog(): LiveStream<typeof CATALOG_STREAM> {
    return (this.heldCatalog ??= this.cache.checkOut(CATALOG_STREAM).live as LiveStream<
      typeof CATALOG_STREAM
    >);
  }

  /** Looks at state that shows every command acknowledged so far, by any instance. */
  read<Result>(
    streams: readonly StreamId[],
    look: (scene: Scene) => Result | Promise<Result>,
  ): Promise<Result> {
    return this.hold(streams, async (scene) => {
      await (this.log.isShared ? this.refresh(scene) : this.load(scene));
      return look(scene);
    });
  }

  find(stream: StreamId, token: string): Promise<FoundRecord | undefined> {
    return this.read([stream], (scene) => scene.stream(stream).find(token));
  }

  /** The streams are not yet loaded: call `load` or `refresh`. */
  async hold<Result>(streams: readonly StreamId[], work: (scene: Scene) => Promise<Result>): Promise<Result> {
    const held = new Map<StreamId, LiveStream>();
    const leases: Lease[] = [];
    try {
      for (const stream of streams) {
        if (held.has(stream)) continue;
        const lease = this.cache.checkOut(stream);
        leases.push(lease);
        held.set(stream, lease.live);
      }
      return await work(new Scene(held, this.catalog));
    } finally {
      for (const lease of leases) this.cache.checkIn(lease);
    }
  }

  /** Reads only what is missing. No append will notice if an `unguarded` stream is stale, so its age is bounded. */
  async load(scene: Scene, unguarded: readonly StreamId[] = []): Promise<void> {
    const now = this.options.uptime();
    const oldest = this.log.isShared ? now - MAX_STALENESS_MS : -Infinity;
    const reads: Promise<void>[] = [];
    for (const live of scene.streams.values()) {
      if (live.checkedAt <= (unguarded.includes(live.stream) ? oldest : -Infinity))
        reads.push(live.catchUp(now));
    }
    if (this.catalog.checkedAt <= oldest) {
      reads.push(
        (this.catalogCheck ??= this.catalog.catchUp(now).finally(() => (this.catalogCheck = undefined))),
      );
    }
    if (reads.length > 0) await Promise.all(reads);
    while (this.isAheadOfCatalog(scene)) await this.catchCatalogUp(now);
  }

  /** Reads the tail of everything in the scene. */
  async refresh(scene: Scene): Promise<void> {
    const now = this.options.uptime();
    await Promise.all(
      [...new Set([...scene.streams.values(), this.catalog])].map((live) => live.catchUp(now)),
    );
    while (this.isAheadOfCatalog(scene)) await this.catchCatalogUp(now);
  }

  /** Whether another instance has written under a catalog version that this one has yet to read. */
  isAheadOfCatalog({ streams, catalog }: Scene): boolean {
    for (const live of streams.values()) if (live.catalogVersion > catalog.version) return true;
    return false;
  }

  /** Call only while no command is in progress. A read in progress keeps its streams, which are then dropped. */
  forgetAll(): void {
    this.cache.clear();
    this.heldCatalog = this.catalogCheck = undefined;
  }

  private async catchCatalogUp(now: number): Promise<void> {
    const before = this.catalog.state.version;
    await this.catalog.catchUp(now);
    if (this.catalog.state.version === before)
      throw new Error('The log lacks a catalog version that its events name');
  }
}
