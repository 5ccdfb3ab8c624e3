import type { DomainEvent } from '../../domain/aggregate';
import { LIMITS } from '../../limits';
import type { FollowedCommit, LogReader, Position } from '../../log/event-log';
import type { CommandRecord } from '../../log/record';
import { foreignCursor } from '../../paging';
import { Problem } from '../../problem';
import type { Projections } from '../../projections/projections';
import { cloudEventOf, type CloudEvent } from './cloud-event';
import { idOf, placeOf, type Place } from './event-id';
import { Tail } from './tail';

/** An event must match each filter that is given. */
export interface FeedFilters {
  readonly inventoryId?: string;
  /** Their moves, their own inventory, and what they did as an actor. */
  readonly playerId?: string;
  readonly type?: readonly string[];
}

export interface FeedPage {
  readonly events: readonly CloudEvent[];
  /** Resumes after this page, with what the filters passed over. */
  readonly id: string;
}

/** The `after` of a reader who wants the whole log. */
export const START = 'start';

/** Committed events, live. The log is followed only while someone is reading. */
export class Feed {
  private shared: { readonly tail: Tail; readonly ending: AbortController } | undefined;
  private readonly readers = new Set<AbortController>();

  constructor(
    private readonly log: LogReader,
    private readonly projections: Projections,
    private readonly namespace: string,
  ) {}

  get count(): number {
    return this.readers.size;
  }

  /** Without `after`, from now. The first page is empty, and tells that `after` is good. Ends when `reader` aborts. */
  async *read(
    filters: FeedFilters,
    after: string | undefined,
    reader: AbortController,
  ): AsyncGenerator<FeedPage> {
    if (this.count >= LIMITS.feeds)
      throw new Problem('unavailable', `${LIMITS.feeds} feeds are open already.`);
    this.readers.add(reader);
    try {
      let place = await this.placeAfter(after);
      const tail = await this.tail();
      yield { events: [], id: after ?? idOf(place) };
      for await (const commits of tail.follow(place.position, reader.signal)) {
        const events: CloudEvent[] = [];
        for (const commit of commits) {
          for (const event of this.eventsOf(commit, place, filters)) events.push(event);
          place = { position: commit.position };
        }
        if (commits.length > 0) yield { events, id: idOf(place) };
      }
    } finally {
      this.readers.delete(reader);
      if (this.count === 0) this.endAll();
    }
  }

  /** Readers come back with their last id, and so find out if the log has been restored meanwhile. */
  endAll(): void {
    this.shared?.ending.abort();
    this.shared = undefined;
    for (const reader of this.readers) reader.abort();
  }

  private *eventsOf(commit: FollowedCommit, before: Place, filters: FeedFilters): Generator<CloudEvent> {
    let count = 0;
    const total = commit.records.reduce((sum, { events }) => sum + events.length, 0);
    for (const record of commit.records) {
      for (const event of record.events) {
        if ((count += 1) <= (before.within?.count ?? 0) || !matches(event, record, filters)) continue;
        const within = { commitId: commit.id, count };
        const place = count === total ? { position: commit.position } : { position: before.position, within };
        yield cloudEventOf(idOf(place), this.namespace, record, event);
      }
    }
  }

  private async placeAfter(id: string | undefined): Promise<Place> {
    if (id === undefined) return { position: await this.endOfLog() };
    if (id === START) return { position: null };
    const place = placeOf(id);
    const { position, within } = place;
    if (position !== null && !(await this.log.contains(position))) throw foreignCursor();
    if (within && (await this.commitAfter(position))?.id !== within.commitId) throw foreignCursor();
    return place;
  }

  private async commitAfter(position: Position | null): Promise<FollowedCommit | undefined> {
    for await (const { commits } of this.log.follow(position, new AbortController().signal, 1))
      return commits[0];
    return undefined;
  }

  private async endOfLog(): Promise<Position> {
    await this.projections.currentSnapshots();
    return this.projections.snapshots.end;
  }

  private async tail(): Promise<Tail> {
    if (this.shared) return this.shared.tail;
    const end = await this.endOfLog();
    return (this.shared ??= this.share(end)).tail;
  }

  private share(end: Position): NonNullable<typeof this.shared> {
    const shared = { tail: new Tail(this.log, end), ending: new AbortController() };
    shared.tail.run(shared.ending.signal).catch(() => {
      if (this.shared === shared) this.endAll();
    });
    return shared;
  }
}

function matches(
  event: DomainEvent,
  { actor }: CommandRecord,
  { inventoryId, playerId, type }: FeedFilters,
): boolean {
  const about: { inventoryId?: string; playerId?: string; type: string } = event;
  if (type && !type.includes(event.type)) return false;
  if (inventoryId !== undefined && about.inventoryId !== inventoryId) return false;
  return playerId === undefined || [about.playerId, about.inventoryId, actor].includes(playerId);
}
