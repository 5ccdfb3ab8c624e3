import { Rejection } from '../../rejection';
import type { Draft } from '../draft';
import { findStack } from '../lookups';
import type { Equip } from '../operations';
import { goodsFrom, planPlacement } from '../placement';
import { namedSlotsFor } from '../room';
import type { RuledInventory } from '../ruled-inventory';
import { slotOf } from '../stack';
import { whole, type Outcome } from './outcome';
import { moveWhole } from './rearrange';
import { emitShift } from './shift';
import { refusesSwap } from './swap';

export function equip(draft: Draft, inventory: RuledInventory, { stackId }: Equip): Outcome {
  const stack = findStack(draft, inventory, stackId);
  if (stack instanceof Rejection) return stack;
  const item = inventory.itemOf(stack);
  const slots = inventory.roots
    .filter(({ rule }) => !rule.retired)
    .flatMap((container) =>
      namedSlotsFor(container, item).map((slotIndex) => {
        return { container, slotIndex, occupant: inventory.holdings.in(container.id).at(slotIndex) };
      }),
    );
  if (slots.some(({ occupant }) => occupant === stack)) return whole(stack.quantity, stack.id);

  const slot = slots.find(({ occupant }) => !occupant) ?? slots[0];
  if (!slot) {
    const detail = `"${inventory.id}" has no slot in which "${item.id}" can be equipped.`;
    const details = {
      inventoryId: inventory.id,
      stackId: stack.id,
      itemId: item.id,
      equipSlot: item.equipSlots,
    };
    return new Rejection('slot_mismatch', detail, details);
  }
  const { occupant } = slot;
  if (!occupant) return moveWhole(draft, inventory, 'ItemEquipped', stack, slot);

  const refusal = refusesSwap({ inventory, stack }, { inventory, stack: occupant });
  if (refusal) return refusal;
  emitShift(draft, inventory, 'ItemUnequipped', occupant, slotOf(stack));
  emitShift(draft, inventory, 'ItemEquipped', stack, slotOf(occupant));
  return whole(stack.quantity, stack.id);
}

export function unequip(draft: Draft, inventory: RuledInventory, { stackId }: Equip): Outcome {
  const stack = findStack(draft, inventory, stackId);
  if (stack instanceof Rejection) return stack;
  if (!inventory.containerOf(stack).rule.slotNames) {
    const details = { inventoryId: inventory.id, stackId: stack.id, itemId: stack.itemId, ...slotOf(stack) };
    return new Rejection('slot_mismatch', `Stack "${stack.id}" is not equipped.`, details);
  }
  const plan = planPlacement(inventory, goodsFrom(inventory, stack, stack.quantity, stack.container));
  if (plan.obstacle) return plan.obstacle(stack.quantity, plan.fits);
  let last: string | undefined;
  for (const landing of plan.landings()) {
    last = emitShift(draft, inventory, 'ItemUnequipped', inventory.holdings.require(stack.id), landing);
  }
  return whole(stack.quantity, last);
}
