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

const IN_TIMELINES: Record<Exclude<DomainEvent, CatalogPublished>['type'], true> = {
  InventoryCreated: true,
  InventoryFrozen: true,
  InventoryUnfrozen: true,
  ItemAdded: true,
  ItemRemoved: true,
  ItemSent: true,
  ItemReceived: true,
  ItemMoved: true,
  ItemEquipped: true,
  ItemUnequipped: true,
  StackSplit: true,
  StackMerged: true,
  AttributesChanged: true,
  ContainerResized: true,
  CurrencyCredited: true,
  CurrencyDebited: true,
  CurrencySent: true,
  CurrencyReceived: true,
  CommandReverted: true,
  CommandAccepted: true,
  CommandRejected: true,
  PlayerTeleported: true,
  PlayerMoved: true,
  MoveRejected: true,
};

/** Of inventories and players. */
export const EVENT_TYPES = Object.keys(IN_TIMELINES);
