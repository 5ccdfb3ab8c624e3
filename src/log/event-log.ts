import { setImmediate } from 'node:timers/promises';
import type { CommandRecord } from './record';
import type { StreamId } from './streams';

/** A place in one stream; 0 is its start. Revisions rise but may skip, so only the log computes them. */
export type Revision = number;

/** A place in the whole log. Opaque, and tied to the commit there, so no other log accepts it. */
export type Position = string;

export interface StreamRevision {
  readonly stream: StreamId;
  readonly revision: Revision;
}

/** Written whole or not at all. */
export interface Commit {
  /** A random UUID, new for each decision. */
  readonly id: string;
  /** Each stream that the decision rests on, with events or without. The records' home is first. */
  readonly expected: readonly [StreamRevision, ...StreamRevision[]];
  readonly records: readonly CommandRecord[];
}

/** A commit as one of its streams keeps it. */
export interface StreamCommit {
  readonly revision: Revision;
  readonly records: readonly CommandRecord[];
}

export interface StreamPage {
  readonly commits: readonly StreamCommit[];
  /** Where to read on from; at the end of the stream, the revision to expect. */
  readonly revision: Revision;
  readonly isEnd: boolean;
}

export interface FollowedCommit {
  readonly id: string;
  readonly position: Position;
  /** The streams that got events, home first. */
  readonly streams: readonly (StreamRevision & { readonly previous: Revision })[];
  readonly records: readonly CommandRecord[];
}

export interface FollowedPage {
  readonly commits: readonly FollowedCommit[];
  /** Whether all that was committed before following began has now been delivered. */
  readonly isLive: boolean;
  /** Whether the next page is sure to come at once. */
  readonly hasMore: boolean;
}

export interface LogReader {
  /** The next whole commits of a stream: at most `maxCommits`, and at least one unless it is at its end. */
  read(stream: StreamId, after: Revision, maxCommits?: number): Promise<StreamPage>;
  /**
   * Whole commits in order, catching up and then live, until aborted. Only the first live page may be empty.
   * An outage fails it while it catches up; once live, it waits for the log to return.
   * `pageSize` is roughly how many commits it reads ahead.
   */
  follow(after: Position | null, signal: AbortSignal, pageSize?: number): AsyncGenerator<FollowedPage, void>;
  contains(position: Position): Promise<boolean>;
  /** For a progress bar, if the store can tell at once. */
  countCommits(): number | undefined;
  close(): Promise<void>;
}

export interface EventLog extends LogReader {
  /** Whether other instances may be writing too. */
  readonly isShared: boolean;
  readonly isAvailable: boolean;
  /** Rejects if a later release has taken the log over, as its latest commit shows. */
  checkLatest(): Promise<void>;
  /** Resolves once durable, with the new revision of each expected stream, in their order. */
  append(commit: Commit): Promise<Revision[]>;
}

/** A stream was past its expected revision. Nothing was written. */
export class Conflict extends Error {}

/** The store did not answer. An append that fails so may have been written. */
export class LogUnavailable extends Error {}

/** The store would not let this user do that, so waiting will not help. */
export class AccessRefused extends LogUnavailable {}

/** Someone has removed history, so the stream's state cannot be known. */
export class EventsLost extends Error {
  constructor(stream: string) {
    super(
      `Stream ${stream} has lost events: it was deleted, truncated, restored, or given a maximum age or count.`,
    );
  }
}

/** What was read is not what was written. */
export class LogDamaged extends Error {
  constructor(fault: string) {
    super(`The log is damaged: ${fault}. Run "stowage verify", and restore a backup.`);
  }
}

export async function* commitsAfter(
  log: LogReader,
  stream: StreamId,
  after: Revision,
): AsyncGenerator<StreamCommit> {
  for (let revision = after; ;) {
    const page = await log.read(stream, revision);
    yield* page.commits;
    if (page.isEnd) return;
    revision = page.revision;
    // The embedded log answers without waiting, and a long stream must not hold up other work.
    await setImmediate();
  }
}

/** Catches up, and ends there. */
export async function* commitsSoFar(log: LogReader, after: Position | null): AsyncGenerator<FollowedCommit> {
  for await (const { commits, isLive } of log.follow(after, new AbortController().signal)) {
    yield* commits;
    if (isLive) return;
  }
}
