import { setTimeout } from 'node:timers/promises';
import {
  AccessRefused,
  LogUnavailable,
  type FollowedCommit,
  type FollowedPage,
  type Position,
} from '../event-log';
import { STREAM_PREFIXES } from '../streams';
import { unavailable, type Connection } from './connection';
import { checkSchemaOf, decode, followed, framingOf, isAtHome } from './encoding';
import { rejoin } from './large-events';
import type { RecordedEvent } from './raw-store';

const PAGE_EVENTS = 4000;
const GATHER_MS = 20;
const RESUBSCRIBE_MS = 250;
const CAUGHT_UP = Symbol('caught up');

export interface Witness {
  readonly place: string;
  readonly commitId: string;
  readonly stream: string;
  readonly revision: number;
}

/** A place in `$all`, and the event there, by which another server can tell that it is not its own. */
export function positionOf(last: RecordedEvent): Position {
  return `${last.place}:${framingOf(last).commitId}:${last.revision}:${last.stream}`;
}

export function witnessOf(position: Position): Witness | undefined {
  const [, place, commitId = '', revision, stream = ''] =
    /^(\d+\/\d+):([\w-]+):([1-9]\d*):(.+)$/s.exec(position) ?? [];
  return place === undefined ? undefined : { place, commitId, stream, revision: Number(revision) };
}

/** Follows `$all`, and once live subscribes again after every disconnect. A commit is delivered at its commit point. */
export async function* follow(
  connection: Connection,
  after: Position | null,
  signal: AbortSignal,
  pageEvents = PAGE_EVENTS,
): AsyncGenerator<FollowedPage, void> {
  let position = after;
  let isLive = false;
  while (!signal.aborted) {
    try {
      for await (const { appends, hasCaughtUp } of homeAppends(connection, position, signal, pageEvents)) {
        const commits: FollowedCommit[] = [];
        for (const append of appends) {
          commits.push(
            followed(decode(await rejoin(connection, append)), positionOf(append.at(-1) as RecordedEvent)),
          );
        }
        const becomesLive: boolean = hasCaughtUp && !isLive;
        isLive ||= hasCaughtUp;
        position = commits.at(-1)?.position ?? position;
        if (commits.length > 0 || becomesLive) yield { commits, isLive, hasMore: false };
      }
    } catch (error) {
      if (error instanceof AccessRefused)
        throw new AccessRefused('EventStoreDB does not let this user read $all.');
      if (!(error instanceof LogUnavailable) || !isLive || connection.isClosed) throw error;
      await setTimeout(RESUBSCRIBE_MS);
    }
  }
}

/** One subscription's whole appends, in pages. Markers and finished copies are left out. */
async function* homeAppends(
  { session, outage }: Connection,
  after: Position | null,
  signal: AbortSignal,
  pageEvents: number,
): AsyncGenerator<{ appends: RecordedEvent[][]; hasCaughtUp: boolean }> {
  if (outage) throw outage;
  const subscription = session.subscribe(
    STREAM_PREFIXES,
    after === null ? undefined : witnessOf(after)?.place,
  );
  const inbox: { items: (RecordedEvent | typeof CAUGHT_UP)[]; failure?: LogUnavailable } = { items: [] };
  subscription.on('data', (item) => {
    const count = inbox.items.push((item as unknown) === CAUGHT_UP ? CAUGHT_UP : session.recorded(item));
    if (count >= pageEvents) subscription.pause();
  });
  // The client announces this ahead of events still in its buffer, so it is sent through the buffer too.
  subscription.on('caughtUp', () => subscription.push(CAUGHT_UP));
  subscription.on('error', (error) => (inbox.failure ??= unavailable(error)));
  subscription.on(
    'end',
    () => (inbox.failure ??= new LogUnavailable('EventStoreDB ended the subscription.')),
  );

  let partial: RecordedEvent[] = [];
  try {
    while (!signal.aborted) {
      const page = { appends: [] as RecordedEvent[][], hasCaughtUp: false };
      const isFull = inbox.items.length >= pageEvents;
      for (const item of inbox.items.splice(0)) {
        if (item !== CAUGHT_UP) checkSchemaOf(item);
        if (item === CAUGHT_UP) page.hasCaughtUp = true;
        else if (isAtHome(item) && partial.push(item) && framingOf(item).left === 0) {
          page.appends.push(partial);
          partial = [];
        }
      }
      subscription.resume();
      yield page;
      if (inbox.failure && inbox.items.length === 0) throw inbox.failure;
      await setTimeout(isFull ? 0 : GATHER_MS);
    }
  } finally {
    subscription.destroy();
  }
}
