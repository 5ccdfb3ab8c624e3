import { present } from '../../invariant';
import { Rejection } from '../../rejection';
import type { Draft } from '../draft';
import { badQuantity, findStack, findTarget, sameSourceAndTarget } from '../lookups';
import type { Merge, MoveStack, Split } from '../operations';
import { canTopUp } from '../placement';
import { chooseSlot, fit, noRoom, occupantOf, roomIn, slotOccupied, type Target } from '../room';
import type { RuledInventory } from '../ruled-inventory';
import { slotOf, stacksMatch, type Stack } from '../stack';
import { whole, type Outcome } from './outcome';
import { emitShift, refusesRelocation, targetOf, type ShiftType } from './shift';

export function move(draft: Draft, inventory: RuledInventory, { stackId, to }: MoveStack): Outcome {
  const stack = findStack(draft, inventory, stackId);
  if (stack instanceof Rejection) return stack;
  const target = findTarget(draft, inventory, to);
  if (target instanceof Rejection) return target;

  const occupant = occupantOf(inventory, target);
  if (!occupant) return moveWhole(draft, inventory, 'ItemMoved', stack, target);
  if (occupant !== stack && !merges(inventory, stack, occupant)) return slotOccupied(inventory, occupant);
  return topUp(draft, inventory, stack, occupant);
}

/** To an empty slot. */
export function moveWhole(
  draft: Draft,
  inventory: RuledInventory,
  type: ShiftType,
  stack: Stack,
  target: Target,
): Outcome {
  const { quantity } = stack;
  const container = target.container.id;
  const need = { slots: container === stack.container ? 0 : 1, ...inventory.totals.loadOf(stack) };
  const refusal = refusesRelocation(inventory, { source: inventory, stack, quantity, target, need });
  if (refusal) return refusal;
  // No slot is free only in the stack's own container, where it can stay as it is.
  const slotIndex = chooseSlot(inventory, target, inventory.itemOf(stack));
  if (slotIndex !== undefined) emitShift(draft, inventory, type, stack, { container, slotIndex });
  return whole(quantity, stack.id);
}

export function merge(draft: Draft, inventory: RuledInventory, { stackId, intoStackId }: Merge): Outcome {
  const stack = findStack(draft, inventory, stackId);
  if (stack instanceof Rejection) return stack;
  const into = findStack(draft, inventory, intoStackId);
  if (into instanceof Rejection) return into;

  const { holdings } = inventory;
  if (
    stack !== into &&
    (!stacksMatch(stack, into) || holdings.isFilled(stack.id) || holdings.isFilled(into.id))
  ) {
    const why = stacksMatch(stack, into) ? 'one holds things' : 'their items or attributes differ';
    const detail = `"${stack.itemId}" cannot be merged into "${into.itemId}": ${why}.`;
    const ids = { stackId: stack.id, itemId: stack.itemId, intoStackId: into.id, intoItemId: into.itemId };
    return new Rejection('not_stackable', detail, { inventoryId: inventory.id, ...ids });
  }
  return topUp(draft, inventory, stack, into);
}

export function split(draft: Draft, inventory: RuledInventory, { stackId, quantity, to }: Split): Outcome {
  const stack = badQuantity(quantity) ?? findStack(draft, inventory, stackId);
  if (stack instanceof Rejection) return stack;
  const target =
    badQuantity(quantity, stack.quantity - 1) ??
    (to ? findTarget(draft, inventory, to) : { container: inventory.containerOf(stack) });
  if (target instanceof Rejection) return target;

  const occupant = occupantOf(inventory, target);
  if (occupant && occupant !== stack && !merges(inventory, stack, occupant))
    return slotOccupied(inventory, occupant);
  if (occupant) return topUp(draft, inventory, stack, occupant, quantity);

  const item = inventory.itemOf(stack);
  if (quantity > item.stackMax) return stackFull(inventory, stack, quantity, item.stackMax);
  const whenFull = to ? 'container_full' : 'inventory_full';
  const need = { slots: 1, items: 0, weight: item.weight * BigInt(quantity) };
  const refusal = refusesRelocation(
    inventory,
    { source: inventory, stack, quantity, target, need },
    whenFull,
  );
  if (refusal) return refusal;
  // Unlike its weight, the new stack is also new to the containers that were already around it.
  const oneMore = fit(roomIn(inventory, target, item), { slots: 0, items: 1, weight: 0n });
  if (oneMore.times === 0) {
    return noRoom(whenFull, inventory, { itemId: item.id, requested: quantity, fits: 0 }, oneMore.gauge);
  }
  const slotIndex = present(chooseSlot(inventory, target, item), 'a free slot');
  const slot = { container: target.container.id, slotIndex, quantity };
  return whole(quantity, emitShift(draft, inventory, 'StackSplit', stack, slot));
}

function merges(inventory: RuledInventory, stack: Stack, into: Stack): boolean {
  return stacksMatch(stack, into) && canTopUp(inventory, stack) && canTopUp(inventory, into);
}

/** Moves `exactly` so many onto a matching stack, or else as many as it takes. */
function topUp(
  draft: Draft,
  inventory: RuledInventory,
  stack: Stack,
  onto: Stack,
  exactly?: number,
): Outcome {
  if (stack === onto) {
    return sameSourceAndTarget(`Stack "${stack.id}"`, { inventoryId: inventory.id, stackId: stack.id });
  }
  const item = inventory.itemOf(stack);
  const requested = exactly ?? stack.quantity;
  const quantity = Math.max(0, Math.min(requested, item.stackMax - onto.quantity));
  if (quantity < (exactly ?? 1)) return stackFull(inventory, onto, requested, quantity);

  const need = { slots: 0, items: 0, weight: item.weight * BigInt(quantity) };
  const target = targetOf(inventory, onto);
  const refusal = refusesRelocation(inventory, { source: inventory, stack, quantity, target, need });
  if (refusal) return refusal;
  emitShift(draft, inventory, 'StackMerged', stack, { onto, quantity, ...slotOf(onto) });
  return { requested, done: quantity, stackId: onto.id };
}

function stackFull(inventory: RuledInventory, stack: Stack, requested: number, fits: number): Rejection {
  const { id: itemId, stackMax: limit } = inventory.itemOf(stack);
  const detail = `A stack of "${itemId}" holds at most ${limit}, so ${fits} of ${requested} would fit.`;
  const details = { inventoryId: inventory.id, stackId: stack.id, itemId, requested, fits, limit };
  return new Rejection('stack_full', detail, details);
}
