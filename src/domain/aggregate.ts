import type { CatalogPublished } from './catalog/published-catalog';
import type { InventoryEvent } from './inventory/events';
import type { Journal } from './journal';
import type { PlayerEvent } from './movement/events';

export type DomainEvent = InventoryEvent | PlayerEvent | CatalogPublished;

/** State that is a fold of one stream's events. */
export interface Aggregate<Event extends DomainEvent = DomainEvent> {
  /** Roughly the memory held, for bounding caches. */
  readonly bytes: number;
  /** Warns that the next events were decided under this version, so older derived data may not fit them. */
  adoptCatalog?(version: number): void;
  /** The only way that state changes. It consults no rules. With a journal, it can be taken back. */
  evolve(event: Event, journal?: Journal): void;
  /** Plain JSON that the constructor takes back. */
  toSnapshot(): unknown;
}

export function isRejection(event: DomainEvent): boolean {
  return event.type === 'CommandRejected' || event.type === 'MoveRejected';
}
