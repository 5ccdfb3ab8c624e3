import type { ItemRule } from '../../catalog/rules';
import type { Path } from '../../mistake';
import { Rejection } from '../../rejection';
import type { Draft } from '../draft';
import { ownedRoom } from '../ownership-limit';
import { newGoods, planPlacement } from '../placement';
import { namedSlotsFor, type Target } from '../room';
import type { RuledInventory } from '../ruled-inventory';
import { emitAdded } from '../rules/add';
import { moveWhole } from '../rules/rearrange';
import { stacksOfItem } from '../selection';
import { NO_ATTRIBUTES, type Stack } from '../stack';
import type { Stocker } from './stocker';

/** Of each item, what `items` counts and no stack has yet taken. */
export type Unplaced = Map<ItemRule, number>;

/** Fills the slots that a save's `equipped` names: from what is unplaced, or else with a restored stack. */
export function restoreEquipment(stocker: Stocker, equipped: Map<string, string>, unplaced: Unplaced): void {
  const { draft, inventory, findings } = stocker;
  const unserved = new Map(equipped);

  function equip(path: Path, slotName: string, itemId: string): Rejection | undefined {
    const target = findNamedSlot(inventory, slotName);
    if (!target) return new Rejection('invalid_slot', `There is no slot "${slotName}".`, {});
    const occupant = inventory.holdings.in(target.container.id).at(target.slotIndex);
    if (occupant?.itemId === itemId) return undefined;
    if (occupant) return new Rejection('slot_occupied', `The stacks put "${occupant.itemId}" there.`, {});

    const item = inventory.rules.items.get(itemId);
    if (item && !namedSlotsFor(target.container, item).includes(target.slotIndex)) {
      return new Rejection('slot_mismatch', `"${itemId}" cannot be equipped as ${slotName}.`, {});
    }
    const quantity = item ? shareOf(item) : 0;
    if (item && quantity > 0) {
      const refusal = addEquipped(stocker, path, item, quantity, target);
      if (!refusal) unplaced.set(item, (unplaced.get(item) ?? 0) - quantity);
      return refusal;
    }
    for (const stack of stacksOfItem(inventory, { itemId, attributes: 'any' }, { takesBagsWhole: false })) {
      if (inventory.slotNameOf(stack) === undefined) return moveToSlot(draft, inventory, stack, target);
    }
    return new Rejection('insufficient_quantity', `The save holds no "${itemId}" to equip.`, {});
  }

  /** Up to a full stack, less one for each later slot that names the same item. */
  function shareOf(item: ItemRule): number {
    const available = Math.min(unplaced.get(item) ?? 0, ownedRoom(inventory, item));
    const reserved = [...unserved.values()].filter((itemId) => itemId === item.id).length;
    return Math.min(available, item.stackMax, Math.max(1, available - reserved));
  }

  for (const [slotName, itemId] of equipped) {
    unserved.delete(slotName);
    const path = ['equipped', slotName];
    const refusal = equip(path, slotName, itemId);
    if (refusal) findings.note(path, refusal);
  }
}

/** A patch may have moved the name to another container, leaving a retired slot of that name behind. */
function findNamedSlot({ roots }: RuledInventory, name: string): Required<Target> | undefined {
  const slots = roots
    .map((container) => ({ container, slotIndex: container.rule.slotNames?.indexOf(name) ?? -1 }))
    .filter(({ slotIndex }) => slotIndex >= 0);
  return (
    slots.find(({ container: { rule } }) => !rule.retired && !rule.retiredSlots.includes(name)) ?? slots[0]
  );
}

/** Added and then equipped, as in play, unless only the slot itself can take it. */
function addEquipped(
  stocker: Stocker,
  path: Path,
  item: ItemRule,
  quantity: number,
  target: Target,
): Rejection | undefined {
  const { draft, inventory } = stocker;
  const goods = newGoods(item, NO_ATTRIBUTES, quantity);
  const [landing] = planPlacement(inventory, goods).landings();
  const isOneNewStack = landing?.quantity === quantity && !landing.onto;
  if (!isOneNewStack || planPlacement(inventory, goods, target).obstacle) {
    const made = stocker.placeExactly(path, goods, target);
    return made instanceof Rejection ? made : undefined;
  }
  const stack = inventory.holdings.require(emitAdded(draft, inventory, goods, [landing]) ?? '');
  return moveToSlot(draft, inventory, stack, target);
}

function moveToSlot(
  draft: Draft,
  inventory: RuledInventory,
  stack: Stack,
  slot: Target,
): Rejection | undefined {
  const outcome = moveWhole(draft, inventory, 'ItemEquipped', stack, slot);
  return outcome instanceof Rejection ? outcome : undefined;
}
