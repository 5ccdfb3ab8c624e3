import { present } from '../../invariant';
import { Rejection } from '../../rejection';
import type { Draft } from '../draft';
import { badQuantity, findSelector, findStack } from '../lookups';
import type { Remove } from '../operations';
import type { RuledInventory } from '../ruled-inventory';
import { notEnough, stacksOfItem } from '../selection';
import { placed, type Stack } from '../stack';
import type { Outcome } from './outcome';

export interface Source {
  readonly itemId: string;
  /** Looks afresh each time that it is called. */
  readonly stacks: () => Iterable<Stack>;
}

/** The stacks that an operation takes from: the one it names, or those of an item. */
export function findSource(
  draft: Draft,
  inventory: RuledInventory,
  { stackId, itemId, attributes, from }: Omit<Remove, 'op' | 'quantity'>,
  manner: { takesBagsWhole: boolean },
): Source | Rejection {
  if (stackId !== undefined) {
    const stack = findStack(draft, inventory, stackId);
    return stack instanceof Rejection ? stack : { itemId: stack.itemId, stacks: () => [stack] };
  }
  const selector = findSelector(draft, inventory, {
    itemId: present(itemId, 'an item id'),
    attributes,
    from,
  });
  if (selector instanceof Rejection) return selector;
  return { itemId: selector.itemId, stacks: () => stacksOfItem(inventory, selector, manner) };
}

export function remove(draft: Draft, inventory: RuledInventory, operation: Remove): Outcome {
  return badQuantity(operation.quantity) ?? destroyItems(draft, inventory, operation);
}

export function destroyItems(
  draft: Draft,
  inventory: RuledInventory,
  operation: Omit<Remove, 'op'>,
  recipeId?: string,
): Outcome {
  const source = findSource(draft, inventory, operation, { takesBagsWhole: false });
  return source instanceof Rejection ? source : destroyFrom(draft, inventory, source, operation, recipeId);
}

export function destroyFrom(
  draft: Draft,
  inventory: RuledInventory,
  source: Source,
  { quantity: requested, partial }: Pick<Remove, 'quantity' | 'partial'>,
  recipeId?: string,
): Outcome {
  const takes: [stack: Stack, quantity: number][] = [];
  const spared: Stack[] = [];
  let done = 0;
  for (const stack of source.stacks()) {
    if (inventory.holdings.isFilled(stack.id)) {
      spared.push(stack);
      continue;
    }
    const quantity = Math.min(stack.quantity, requested - done);
    takes.push([stack, quantity]);
    done += quantity;
    if (done === requested) break;
  }
  if (done < requested && !partial) {
    const [bag] = spared;
    if (bag && done + spared.length >= requested) return bagNotEmpty(inventory, bag, requested, done);
    return notEnough(inventory, source.itemId, requested, done);
  }
  for (const [stack, quantity] of takes) emitRemoved(draft, inventory, stack, quantity, recipeId);
  return { requested, done };
}

export function emitRemoved(
  draft: Draft,
  inventory: RuledInventory,
  stack: Stack,
  quantity: number,
  recipeId?: string,
): void {
  const resultingQuantity = stack.quantity - quantity;
  draft.emit(
    inventory.id,
    'ItemRemoved',
    Object.assign(placed(stack, quantity), { resultingQuantity, recipeId }),
  );
}

function bagNotEmpty(inventory: RuledInventory, bag: Stack, requested: number, available: number): Rejection {
  const holds = inventory.totals.inside(bag.id).items;
  const detail = `Removing "${bag.itemId}" would destroy the ${holds} stack(s) inside it.`;
  const details = {
    inventoryId: inventory.id,
    container: bag.id,
    itemId: bag.itemId,
    holds,
    requested,
    available,
  };
  return new Rejection('container_not_empty', detail, details);
}
