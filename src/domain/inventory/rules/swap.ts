import { Rejection } from '../../rejection';
import type { Draft } from '../draft';
import { minus } from '../load';
import { findStack, sameSourceAndTarget } from '../lookups';
import type { Swap } from '../operations';
import { refusesOwnership } from '../ownership-limit';
import type { RuledInventory } from '../ruled-inventory';
import { slotOf, type Stack } from '../stack';
import { whole, type Outcome } from './outcome';
import { emitShift, refusesRelocation, targetOf } from './shift';
import { emitReceived, emitSent, pack } from './shipment';

export interface Side {
  readonly inventory: RuledInventory;
  readonly stack: Stack;
}

export function swap(draft: Draft, inventory: RuledInventory, operation: Omit<Swap, 'op'>): Outcome {
  const other = draft.open(operation.withInventoryId ?? inventory.id);
  if (other instanceof Rejection) return other;
  const stack = findStack(draft, inventory, operation.stackId);
  if (stack instanceof Rejection) return stack;
  const otherStack = findStack(draft, other, operation.withStackId);
  if (otherStack instanceof Rejection) return otherStack;
  if (stack === otherStack) {
    return sameSourceAndTarget(`Stack "${stack.id}"`, { inventoryId: inventory.id, stackId: stack.id });
  }
  const refusal = refusesSwap({ inventory, stack }, { inventory: other, stack: otherStack });
  if (refusal) return refusal;

  if (other === inventory) {
    emitShift(draft, inventory, 'ItemMoved', stack, slotOf(otherStack));
    emitShift(draft, inventory, 'ItemMoved', otherStack, slotOf(stack));
  } else {
    const shipments = [
      pack(draft, inventory, stack, other, {
        ...slotOf(otherStack),
        onto: undefined,
        quantity: stack.quantity,
      }),
      pack(draft, other, otherStack, inventory, {
        ...slotOf(stack),
        onto: undefined,
        quantity: otherStack.quantity,
      }),
    ];
    for (const shipment of shipments) emitSent(draft, shipment);
    for (const shipment of shipments) emitReceived(draft, shipment);
  }
  return whole(stack.quantity, stack.id);
}

export function refusesSwap(a: Side, b: Side): Rejection | undefined {
  // When one lies inside the other, the outer one goes first, so that the answer is the cycle.
  const isInside = a.inventory === b.inventory && a.inventory.totals.isWithin(a.stack.container, b.stack.id);
  const [first, second] = isInside ? [b, a] : [a, b];
  return refusesReplacing(first, second) ?? refusesReplacing(second, first);
}

function refusesReplacing(coming: Side, going: Side): Rejection | undefined {
  const { inventory: source, stack } = coming;
  const { inventory } = going;
  const need = { slots: 0, ...minus(source.totals.loadOf(stack), inventory.totals.loadOf(going.stack)) };
  const target = targetOf(inventory, going.stack);
  return (
    refusesRelocation(inventory, { source, stack, quantity: stack.quantity, target, need }) ??
    (source === inventory
      ? undefined
      : refusesOwnership(inventory, withContents(coming), withContents(going)))
  );
}

function withContents({ inventory, stack }: Side): Stack[] {
  return [stack, ...inventory.holdings.within([stack.id])];
}
