import type { DomainEvent } from '../../domain/aggregate';
import { labelsOf, type CommandRecord } from '../../log/record';

export interface CloudEvent {
  readonly specversion: '1.0';
  readonly id: string;
  readonly source: string;
  readonly type: string;
  readonly subject?: string;
  readonly time: string;
  readonly datacontenttype: 'application/json';
  readonly traceparent?: string;
  readonly data: object;
}

export function cloudEventOf(
  id: string,
  namespace: string,
  record: CommandRecord,
  event: DomainEvent,
): CloudEvent {
  // A catalog can be megabytes, and has a route of its own.
  const told =
    event.type === 'CatalogPublished' ? { type: event.type, data: { version: event.data.version } } : event;
  return {
    specversion: '1.0',
    id,
    source: `/stowage/${namespace}`,
    type: event.type,
    subject: 'inventoryId' in event ? event.inventoryId : 'playerId' in event ? event.playerId : undefined,
    time: record.time,
    datacontenttype: 'application/json',
    traceparent: record.traceparent,
    data: Object.assign({}, told, labelsOf(record)),
  };
}
