import { LIMITS } from '../../../limits';
import { Rejection } from '../../rejection';
import type { Draft } from '../draft';
import { badQuantity, findContainer, findStack } from '../lookups';
import type { Resize, SetAttributes } from '../operations';
import type { RuledInventory } from '../ruled-inventory';
import { decodeAttributes, encodeAttributes, placed } from '../stack';
import { whole, type Outcome } from './outcome';

export function setAttributes(draft: Draft, inventory: RuledInventory, operation: SetAttributes): Outcome {
  const stack = findStack(draft, inventory, operation.stackId);
  if (stack instanceof Rejection) return stack;
  const attributes = encodeAttributes(operation.attributes);
  if (attributes !== stack.attributes) {
    const previousAttributes = decodeAttributes(stack.attributes);
    draft.emit(inventory.id, 'AttributesChanged', {
      ...placed({ ...stack, attributes }),
      previousAttributes,
    });
  }
  return whole(stack.quantity, stack.id);
}

export function resize(draft: Draft, inventory: RuledInventory, operation: Omit<Resize, 'op'>): Outcome {
  const { slots } = operation;
  const container =
    badQuantity(slots, LIMITS.stacksPerInventory) ?? findContainer(draft, inventory, operation.container);
  if (container instanceof Rejection) return container;
  const where = { inventoryId: inventory.id, container: container.id };
  if (container.rule.slotNames) {
    const detail = `Container "${container.id}" has named slots, which only the catalog can change.`;
    return new Rejection('slot_mismatch', detail, { ...where, slots: container.rule.slotNames });
  }
  const needed = inventory.holdings.in(container.id).extent;
  if (slots < needed) {
    const detail = `Container "${container.id}" has a stack in slot ${needed - 1}, so it needs ${needed} slots.`;
    return new Rejection('container_not_empty', detail, { ...where, requested: slots, needed });
  }
  // A size equal to the catalog's is recorded too, or a patch could take a bought upgrade away.
  if (slots !== container.slots || !container.isResized) {
    const previousSlots = Number.isFinite(container.slots) ? container.slots : null;
    draft.emit(inventory.id, 'ContainerResized', { container: container.id, slots, previousSlots });
  }
  return whole(slots);
}
