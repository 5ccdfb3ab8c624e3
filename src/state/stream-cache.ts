import { LRUCache } from 'lru-cache';
import type { StreamId } from '../log/streams';
import { TransientMap } from '../transient-map';
import type { LiveStream } from './live-stream';

/** Sizes are rounded up to this, so that most uses of a stream leave its entry as it is. */
const SIZE_STEP = 1024;

export interface Lease {
  readonly live: LiveStream;
  users: number;
  /** As the cache counts it; 0 while it is not in there. */
  size: number;
}

/** Streams in memory, bounded by size. One that is in use outlasts its eviction, so there are never two copies to drift apart. */
export class StreamCache {
  private readonly cached: LRUCache<StreamId, Lease>;
  private readonly uncached = new TransientMap<StreamId, Lease>();
  /** Each name counts as its stream would, so any set of streams that fits in the cache can get in. */
  private readonly turnedAway: LRUCache<StreamId, true>;
  private lookups = 0;
  private misses = 0;

  constructor(
    maxSize: number,
    private readonly create: (stream: StreamId) => LiveStream,
  ) {
    const dispose = (lease: Lease, stream: StreamId): void => {
      lease.size = 0;
      if (lease.users > 0) this.uncached.set(stream, lease);
    };
    this.cached = new LRUCache({ maxSize, dispose });
    this.turnedAway = new LRUCache({ maxSize });
  }

  get usage(): Record<'bytes' | 'streams' | 'hits' | 'misses', number> {
    const { cached, uncached, lookups, misses } = this;
    return {
      bytes: cached.calculatedSize,
      streams: cached.size + uncached.size,
      hits: lookups - misses,
      misses,
    };
  }

  checkOut(stream: StreamId): Lease {
    let lease = this.cached.get(stream) ?? this.uncached.get(stream);
    if (!lease) {
      this.uncached.set(stream, (lease = { live: this.create(stream), users: 0, size: 0 }));
      this.misses += 1;
    }
    this.lookups += 1;
    lease.users += 1;
    return lease;
  }

  checkIn(lease: Lease): void {
    const { cached, uncached } = this;
    const { stream, bytes } = lease.live;
    const size = (Math.floor(bytes / SIZE_STEP) + 1) * SIZE_STEP;
    if ((lease.users -= 1) > 0 || size === lease.size) return;
    const isNew = lease.size === 0;
    if (!isNew) cached.delete(stream);
    else if (uncached.get(stream) === lease) uncached.delete(stream);
    // It was in use when all were dropped.
    else return;
    if (size > cached.maxSize || (isNew && !this.admits(stream, size))) return;
    cached.set(stream, lease, { size });
    lease.size = size;
  }

  /** Whoever is using a stream keeps it until they are done. */
  clear(): void {
    this.cached.clear();
    this.uncached.clear();
  }

  /** Once it is full, only on a second use. So a stream that is used once evicts nobody, and is collected young. */
  private admits(stream: StreamId, size: number): boolean {
    const { cached, turnedAway } = this;
    if (cached.calculatedSize + size <= cached.maxSize || turnedAway.delete(stream)) return true;
    turnedAway.set(stream, true, { size });
    return false;
  }
}
