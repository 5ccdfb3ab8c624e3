import { LRUCache } from 'lru-cache';
import { EventEmitter, once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { jsonBytes } from '../../domain/json';
import type { FollowedCommit, LogReader, Position } from '../../log/event-log';

const KEPT_BYTES = 8 * 2 ** 20;
/** Small, since pages are decoded on the request thread, and each slow reader holds one. */
const PAGE_SIZE = 250;
const HANDOVER_MS = 25;

/** Follows the log once for all readers who keep up. One who does not reads the log itself, at its own pace. */
export class Tail {
  /** The latest commits, each under the position before it. */
  private readonly after = new LRUCache<Position, FollowedCommit>({
    maxSize: KEPT_BYTES,
    sizeCalculation: ({ records }) => jsonBytes(records),
  });
  private readonly news = new EventEmitter().setMaxListeners(0);

  constructor(
    private readonly log: LogReader,
    private end: Position,
  ) {}

  /** Until aborted, or the log fails. */
  async run(signal: AbortSignal): Promise<void> {
    for await (const { commits } of this.log.follow(this.end, signal, PAGE_SIZE)) {
      for (const commit of commits) {
        this.after.set(this.end, commit);
        this.end = commit.position;
      }
      this.news.emit('commits');
    }
  }

  /** Ends only by throwing, as it does when aborted. */
  async *follow(start: Position | null, signal: AbortSignal): AsyncGenerator<readonly FollowedCommit[]> {
    for (let position = start; ;) {
      signal.throwIfAborted();
      if (position === this.end) await once(this.news, 'commits', { signal });
      for await (const commits of this.isInReach(position)
        ? [this.kept(position)]
        : this.catchUp(position, signal)) {
        position = commits.at(-1)?.position ?? position;
        yield commits;
      }
    }
  }

  private isInReach(position: Position | null): position is Position {
    return position !== null && (position === this.end || this.after.has(position));
  }

  private kept(position: Position): FollowedCommit[] {
    const commits: FollowedCommit[] = [];
    for (
      let next = this.after.peek(position);
      next && commits.length < PAGE_SIZE;
      next = this.after.peek(next.position)
    ) {
      commits.push(next);
    }
    return commits;
  }

  private async *catchUp(
    start: Position | null,
    signal: AbortSignal,
  ): AsyncGenerator<readonly FollowedCommit[]> {
    for await (const { commits, isLive } of this.log.follow(start, signal, PAGE_SIZE)) {
      yield commits;
      if (this.isInReach(commits.at(-1)?.position ?? null)) return;
      if (isLive) break;
    }
    // It may have got ahead of the shared follower.
    await setTimeout(HANDOVER_MS);
  }
}
