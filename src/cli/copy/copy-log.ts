import { Readable } from 'node:stream';
import { Turns } from '../../commands/turns';
import { commitsSoFar, Conflict } from '../../log/event-log';
import type { Commit, EventLog, FollowedCommit, LogReader, Revision } from '../../log/event-log';
import { CATALOG_STREAM, type StreamId } from '../../log/streams';
import { SetupError } from '../../problem';
import { contentsAsRead, isSameHistory, Tally } from './tally';

const COMMITS_IN_FLIGHT = 256;
const STREAMS_CHECKED_AT_ONCE = 16;
const ATTEMPTS = 3;

export interface CopyReport {
  readonly commits: number;
  readonly events: number;
  readonly streams: number;
  /** Commits written by this run; the rest were there already. */
  readonly copied: number;
}

export type OnProgress = (step: 'Copying' | 'Checking', done: number, total: number) => void;

/** Copies what the target lacks, then checks every stream. The target itself records how far a run got. */
export async function copyLog(
  source: LogReader,
  target: EventLog,
  onProgress: OnProgress,
): Promise<CopyReport> {
  const present = await tallyOf(target);
  const total = await checkTargetIsPrefix(source, present);
  const writer = new Writer(target, present);
  const seen = new Map<StreamId, number>();
  let copied = 0;
  for await (const commit of commitsSoFar(source, null)) {
    for (const { stream } of commit.streams) seen.set(stream, (seen.get(stream) ?? 0) + 1);
    if (
      commit.streams.some(
        ({ stream }) => (seen.get(stream) ?? 0) <= (present.streams.get(stream)?.commits ?? 0),
      )
    )
      continue;
    await writer.write(commit);
    copied += 1;
    onProgress('Copying', present.commits + copied, total);
  }
  await writer.flush();
  return { ...(await verify(source, target, onProgress)), copied };
}

async function tallyOf(
  log: LogReader,
  onCommit?: (commit: FollowedCommit, tally: Tally) => void,
): Promise<Tally> {
  const tally = new Tally();
  for await (const commit of commitsSoFar(log, null)) {
    tally.add(commit);
    onCommit?.(commit, tally);
  }
  return tally;
}

/** Before anything is written. Returns the number of commits in the source. */
async function checkTargetIsPrefix(source: LogReader, present: Tally): Promise<number> {
  const unmatched = new Set(present.streams.keys());
  const { commits } = await tallyOf(source, ({ streams }, tally) => {
    for (const { stream } of streams) {
      if (isSameHistory(tally.streams.get(stream), present.streams.get(stream))) unmatched.delete(stream);
    }
  });
  if (commits === 0) throw new SetupError('The source holds no events. Check its namespace.');
  for (const stream of unmatched) {
    throw new SetupError(
      `The target has a history of its own, in stream ${stream}, so nothing was copied. ` +
        'Copy to a namespace or data folder on which no service has been started.',
    );
  }
  return commits;
}

async function verify(
  source: LogReader,
  target: LogReader,
  onProgress: OnProgress,
): Promise<Omit<CopyReport, 'copied'>> {
  const [original, copy] = [await tallyOf(source), await tallyOf(target)];
  const streams = new Set([...original.streams.keys(), ...copy.streams.keys()]);
  let checked = 0;
  async function check(stream: StreamId): Promise<void> {
    const wanted = original.streams.get(stream);
    if (
      !isSameHistory(wanted, copy.streams.get(stream)) ||
      wanted?.contents !== (await contentsAsRead(target, stream))
    ) {
      throw new SetupError(
        `The copy differs in stream ${stream}. Stop every service on both sides, and run it again.`,
      );
    }
    onProgress('Checking', (checked += 1), streams.size);
  }
  await Readable.from(streams).forEach(check, { concurrency: STREAMS_CHECKED_AT_ONCE });
  return { commits: original.commits, events: original.events, streams: streams.size };
}

/** Keeps each stream's order, and writes unrelated streams side by side. */
class Writer {
  private readonly revisions = new Map<StreamId, Revision>();
  private readonly turns = new Turns<FollowedCommit>(async (commits) => {
    try {
      for (const commit of commits) if (!this.failure) await this.append(commit);
    } catch (error) {
      this.failure ??= error as Error;
    }
  });
  private inFlight = 0;
  private failure: Error | undefined;

  constructor(
    private readonly target: EventLog,
    private readonly present: Tally,
  ) {}

  async write(commit: FollowedCommit): Promise<void> {
    const streams = commit.streams.map(({ stream }) => stream) as [StreamId];
    // A catalog version must stay between the commands decided before and under it.
    const isCatalog = streams[0] === CATALOG_STREAM;
    if (isCatalog) await this.flush();
    this.turns.enqueue(streams, commit);
    if (isCatalog || (this.inFlight += 1) >= COMMITS_IN_FLIGHT) await this.flush();
  }

  async flush(): Promise<void> {
    await this.turns.idle();
    this.inFlight = 0;
    if (this.failure) throw this.failure;
  }

  private async append({ id, streams, records }: FollowedCommit): Promise<void> {
    for (let attempt = 1; ; attempt++) {
      const expected = [];
      for (const { stream } of streams) {
        // A run that died may have left holds, which reading settles. A commit id must not meet its old ones.
        const known = attempt === 1 ? this.revisions.get(stream) : undefined;
        expected.push({ stream, revision: known ?? (await this.readEnd(stream)) });
      }
      try {
        const revisions = await this.target.append({
          id,
          expected: expected as [...Commit['expected']],
          records,
        });
        streams.forEach(({ stream }, at) => this.revisions.set(stream, revisions[at] as Revision));
        return;
      } catch (error) {
        if (!(error instanceof Conflict)) throw error;
        if (attempt === ATTEMPTS) throw targetInUse();
      }
    }
  }

  private async readEnd(stream: StreamId): Promise<Revision> {
    const after = this.revisions.get(stream) ?? this.present.streams.get(stream)?.revision ?? 0;
    const { commits, revision } = await this.target.read(stream, after);
    if (commits.length > 0) throw targetInUse();
    return revision;
  }
}

function targetInUse(): SetupError {
  return new SetupError('Something else is writing to the target. Stop it, and run the copy again.');
}
