import type { Draft } from '../draft';
import type { PlacedStack } from '../events';
import type { Landing } from '../placement';
import type { RuledInventory } from '../ruled-inventory';
import { placed, slotOf, type Stack } from '../stack';

/** Some of a stack on its way to another inventory. Both ends are written from it, so they always agree. */
export interface Shipment {
  readonly fromInventoryId: string;
  readonly toInventoryId: string;
  readonly stack: Stack;
  readonly landing: Landing;
  readonly toStackId: string;
  readonly contents: readonly PlacedStack[] | undefined;
}

/**
 * Two inventories were read at different moments, and a stack that went from one to the other shows in both.
 * Trying the command out on them could not be taken back.
 */
export class SeenTwice extends Error {}

export function pack(
  draft: Draft,
  source: RuledInventory,
  stack: Stack,
  destination: RuledInventory,
  landing: Landing,
): Shipment {
  const { holdings } = source;
  const inside = holdings.isFilled(stack.id) ? holdings.within([stack.id]) : undefined;
  const hasArrived = ({ id }: Stack): boolean => destination.holdings.get(id) !== undefined;
  if (hasArrived(stack) || inside?.some(hasArrived))
    throw new SeenTwice(`A stack is in both "${source.id}" and "${destination.id}"`);
  return {
    fromInventoryId: source.id,
    toInventoryId: destination.id,
    stack,
    landing,
    toStackId: landing.onto?.id ?? (landing.quantity === stack.quantity ? stack.id : draft.given.newId()),
    contents: inside?.map((inner) => placed(inner)),
  };
}

export function emitSent(draft: Draft, shipment: Shipment): void {
  const { fromInventoryId, toInventoryId, stack, landing, toStackId, contents } = shipment;
  draft.emit(
    fromInventoryId,
    'ItemSent',
    Object.assign(placed(stack, landing.quantity), {
      resultingQuantity: stack.quantity - landing.quantity,
      toInventoryId,
      toStackId,
      to: slotOf(landing),
      contents,
    }),
  );
}

export function emitReceived(draft: Draft, shipment: Shipment): void {
  const { fromInventoryId, toInventoryId, stack, landing, toStackId, contents } = shipment;
  draft.emit(
    toInventoryId,
    'ItemReceived',
    Object.assign(placed(stack, landing.quantity), slotOf(landing), {
      stackId: toStackId,
      // A size belongs to the stack that was resized, not to those taken from it.
      slots: toStackId === stack.id ? stack.slots : landing.onto?.slots,
      resultingQuantity: (landing.onto?.quantity ?? 0) + landing.quantity,
      fromInventoryId,
      fromStackId: stack.id,
      from: slotOf(stack),
      contents,
    }),
  );
}
