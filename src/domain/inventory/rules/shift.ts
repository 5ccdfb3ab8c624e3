import { Rejection } from '../../rejection';
import type { Draft } from '../draft';
import type { Slot } from '../events';
import { goodsFrom } from '../placement';
import { fit, noRoom, refusesEntry, roomIn, type Need, type Target } from '../room';
import type { RuledInventory } from '../ruled-inventory';
import { decodeAttributes, slotOf, type Stack } from '../stack';

// What the operations that rearrange existing stacks have in common.

export type ShiftType = 'ItemMoved' | 'ItemEquipped' | 'ItemUnequipped' | 'StackSplit' | 'StackMerged';

export interface Relocation {
  readonly source: RuledInventory;
  readonly stack: Stack;
  readonly quantity: number;
  readonly target: Target;
  /** The net growth at the target. */
  readonly need: Need;
}

/** Why `destination` cannot take some of a stack at an exact target. */
export function refusesRelocation(
  destination: RuledInventory,
  { source, stack, quantity, target, need }: Relocation,
  whenFull: 'container_full' | 'inventory_full' = 'container_full',
): Rejection | undefined {
  const from = source === destination ? stack.container : undefined;
  if (from !== undefined && destination.totals.isWithin(target.container.id, stack.id)) {
    const detail = `Container "${target.container.id}" is stack "${stack.id}", or lies inside it.`;
    const details = { inventoryId: destination.id, stackId: stack.id, container: target.container.id };
    return new Rejection('container_cycle', detail, details);
  }
  const goods = goodsFrom(source, stack, quantity, from);
  const room = roomIn(destination, target, goods.item, from);
  const refusal = refusesEntry(destination, target, room, goods);
  if (refusal) return refusal;
  const { times, gauge } = fit(room, need);
  if (times > 0) return undefined;
  // Fewer would fit only if their own weight is all that is in the way.
  const { weight } = goods.item;
  const isDivisible = gauge.limit === 'maxWeight' && need.weight === weight * BigInt(quantity);
  const fits = isDivisible ? fit(room, { slots: 0, items: 0, weight }).times : 0;
  return noRoom(whenFull, destination, { itemId: stack.itemId, requested: quantity, fits }, gauge);
}

export function targetOf(inventory: RuledInventory, stack: Stack): Target {
  return { container: inventory.containerOf(stack), slotIndex: stack.slotIndex };
}

/** Moves some of a stack onto another or into an empty slot, and returns the id of the stack there. */
export function emitShift(
  draft: Draft,
  inventory: RuledInventory,
  type: ShiftType,
  stack: Stack,
  to: Slot & { readonly onto?: Stack; readonly quantity?: number },
): string {
  const { onto, quantity = stack.quantity } = to;
  const remaining = stack.quantity - quantity;
  const toStackId = onto?.id ?? (remaining === 0 ? stack.id : draft.given.newId());
  draft.emit(inventory.id, type, {
    stackId: stack.id,
    itemId: stack.itemId,
    attributes: decodeAttributes(stack.attributes),
    quantity,
    from: slotOf(stack),
    to: slotOf(to),
    toStackId,
    remaining,
    resultingQuantity: (onto?.quantity ?? 0) + quantity,
  });
  return toStackId;
}
