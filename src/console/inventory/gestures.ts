import type { Schemas } from '../../client';
import type { Operation } from '../acting/use-command';
import type { Contents, Slot, Stack } from './board';

/** What is put on a bag goes into it. */
export function placeFor(contents: Contents, { container, slotIndex }: Slot): Schemas['Place'] {
  const occupant = contents.at({ container, slotIndex });
  return occupant && contents.isBag(occupant) ? { container: occupant.id } : { container, slotIndex };
}

/** What putting a whole stack on a slot means. Whether it is allowed is for the service to say. */
export function operationFor(
  contents: Contents,
  stack: Stack,
  slot: Slot,
  item: Schemas['ItemDefinition'] | undefined,
): Operation {
  const stackId = stack.id;
  const occupant = contents.at(slot);
  const isStackable = !item || (item.stackMax ?? 1) > 1;
  if (occupant && isStackable && !contents.isBag(occupant) && isMatch(stack, occupant))
    return { op: 'merge', stackId, intoStackId: occupant.id };
  if (isOnlySlotFor(item, contents, slot)) return { op: 'equip', stackId };
  if (!occupant || contents.isBag(occupant)) return { op: 'move', stackId, to: placeFor(contents, slot) };
  return { op: 'swap', stackId, withStackId: occupant.id };
}

/** The service writes equal attributes the same way. */
function isMatch(a: Stack, b: Stack): boolean {
  return a.itemId === b.itemId && JSON.stringify(a.attributes) === JSON.stringify(b.attributes);
}

/** `equip` picks the slot itself, so it is used only where it has no choice. */
function isOnlySlotFor(item: Schemas['ItemDefinition'] | undefined, contents: Contents, slot: Slot): boolean {
  const wanted = [item?.equipSlot ?? []].flat();
  const fitting = contents.roots
    .flatMap(({ slots }) => (Array.isArray(slots) ? slots : []))
    .filter((name) => wanted.includes(name));
  return fitting.length === 1 && fitting[0] === contents.nameOf(slot);
}
