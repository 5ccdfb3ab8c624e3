import type { DomainEvent } from '../domain/aggregate';

export type InventoryStream = `inventory-${string}`;
export type PlayerStream = `player-${string}`;
export const CATALOG_STREAM = 'catalog';

/** A stream's name without the namespace, which is the log's business. */
export type StreamId = InventoryStream | PlayerStream | typeof CATALOG_STREAM;

export const STREAM_PREFIXES = [inventoryStream(''), playerStream(''), CATALOG_STREAM];

export function inventoryStream(inventoryId: string): InventoryStream {
  return `inventory-${inventoryId}`;
}

export function playerStream(playerId: string): PlayerStream {
  return `player-${playerId}`;
}

export function isInventoryStream(stream: StreamId): stream is InventoryStream {
  return stream.startsWith('inventory-');
}

export function subjectOf(stream: InventoryStream | PlayerStream): string {
  return stream.slice(stream.indexOf('-') + 1);
}

export function streamOf(event: DomainEvent): StreamId {
  if ('inventoryId' in event) return inventoryStream(event.inventoryId);
  return 'playerId' in event ? playerStream(event.playerId) : CATALOG_STREAM;
}
