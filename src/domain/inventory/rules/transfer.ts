import { Rejection } from '../../rejection';
import type { Draft } from '../draft';
import { badQuantity, findContainer, findTarget, resolveName, sameSourceAndTarget } from '../lookups';
import type { Transfer } from '../operations';
import { goodsFrom, planPlacement, type Obstacle } from '../placement';
import type { Target } from '../room';
import type { RuledInventory } from '../ruled-inventory';
import { notEnough, rootsInTakingOrder } from '../selection';
import type { Stack } from '../stack';
import type { Outcome } from './outcome';
import { findSource } from './remove';
import { emitReceived, emitSent, pack } from './shipment';

interface Consignment {
  readonly stacks: Iterable<Stack>;
  readonly requested: number;
}

export function transfer(draft: Draft, source: RuledInventory, operation: Transfer): Outcome {
  const { toInventoryId, quantity, to, partial } = operation;
  const destination =
    (quantity === undefined ? undefined : badQuantity(quantity)) ??
    openCounterparty(draft, source, toInventoryId);
  if (destination instanceof Rejection) return destination;
  const target = to && findTarget(draft, destination, to);
  if (target instanceof Rejection) return target;
  const consignment = operation.all ? everything(draft, source, operation) : chosen(draft, source, operation);
  if (consignment instanceof Rejection) return consignment;

  const { requested } = consignment;
  let done = 0;
  let stackId: string | undefined;
  for (const stack of consignment.stacks) {
    // A count of everything can pass 2^53, so it must not limit anything.
    const wanted = operation.all ? stack.quantity : Math.min(stack.quantity, requested - done);
    const sent = send(draft, source, stack, wanted, destination, target);
    done += sent.done;
    stackId = sent.stackId ?? stackId;
    if (draft.isTooLarge || (!operation.all && done === requested)) break;
    if (sent.obstacle && !partial) {
      if (!operation.all) return sent.obstacle(requested, done);
      // Counts of different items would add up to nothing useful, so this is about the one that was stopped.
      const alike = [...consignment.stacks].filter(({ itemId }) => itemId === stack.itemId);
      return sent.obstacle(quantityIn(alike), quantityIn(alike.slice(0, alike.indexOf(stack))) + sent.done);
    }
  }
  return { requested, done, stackId };
}

export function openCounterparty(
  draft: Draft,
  source: RuledInventory,
  id: string,
): RuledInventory | Rejection {
  return id === source.id ? sameSourceAndTarget(`"${id}"`, { inventoryId: id }) : draft.open(id);
}

function chosen(draft: Draft, inventory: RuledInventory, operation: Transfer): Consignment | Rejection {
  const source = findSource(draft, inventory, operation, { takesBagsWhole: true });
  if (source instanceof Rejection) return source;
  let available = 0;
  for (const stack of source.stacks()) {
    available += stack.quantity;
    if (available >= (operation.quantity ?? 0)) break;
  }
  const requested = operation.quantity ?? available;
  if (available < requested && !operation.partial)
    return notEnough(inventory, source.itemId, requested, available);
  return { stacks: source.stacks(), requested };
}

/** What `except` names stays, and so do the bags around it; their other contents go. */
function everything(
  draft: Draft,
  inventory: RuledInventory,
  { from, except = [] }: Transfer,
): Consignment | Rejection {
  const { holdings, rules, type } = inventory;
  const container = from === undefined ? undefined : findContainer(draft, inventory, from);
  if (container instanceof Rejection) return container;
  const excepted = new Set(except.map((name) => resolveName(draft, name)));
  for (const name of excepted) {
    if (rules.items.has(name) || holdings.get(name) || type.containers.has(name)) continue;
    // Ignoring a misspelt name would give away the very thing that was to be kept.
    const detail = `"${name}" in except is not an item, nor a stack or container of "${inventory.id}".`;
    return new Rejection('invalid_item', detail, { inventoryId: inventory.id, itemId: name });
  }

  const isExcepted = (stack: Stack): boolean => excepted.has(stack.id) || excepted.has(stack.itemId);
  const tops = (container ? [container.id] : rootsInTakingOrder(inventory)).filter((id) => !excepted.has(id));
  const all = holdings.within(tops);
  const shelters = new Set<string>();
  for (const stack of all.toReversed()) {
    if (isExcepted(stack) || shelters.has(stack.id)) shelters.add(stack.container);
  }
  const emptied = new Set(tops);
  const stacks: Stack[] = [];
  for (const stack of all) {
    if (!emptied.has(stack.container) || isExcepted(stack)) continue;
    if (shelters.has(stack.id)) emptied.add(stack.id);
    else stacks.push(stack);
  }
  return { stacks, requested: quantityIn(stacks) };
}

function quantityIn(stacks: readonly Stack[]): number {
  return stacks.reduce((sum, stack) => sum + stack.quantity, 0);
}

/** Sends as many of `quantity` as fit. */
export function send(
  draft: Draft,
  source: RuledInventory,
  stack: Stack,
  quantity: number,
  destination: RuledInventory,
  target: Target | undefined,
): { done: number; stackId: string | undefined; obstacle: Obstacle | undefined } {
  const plan = planPlacement(destination, goodsFrom(source, stack, quantity), target);
  let stackId: string | undefined;
  for (const landing of plan.landings()) {
    const shipment = pack(draft, source, source.holdings.require(stack.id), destination, landing);
    emitSent(draft, shipment);
    emitReceived(draft, shipment);
    stackId = shipment.toStackId;
    if (draft.isTooLarge) break;
  }
  return { done: plan.fits, stackId, obstacle: plan.obstacle };
}
