import type { LabelledEvent, Schemas } from '../client';

export type GameEvent = Exclude<Schemas['GameEvent'], { type: 'CatalogPublished' }>;

/** The API leaves the `data` of a timeline's entry untyped; here its `type` tells the shape. */
export type Entry = LabelledEvent & GameEvent & { readonly at: string; readonly text: string };

export interface GoodsChange {
  readonly inventoryId: string;
  /** The id of an item or a currency. */
  readonly goods: string;
  readonly quantity: number;
}

const LOSSES: readonly string[] = ['ItemRemoved', 'ItemSent', 'CurrencyDebited', 'CurrencySent'];

/** What an event adds to its inventory or takes from it, with what a traded bag holds. */
export function goodsChangesOf(event: Schemas['GameEvent']): GoodsChange[] {
  if (!('inventoryId' in event) || event.type === 'CommandAccepted') return [];
  const { inventoryId, data } = event;
  const sign = LOSSES.includes(event.type) ? -1 : 1;
  if ('currency' in data) return [{ inventoryId, goods: data.currency, quantity: sign * data.amount }];
  if (!('resultingQuantity' in data) || 'remaining' in data) return [];
  return [data, ...(data.contents ?? [])].map(({ itemId, quantity }) => {
    return { inventoryId, goods: itemId, quantity: sign * quantity };
  });
}

/** Why it was refused, or would have been if the rules were enforced. */
export function violationOf(event: Schemas['GameEvent']): Schemas['Violation'] | undefined {
  if (event.type === 'CommandRejected' || event.type === 'MoveRejected') return event.data;
  return event.type === 'PlayerMoved' || event.type === 'PlayerTeleported' ? event.data.violation : undefined;
}
