import { hash } from 'node:crypto';
import type { DomainEvent } from '../../domain/aggregate';
import { present } from '../../domain/invariant';
import type { Commit, FollowedCommit, Revision, StreamRevision } from '../event-log';
import { checkSchema, upcast, type CommandRecord, type Receipt, type RecordHeader } from '../record';
import { streamOf, type StreamId } from '../streams';
import type { RawEvent, RecordedEvent } from './raw-store';

// How commits look as EventStoreDB events. docs/stored-format.md describes the same for readers.

/** The protocol's own events. They take up revisions, and never leave this adapter. */
export type MarkerType = 'Held' | 'Released' | 'Fenced';

export interface Hold {
  readonly commitId: string;
  readonly home: StreamId;
  /** The commit is the next thing in its home stream after this, or it never happened. */
  readonly homeRevision: Revision;
}

/** Which record of its commit an event belongs to, and which of that record's events it is. */
type Ordinal = readonly [record: number, event: number];

interface Framing {
  readonly commitId: string;
  /** How many more events its append has. The server itself does not mark the end of one. */
  readonly left: number;
}

interface EventMetadata extends Framing {
  readonly at: Ordinal;
  readonly command: RecordHeader;
  /** The event's own fields beside its type and data. */
  readonly event: object;
  /** On a record's first event in its home stream. */
  readonly receipt?: Receipt;
  /** Set when the data was too large for one append, and is in this many parts in a stream of its own. */
  readonly parts?: number;
}

/** The data of `Committed`, which ends the home append of a commit across streams. */
interface Elsewhere {
  readonly streams: readonly StreamRevision[];
  readonly events: readonly { readonly at: Ordinal; readonly event: DomainEvent }[];
}

/** Fixed by the commit, so that any instance's resend of the same thing is recognised as one. */
export function derivedId(commitId: string, name: string): string {
  const hex = hash('sha256', `${commitId}/${name}`, 'hex');
  return `${hex.slice(0, 8)}-${hex.slice(8, 12)}-8${hex.slice(13, 16)}-8${hex.slice(17, 20)}-${hex.slice(20, 32)}`;
}

export function marker(type: MarkerType, stream: string, hold: Hold): RawEvent {
  const metadata: Framing = { commitId: hold.commitId, left: 0 };
  return {
    id: derivedId(hold.commitId, `${type}/${hold.homeRevision}/${stream}`),
    type,
    data: hold,
    metadata,
  };
}

export function isMarker({ type }: RawEvent): boolean {
  return type === 'Held' || type === 'Released' || type === 'Fenced';
}

export function framingOf({ metadata, stream, revision }: RecordedEvent): Framing {
  if (typeof (metadata as Partial<Framing>).left === 'number') return metadata as Framing;
  throw new Error(`Event ${revision - 1} of ${stream} was not written by Stowage`);
}

/** A commit's events in one of its streams. At home they carry the receipts and all the other streams' events. */
export function encode({ id: commitId, expected, records }: Commit, stream: StreamId): RawEvent[] {
  const [{ stream: home }, ...others] = expected;
  const own: RawEvent[] = [];
  const elsewhere: Elsewhere['events'][number][] = [];
  for (const [recordAt, { events, receipt, ...command }] of records.entries()) {
    let unwrittenReceipt = stream === home ? receipt : undefined;
    for (const [eventAt, whole] of events.entries()) {
      const at: Ordinal = [recordAt, eventAt];
      if (streamOf(whole) !== stream) {
        elsewhere.push({ at, event: whole });
        continue;
      }
      const { type, data, ...event } = whole;
      const metadata: EventMetadata = { commitId, left: 0, at, command, event, receipt: unwrittenReceipt };
      own.push({ id: derivedId(commitId, at.join('/')), type, data, metadata });
      unwrittenReceipt = undefined;
    }
  }
  if (stream === home && others.length > 0) {
    const data: Elsewhere = { streams: others, events: elsewhere };
    own.push({
      id: derivedId(commitId, 'Committed'),
      type: 'Committed',
      data,
      metadata: { commitId, left: 0 },
    });
  }
  for (const [at, { metadata }] of own.entries()) Object.assign(metadata, { left: own.length - 1 - at });
  return own;
}

/** The commit that one whole append holds. Away from its home, that is only the stream's own events. */
export function decode(append: readonly RecordedEvent[]): Commit {
  const first = present(append[0], 'the start of an append');
  // Another schema may be laid out in another way.
  checkSchemaOf(first);
  const records: (CommandRecord & { events: DomainEvent[] })[] = [];
  let elsewhere: Elsewhere = { streams: [], events: [] };
  for (const { type, data, metadata } of append) {
    if (type === 'Committed') {
      elsewhere = data as Elsewhere;
      continue;
    }
    const { at, command, event, receipt } = metadata as EventMetadata;
    const record = (records[at[0]] ??= Object.assign({}, command, { events: [] }, receipt && { receipt }));
    record.events[at[1]] = { type, ...event, data } as DomainEvent;
  }
  for (const { at, event } of elsewhere.events) present(records[at[0]], 'a record').events[at[1]] = event;
  // Away from home, the other streams' events leave holes.
  const kept = records.filter(Boolean);
  for (const record of kept) record.events = record.events.filter(Boolean);
  return {
    id: framingOf(first).commitId,
    expected: [{ stream: first.stream as StreamId, revision: first.revision - 1 }, ...elsewhere.streams],
    records: kept.map(upcast),
  };
}

export function headerOf({ metadata }: RawEvent): RecordHeader | undefined {
  return (metadata as Partial<EventMetadata>).command;
}

export function checkSchemaOf(event: RawEvent): void {
  const header = headerOf(event);
  if (header) checkSchema(header);
}

export function isAtHome(event: RecordedEvent): boolean {
  if (isMarker(event)) return false;
  return event.type === 'Committed' || headerOf(event)?.home === event.stream;
}

export function countIn(stream: StreamId, { records }: Commit): number {
  let count = 0;
  for (const { events } of records) for (const event of events) if (streamOf(event) === stream) count += 1;
  return count;
}

/** Where a commit leaves each of its streams: after the hold come its events, or else `Released`. */
export function revisionsAfter(commit: Commit): Revision[] {
  const { expected } = commit;
  return expected.map(({ stream, revision }, at) => {
    const count = countIn(stream, commit);
    return at === 0 ? revision + count + Number(expected.length > 1) : revision + 1 + Math.max(count, 1);
  });
}

export function followed(commit: Commit, position: string): FollowedCommit {
  const revisions = revisionsAfter(commit);
  const streams = commit.expected
    .map(({ stream, revision: previous }, at) => ({ stream, previous, revision: revisions[at] as Revision }))
    .filter(({ stream }) => countIn(stream, commit) > 0);
  return { id: commit.id, position, streams, records: commit.records };
}

export function partsOf({ metadata }: RawEvent): number | undefined {
  return (metadata as Partial<EventMetadata>).parts;
}
