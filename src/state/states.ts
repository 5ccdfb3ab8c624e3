import { LRUCache } from 'lru-cache';
import type { EventLog } from '../log/event-log';
import { CATALOG_STREAM, type StreamId } from '../log/streams';
import type { SnapshotStore } from '../projections/snapshots/snapshot-store';
import { LiveStream, type FoundRecord } from './live-stream';
import { Scene } from './scene';

/** On a shared log, how old the catalog, a position or a weight may be when an acceptance rests on it. */
export const MAX_STALENESS_MS = 500;

export interface StatesOptions {
  readonly cacheBytes: number;
  /** A clock that only goes forward, in milliseconds. */
  readonly uptime: () => number;
}

/** Present state: from a cache bounded by size, else from a snapshot and the tail of the log. */
export class States {
  private readonly idle: LRUCache<StreamId, LiveStream>;
  /** A stream in use cannot be evicted, so there are never two copies of it to drift apart. */
  private readonly inUse = new Map<StreamId, { live: LiveStream; users: number }>();
  private heldCatalog: LiveStream<typeof CATALOG_STREAM> | undefined;
  private lookups = 0;
  private misses = 0;
  private catalogCheck: Promise<void> | undefined;

  constructor(
    private readonly log: EventLog,
    private readonly snapshots: SnapshotStore,
    private readonly options: StatesOptions,
  ) {
    this.idle = new LRUCache({ maxSize: options.cacheBytes, sizeCalculation: (live) => live.bytes });
  }

  get usage(): Record<'bytes' | 'streams' | 'hits' | 'misses', number> {
    const { idle, inUse, lookups, misses } = this;
    return { bytes: idle.calculatedSize, streams: idle.size + inUse.size, hits: lookups - misses, misses };
  }

  /** Checked out on first use, and never checked in. */
  private get catalog(): LiveStream<typeof CATALOG_STREAM> {
    return (this.heldCatalog ??= this.checkOut(CATALOG_STREAM) as LiveStream<typeof CATALOG_STREAM>);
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
    try {
      for (const stream of streams) if (!held.has(stream)) held.set(stream, this.checkOut(stream));
      return await work(new Scene(held, this.catalog));
    } finally {
      for (const live of held.values()) this.checkIn(live);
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
    this.idle.clear();
    this.inUse.clear();
    this.heldCatalog = undefined;
  }

  private async catchCatalogUp(now: number): Promise<void> {
    const before = this.catalog.state.version;
    await this.catalog.catchUp(now);
    if (this.catalog.state.version === before)
      throw new Error('The log lacks a catalog version that its events name');
  }

  private checkOut(stream: StreamId): LiveStream {
    let entry = this.inUse.get(stream);
    if (!entry) {
      entry = { live: this.idle.peek(stream) ?? new LiveStream(stream, this.log, this.snapshots), users: 0 };
      if (!this.idle.delete(stream)) this.misses += 1;
      this.inUse.set(stream, entry);
    }
    this.lookups += 1;
    entry.users += 1;
    return entry.live;
  }

  private checkIn(live: LiveStream): void {
    const { stream } = live;
    const entry = this.inUse.get(stream);
    if (entry?.live !== live || (entry.users -= 1) > 0) return;
    this.inUse.delete(stream);
    this.idle.set(stream, live);
  }
}
