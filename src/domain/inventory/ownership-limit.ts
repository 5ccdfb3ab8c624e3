import type { ItemRule } from '../catalog/rules';
import { Rejection } from '../rejection';
import type { RuledInventory } from './ruled-inventory';
import type { Stack } from './stack';

/** How many more of an item the inventory may own. */
export function ownedRoom(
  inventory: RuledInventory,
  item: ItemRule,
  limit = inventory.maxOwned(item),
): number {
  return Math.max(0, limit - inventory.holdings.quantityOf(item.id));
}

export function tooManyOwned(
  inventory: RuledInventory,
  item: ItemRule,
  requested: number,
  fits: number,
): Rejection {
  const limit = inventory.maxOwned(item);
  // A transfer has by now delivered what fits, which the rejection will take back.
  const held = fits > 0 ? limit - fits : inventory.holdings.quantityOf(item.id);
  const detail = `"${inventory.id}" may own ${limit} "${item.id}", so ${fits} of ${requested} would fit.`;
  const details = { inventoryId: inventory.id, itemId: item.id, requested, fits, limit, held };
  return new Rejection('max_owned_exceeded', detail, details);
}

/** Checks `maxOwned` on the result of whole stacks coming and going. */
export function refusesOwnership(
  inventory: RuledInventory,
  arriving: readonly Pick<Stack, 'itemId' | 'quantity'>[],
  leaving: readonly Stack[] = [],
): Rejection | undefined {
  const gains = new Map<string, number>();
  for (const { itemId, quantity } of arriving) gains.set(itemId, (gains.get(itemId) ?? 0) + quantity);
  for (const { itemId, quantity } of leaving) gains.set(itemId, (gains.get(itemId) ?? 0) - quantity);
  for (const [itemId, gain] of gains) {
    const item = inventory.itemOf({ itemId });
    const room = ownedRoom(inventory, item);
    if (gain > room) return tooManyOwned(inventory, item, gain, room);
  }
  return undefined;
}
