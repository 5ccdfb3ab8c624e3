import { setTimeout } from 'node:timers/promises';
import { Conflict, EventsLost, LogUnavailable } from '../event-log';
import type { Commit, Revision, StreamRevision } from '../event-log';
import type { StreamId } from '../streams';
import { decode, encode, framingOf, isMarker, marker, type Hold } from './encoding';
import { splitIfLarge } from './large-events';
import type { AppendResult, RawEvent, RawStore, RecordedEvent } from './raw-store';

/** How long to wait for each send of an append; undefined is the store's own deadline. */
type Sends = readonly (number | undefined)[];

const OWN_STEP: Sends = [undefined, undefined];
/** Others may be taking the same step, and the server silently drops a duplicate of an append still in progress. */
const SHARED_STEP: Sends = [25, 100, 400, undefined];

const FIRST_WAIT_MS = 2;
/** How long a reader leaves a hold to its owner, who is most likely about to end it. */
const OWNER_GRACE_MS = 15;

/**
 * Commits to several streams on a server that appends to one at a time: hold the others, commit at home, finish
 * the others. The home append is the one commit point. Every append has an exact revision and fixed ids, so any
 * instance may take over any step, and no step's safety rests on a clock. docs/architecture.md has the reasoning.
 */
export class CommitProtocol {
  constructor(
    private readonly store: RawStore,
    private readonly holdPatienceMs: number,
  ) {}

  async commit(commit: Commit): Promise<void> {
    const [home, ...others] = commit.expected;
    const events = await this.setLargeDataAside(encode(commit, home.stream));
    const hold: Hold = { commitId: commit.id, home: home.stream, homeRevision: home.revision };
    if (others.length > 0) await this.holdAll(others, hold);

    // If this fails as unknown it may yet land, so nothing is released: readers will settle the holds.
    const isCommitted = await this.write(home.stream, home.revision, events);
    if (others.length > 0) await this.finishAll(others, hold, isCommitted ? commit : undefined);
    if (!isCommitted) throw new Conflict();
  }

  /** Ends a hold that is the last thing in its stream, one way or the other. */
  async settle(held: RecordedEvent): Promise<void> {
    const { home, homeRevision } = held.data as Hold;
    for (let waited = 0, wait = FIRST_WAIT_MS; waited < this.holdPatienceMs; waited += wait, wait *= 2) {
      await setTimeout(Math.min(wait, this.holdPatienceMs - waited));
      if ((await this.store.read(held.stream, held.revision, 1)).length > 0) return;
      if (waited + wait >= OWNER_GRACE_MS && (await this.settleIfDecided(held))) return;
    }
    // Either the fence takes the commit's place for good, or the commit has just landed.
    await this.write(home, homeRevision, [marker('Fenced', home, held.data as Hold)], SHARED_STEP);
    if (!(await this.settleIfDecided(held)))
      throw new LogUnavailable(`A hold on ${held.stream} cannot be settled yet.`);
  }

  /** Completes an append that a read may have cut short. */
  async wholeAppend(start: RecordedEvent[]): Promise<RecordedEvent[]> {
    const last = start.at(-1) as RecordedEvent;
    const { left } = framingOf(last);
    const rest = left > 0 ? await this.store.read(last.stream, last.revision, left) : [];
    if (rest.length < left)
      throw new LogUnavailable(`An append to ${last.stream} is not yet readable whole.`);
    return [...start, ...rest];
  }

  private async holdAll(others: readonly StreamRevision[], hold: Hold): Promise<void> {
    const results = await Promise.allSettled(
      others.map(({ stream, revision }) => this.write(stream, revision, [marker('Held', stream, hold)])),
    );
    const held = others.filter((_, at) => results[at]?.status === 'fulfilled' && results[at].value);
    if (held.length === others.length) return;
    // Only acknowledged holds: a release without its hold would land after somebody else's event.
    await this.finishAll(held, hold, undefined);
    const failure = results.find((result) => result.status === 'rejected');
    throw failure ? (failure.reason as Error) : new Conflict();
  }

  /** A failure here changes no outcome, since the stream's next reader does the same. */
  private async finishAll(
    held: readonly StreamRevision[],
    hold: Hold,
    commit: Commit | undefined,
  ): Promise<void> {
    await Promise.allSettled(
      held.map(({ stream, revision }) => this.finish(stream, revision + 1, hold, commit)),
    );
  }

  private async finish(
    stream: StreamId,
    heldAt: Revision,
    hold: Hold,
    commit: Commit | undefined,
  ): Promise<void> {
    const events = commit ? encode(commit, stream) : [];
    await this.write(
      stream,
      heldAt,
      events.length > 0 ? events : [marker('Released', stream, hold)],
      SHARED_STEP,
    );
  }

  /** Reads the home stream raw: settling it in turn could go round in a circle. */
  private async settleIfDecided(held: RecordedEvent): Promise<boolean> {
    const hold = held.data as Hold;
    const [next] = await this.store.read(hold.home, hold.homeRevision, 1);
    if (!next) return false;
    const isCommitted = !isMarker(next) && framingOf(next).commitId === hold.commitId;
    const commit = isCommitted ? decode(await this.wholeAppend([next])) : undefined;
    await this.finish(held.stream as StreamId, held.revision, hold, commit);
    return true;
  }

  /** False if something else is at that revision. */
  private async write(
    stream: string,
    expected: Revision,
    events: readonly RawEvent[],
    sends = OWN_STEP,
  ): Promise<boolean> {
    // Only an identical resend can learn whether the one before landed.
    const send = async (at = 0): Promise<AppendResult> => {
      try {
        return await this.store.append(stream, expected, events, sends[at]);
      } catch (error) {
        if (at + 1 === sends.length || error instanceof EventsLost) throw error;
        return send(at + 1);
      }
    };
    const result = await send();
    if (result.written || result.actual >= expected) return result.written;
    // The caller has followed a commit whose hold here is not finished yet. That is no conflict.
    const last = await this.store.readLast(stream);
    if (last?.type === 'Held') await this.settleIfDecided(last);
    const again = await send();
    if (!again.written && again.actual < expected) throw new EventsLost(stream);
    return again.written;
  }

  private async setLargeDataAside(events: RawEvent[]): Promise<RawEvent[]> {
    const split = events.map(splitIfLarge);
    for (const { parts } of split) {
      for (const [at, { stream, event }] of parts.entries()) {
        if (!(await this.write(stream, at, [event]))) throw new Error(`Stream ${stream} is already in use`);
      }
    }
    return split.map(({ event }) => event);
  }
}
