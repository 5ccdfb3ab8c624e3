import { Rejection } from '../rejection';
import type { ItemSelector } from './operations';
import type { RuledInventory } from './ruled-inventory';
import { encodeAttributes, type Stack } from './stack';

/**
 * Stacks of one item in the order they are taken: containers as declared with named slots last, and in each
 * its own stacks by slot before those in its bags. A stack may be taken out as soon as it is yielded.
 */
export function* stacksOfItem(
  inventory: RuledInventory,
  { itemId, attributes, from }: ItemSelector,
  { takesBagsWhole }: { takesBagsWhole: boolean },
): Generator<Stack> {
  const { holdings } = inventory;
  if (holdings.quantityOf(itemId) === 0) return;
  const wanted = attributes === 'any' ? undefined : encodeAttributes(attributes);
  const matches = (stack: Stack): boolean =>
    stack.itemId === itemId && (wanted ?? stack.attributes) === stack.attributes;

  let bagsIn: Map<string | undefined, Stack[]> | undefined;
  const pending = from === undefined ? rootsInTakingOrder(inventory).reverse() : [from];
  for (let id = pending.pop(); id !== undefined; id = pending.pop()) {
    for (const stack of holdings.in(id, itemId).stacks.slice()) if (matches(stack)) yield stack;
    bagsIn ??= groupByContainer(holdings.filledBags().sort((a, b) => b.slotIndex - a.slotIndex));
    for (const bag of bagsIn.get(id) ?? []) if (!(takesBagsWhole && matches(bag))) pending.push(bag.id);
  }
}

export function rootsInTakingOrder({ roots }: RuledInventory): string[] {
  return roots.sort((a, b) => Number(!!a.rule.slotNames) - Number(!!b.rule.slotNames)).map(({ id }) => id);
}

export function groupByContainer<Entry extends { container: string | undefined }>(
  stacks: readonly Entry[],
): Map<string | undefined, Entry[]> {
  const groups = new Map<string | undefined, Entry[]>();
  for (const stack of stacks) {
    const group = groups.get(stack.container);
    if (group) group.push(stack);
    else groups.set(stack.container, [stack]);
  }
  return groups;
}

export function notEnough(
  inventory: RuledInventory,
  itemId: string,
  requested: number,
  available: number,
): Rejection {
  const held = inventory.holdings.quantityOf(itemId);
  const aside = held > available ? ` (of ${held} held in all)` : '';
  const detail = `"${inventory.id}" can give ${available} of ${requested} "${itemId}"${aside}.`;
  const details = { inventoryId: inventory.id, itemId, requested, available, held };
  return new Rejection('insufficient_quantity', detail, details);
}
