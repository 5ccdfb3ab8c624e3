import { Rejection } from '../../rejection';
import type { Draft } from '../draft';
import { badQuantity, findInCatalog, findTarget } from '../lookups';
import type { Add } from '../operations';
import { newGoods, planPlacement, type Goods, type Landing } from '../placement';
import type { RuledInventory } from '../ruled-inventory';
import { decodeAttributes, encodeAttributes } from '../stack';
import type { Outcome } from './outcome';

export function add(draft: Draft, inventory: RuledInventory, operation: Add): Outcome {
  return badQuantity(operation.quantity) ?? makeItems(draft, inventory, operation);
}

export function makeItems(
  draft: Draft,
  inventory: RuledInventory,
  { itemId, quantity, attributes, to, partial }: Omit<Add, 'op'>,
  recipeId?: string,
): Outcome {
  const item = findInCatalog(inventory.rules.items, 'itemId', itemId, 'to make');
  if (item instanceof Rejection) return item;
  const target = to && findTarget(draft, inventory, to);
  if (target instanceof Rejection) return target;

  const goods = newGoods(item, encodeAttributes(attributes), quantity);
  const plan = planPlacement(inventory, goods, target);
  if (plan.obstacle && !partial) return plan.obstacle(quantity, plan.fits);
  const stackId = emitAdded(draft, inventory, goods, plan.landings(), recipeId);
  return { requested: quantity, done: plan.fits, stackId };
}

/** Returns the last stack made or filled. */
export function emitAdded(
  draft: Draft,
  inventory: RuledInventory,
  goods: Goods,
  landings: Iterable<Landing>,
  recipeId?: string,
): string | undefined {
  const itemId = goods.item.id;
  const attributes = decodeAttributes(goods.attributes);
  let stackId: string | undefined;
  for (const { container, slotIndex, onto, quantity } of landings) {
    stackId = onto?.id ?? draft.given.newId();
    const resultingQuantity = (onto?.quantity ?? 0) + quantity;
    const added = {
      stackId,
      itemId,
      attributes,
      quantity,
      container,
      slotIndex,
      resultingQuantity,
      recipeId,
    };
    draft.emit(inventory.id, 'ItemAdded', added);
    if (draft.isTooLarge) break;
  }
  return stackId;
}
