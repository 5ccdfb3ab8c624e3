import type { FollowedCommit, FollowedPage } from '../log/event-log';

const MAX_PAGES = 256;

export type Commits = Iterable<FollowedCommit> | AsyncIterable<FollowedCommit>;

/** The commits of one transaction. They are decoded a page at a time, since what is dropped young is cheap to collect. */
export class Batch implements AsyncIterable<FollowedCommit> {
  // These three describe what has been read so far.
  count = 0;
  time: string | undefined;
  isLive: boolean;

  constructor(
    private readonly first: FollowedPage,
    private readonly later: AsyncIterator<FollowedPage, void>,
  ) {
    this.isLive = first.isLive;
  }

  async *[Symbol.asyncIterator](): AsyncGenerator<FollowedCommit> {
    let page: FollowedPage | undefined = this.first;
    for (let pages = 1; page; pages++) {
      const { commits, isLive, hasMore }: FollowedPage = page;
      for (const commit of commits) yield commit;
      this.count += commits.length;
      this.time = commits.at(-1)?.records.at(-1)?.time ?? this.time;
      this.isLive = isLive;
      page = hasMore && pages < MAX_PAGES ? ((await this.later.next()).value ?? undefined) : undefined;
    }
  }
}
