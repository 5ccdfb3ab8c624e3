import { isRejection, type DomainEvent } from '../domain/aggregate';
import type { Summary } from '../domain/inventory/decide';
import { jsonBytes } from '../domain/json';
import { SetupError } from '../problem';
import { CATALOG_STREAM, inventoryStream, streamOf, subjectOf, type StreamId } from './streams';

export const SCHEMA_VERSION = 1;

/** Who asked, and why. */
export interface Provenance {
  /** The name of the API key. */
  readonly caller: string;
  readonly actor?: string;
  readonly cause?: string;
  readonly reference?: string;
  readonly tags?: Record<string, string>;
  readonly once?: string;
  readonly traceparent?: string;
}

/** What all the events of one command share. */
export interface RecordHeader extends Provenance {
  readonly schemaVersion: typeof SCHEMA_VERSION;
  /** The stream that the command addressed, to which its key belongs. */
  readonly home: StreamId;
  /** The idempotency key. */
  readonly commandId: string | null;
  readonly time: string;
  readonly catalogVersion: number;
  /** Of an inventory command: the addressed inventory's, or else the actor's. */
  readonly zone?: string;
}

/** With the events, enough to repeat a command's answer. */
export interface Receipt {
  readonly requestHash?: string;
  readonly summary?: Summary;
}

/** One command's outcome, accepted or rejected: the unit that the log stores. */
export interface CommandRecord extends RecordHeader {
  /** In the order decided, over all streams. At least one is in `home`. */
  readonly events: readonly DomainEvent[];
  readonly receipt?: Receipt;
}

/** A later release has written to the log, so this one can know no stream's state for sure. */
export class NewerSchema extends SetupError {
  constructor(version: unknown) {
    super(
      `The log holds events of schema version ${JSON.stringify(version)}, ` +
        `and this release reads version ${SCHEMA_VERSION}. Upgrade Stowage.`,
    );
  }
}

export function checkSchema({ schemaVersion }: { schemaVersion?: unknown }): void {
  if (schemaVersion !== SCHEMA_VERSION) throw new NewerSchema(schemaVersion);
}

/** Every stored record passes through here on its way in; older schemas will be brought up to date here. */
export function upcast(stored: { schemaVersion?: unknown }): CommandRecord {
  checkSchema(stored);
  return stored as CommandRecord;
}

/** A record as one stream keeps it: whole at home, and elsewhere only that stream's events. */
export function keptIn(stream: StreamId, record: CommandRecord): CommandRecord {
  if (record.home === stream) return record;
  const { receipt, events, ...header } = record;
  return { events: eventsIn(stream, { events }), ...header };
}

/** What readers are told, with each event, about its command. */
export function labelsOf(record: CommandRecord): object {
  const { home, commandId, caller, actor, cause, reference, tags, catalogVersion, traceparent } = record;
  const subjectId = home === CATALOG_STREAM ? undefined : subjectOf(home);
  return { subjectId, commandId, caller, actor, cause, reference, tags, catalogVersion, traceparent };
}

export function eventsIn(stream: StreamId, { events }: Pick<CommandRecord, 'events'>): DomainEvent[] {
  return events.filter((event) => streamOf(event) === stream);
}

/** The actor of a command that their own streams do not hold whole. */
export function actorElsewhere({ actor, home }: CommandRecord): string | undefined {
  return actor !== undefined && home !== inventoryStream(actor) ? actor : undefined;
}

/** The actor under whom a stream's record is indexed, if any. */
export function actorIn(stream: StreamId, record: CommandRecord): string | undefined {
  return record.home === stream ? actorElsewhere(record) : undefined;
}

/** EventStoreDB repeats the header, with a few ids, beside each event. Both stores count the same. */
export function bytesPerEvent(header: RecordHeader): number {
  return jsonBytes(header) + 120;
}

/** Names by which a record can be found again in a stream. */
export const tokens = {
  key: (commandId: string): string => `k:${commandId}`,
  once: (token: string): string => `o:${token}`,
  revert: (inventoryId: string, commandId: string): string => `r:${commandId} ${inventoryId}`,
  catalogVersion: (version: number): string => `v:${version}`,
};

export function tokensInAll(stream: StreamId, records: readonly CommandRecord[]): string[] {
  const found: string[] = [];
  for (const record of records) tokensIn(stream, record, found);
  return found;
}

/** They are added to `found`. */
export function tokensIn(stream: StreamId, record: CommandRecord, found: string[] = []): string[] {
  const { home, commandId, once, events } = record;
  const [first] = events;
  if (home === stream && first) {
    if (commandId !== null) found.push(tokens.key(commandId));
    if (once !== undefined && !isRejection(first)) found.push(tokens.once(once));
    if (first.type === 'CatalogPublished') found.push(tokens.catalogVersion(first.data.version));
  }
  for (const event of events) {
    if (event.type === 'CommandReverted' && streamOf(event) === stream) {
      found.push(tokens.revert(event.inventoryId, event.data.commandId));
    }
  }
  return found;
}
