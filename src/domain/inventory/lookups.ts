import { LIMITS } from '../../limits';
import type { ItemRule } from '../catalog/rules';
import { Rejection, type ReasonCode } from '../rejection';
import type { Draft } from './draft';
import type { ItemSelector, Place } from './operations';
import type { Target } from './room';
import type { Container, RuledInventory } from './ruled-inventory';
import type { Stack } from './stack';

// These turn what an operation names into the thing itself, or into the rejection for its absence.

export function isQuantity(value: unknown): value is number {
  return Number.isSafeInteger(value) && (value as number) > 0;
}

export function badQuantity(requested: number, max = Number.MAX_SAFE_INTEGER): Rejection | undefined {
  if (isQuantity(requested) && requested <= max) return undefined;
  const detail =
    max < 1 ? 'A stack of one cannot be split.' : `${requested} is not a whole number from 1 to ${max}.`;
  return new Rejection('invalid_quantity', detail, { requested, min: 1, max });
}

const CATALOG_ENTRIES = {
  itemId: ['invalid_item', 'Item'],
  currency: ['invalid_currency', 'Currency'],
  recipeId: ['invalid_recipe', 'Recipe'],
  type: ['invalid_inventory_type', 'Inventory type'],
} as const satisfies Record<string, [ReasonCode, string]>;

/** What is retired can still be held, but no more of it is made. */
export function findInCatalog<Entry extends { retired?: boolean }>(
  entries: ReadonlyMap<string, Entry>,
  field: keyof typeof CATALOG_ENTRIES,
  id: string,
  purpose: 'to make' | 'to hold',
): Entry | Rejection {
  const entry = entries.get(id);
  if (entry && (purpose === 'to hold' || !entry.retired)) return entry;
  const [reasonCode, noun] = CATALOG_ENTRIES[field];
  const detail = `${noun} "${id}" is ${entry ? 'retired' : 'not in the catalog'}.`;
  return new Rejection(reasonCode, detail, { [field]: id, retired: entry !== undefined });
}

export function resolveName(draft: Draft, idOrName: string): string {
  return draft.names.get(idOrName) ?? idOrName;
}

export function findStack(draft: Draft, inventory: RuledInventory, stackId: string): Stack | Rejection {
  return (
    inventory.holdings.get(resolveName(draft, stackId)) ??
    new Rejection('unknown_stack', `"${inventory.id}" has no stack "${stackId}".`, {
      inventoryId: inventory.id,
      stackId,
    })
  );
}

export function findContainer(
  draft: Draft,
  inventory: RuledInventory,
  container: string,
): Container | Rejection {
  return inventory.container(resolveName(draft, container)) ?? unknownContainer(inventory, container);
}

export function unknownContainer({ id }: RuledInventory, container: string): Rejection {
  return new Rejection('unknown_container', `"${id}" has no container "${container}".`, {
    inventoryId: id,
    container,
  });
}

export function findTarget(draft: Draft, inventory: RuledInventory, place: Place): Target | Rejection {
  const container = findContainer(draft, inventory, place.container);
  return container instanceof Rejection ? container : targetIn(inventory, container, place.slotIndex);
}

export function targetIn(
  inventory: RuledInventory,
  container: Container,
  slotIndex?: number,
): Target | Rejection {
  if (slotIndex === undefined) return { container };
  const slots = Math.min(container.slots, LIMITS.stacksPerInventory);
  const exists = Number.isInteger(slotIndex) && slotIndex >= 0 && slotIndex < slots;
  // A slot beyond a lowered limit lasts while something is in it.
  if (exists || inventory.holdings.in(container.id).at(slotIndex)) return { container, slotIndex };
  const detail = `Container "${container.id}" has slots 0 to ${slots - 1}, not ${slotIndex}.`;
  return new Rejection('invalid_slot', detail, {
    inventoryId: inventory.id,
    container: container.id,
    slotIndex,
    slots,
  });
}

export function findSelector(
  draft: Draft,
  inventory: RuledInventory,
  { itemId, attributes, from }: ItemSelector,
): ItemSelector | Rejection {
  const item: ItemRule | Rejection = findInCatalog(inventory.rules.items, 'itemId', itemId, 'to hold');
  if (item instanceof Rejection) return item;
  const container = from === undefined ? undefined : findContainer(draft, inventory, from);
  return container instanceof Rejection ? container : { itemId, attributes, from: container?.id };
}

export function sameSourceAndTarget(what: string, details: Record<string, string>): Rejection {
  return new Rejection('same_source_and_target', `${what} is both the source and the target.`, details);
}
