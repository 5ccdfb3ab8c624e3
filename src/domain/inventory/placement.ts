import type { ItemRule } from '../catalog/rules';
import { present } from '../invariant';
import { Rejection } from '../rejection';
import type { Slot } from './events';
import { NO_LOAD } from './load';
import { ownedRoom, refusesOwnership, tooManyOwned } from './ownership-limit';
import {
  chooseSlot,
  fit,
  noRoom,
  occupantOf,
  refusesEntry,
  roomIn,
  slotOccupied,
  withStackLimit,
} from './room';
import type { Entrant, Fit, Gauge, Room, Target } from './room';
import type { RuledInventory } from './ruled-inventory';
import { stacksMatch, type Stack } from './stack';

/** Like items that need a place. */
export interface Goods extends Entrant {
  readonly attributes: string;
  readonly quantity: number;
  /** What is left of a whole stack after top-ups stays one stack, even above a lowered `stackMax`. */
  readonly isWholeStack: boolean;
}

export function newGoods(item: ItemRule, attributes: string, quantity: number): Goods {
  return { item, attributes, quantity, isWholeStack: false, inside: NO_LOAD, contents: () => [] };
}

/** Some or all of an existing stack. */
export function goodsFrom(source: RuledInventory, stack: Stack, quantity: number, from?: string): Goods {
  return {
    item: source.itemOf(stack),
    attributes: stack.attributes,
    quantity,
    isWholeStack: quantity === stack.quantity,
    inside: source.totals.inside(stack.id),
    contents: () => source.holdings.within([stack.id]),
    from,
  };
}

/** Where some of the goods come to rest: on a matching stack, or in an empty slot. */
export interface Landing extends Slot {
  readonly onto: Stack | undefined;
  readonly quantity: number;
}

/** Says why not everything fits, in the numbers of the whole operation. */
export type Obstacle = (requested: number, fits: number) => Rejection;

export interface Plan {
  readonly fits: number;
  readonly obstacle: Obstacle | undefined;
  /** Picks each empty slot when asked for it, so apply one landing before taking the next. */
  landings(): Iterable<Landing>;
}

interface Candidate {
  readonly target: Target;
  readonly room: Room;
  readonly byWeight: Fit;
  taken: number;
}

/** New stacks in one container. */
interface Fill {
  readonly target: Target;
  readonly quantity: number;
  readonly stackSize: number;
}

/** A bag that holds something is one of a kind, whatever a later catalog says of its item. */
export function canTopUp(inventory: RuledInventory, stack: Stack): boolean {
  return inventory.itemOf(stack).stackMax > 1 && !inventory.holdings.isFilled(stack.id);
}

/**
 * First fit: tops up matching stacks, then fills empty slots, lowest first, in `to` or else in the root
 * containers. It is arithmetic, so asking for a billion costs no more than asking for one.
 */
export function planPlacement(inventory: RuledInventory, goods: Goods, to?: Target): Plan {
  const { item, inside } = goods;
  const candidates = findCandidates(inventory, goods, to);
  if (candidates instanceof Rejection) return { fits: 0, obstacle: () => candidates, landings: () => [] };

  const allowed = Math.min(goods.quantity, goods.from === undefined ? ownedRoom(inventory, item) : Infinity);
  let left = allowed;
  const take = (candidate: Candidate, wanted: number): number => {
    const quantity = Math.min(wanted, left, candidate.byWeight.times - candidate.taken);
    candidate.taken += quantity;
    left -= quantity;
    return quantity;
  };

  const topUps: Landing[] = [];
  for (const candidate of candidates) {
    for (const stack of topUpCandidates(inventory, goods, candidate.target)) {
      if (left === 0) break;
      if (stack.quantity >= item.stackMax || stack.attributes !== goods.attributes) continue;
      const quantity = canTopUp(inventory, stack) ? take(candidate, item.stackMax - stack.quantity) : 0;
      if (quantity > 0)
        topUps.push({ container: stack.container, slotIndex: stack.slotIndex, onto: stack, quantity });
    }
  }

  const fills: Fill[] = [];
  const eachStack = { slots: 1, items: 1 + inside.items, weight: 0n };
  let plannedStacks = 0;
  let stoppedBy: Gauge | undefined;
  for (const candidate of candidates) {
    if (left === 0) break;
    const { room, byWeight } = candidate;
    const items = plannedStacks ? withStackLimit(inventory, room.items, plannedStacks) : room.items;
    const byStacks = fit({ ...room, items }, eachStack);
    const staysWhole =
      goods.isWholeStack && allowed === goods.quantity && left <= byWeight.times - candidate.taken;
    const stackSize = staysWhole ? left : item.stackMax;
    const quantity = take(candidate, byStacks.times * stackSize);
    fills.push({ target: candidate.target, quantity, stackSize });
    plannedStacks += Math.ceil(quantity / stackSize) * eachStack.items;
    stoppedBy = candidate.taken === byWeight.times ? byWeight.gauge : byStacks.gauge;
  }

  const lackOfRoom: Obstacle = (requested, fits) => {
    const shortfall = { itemId: item.id, requested, fits };
    return noRoom(
      to ? 'container_full' : 'inventory_full',
      inventory,
      shortfall,
      present(stoppedBy, 'a limit'),
    );
  };
  const tooMany: Obstacle = (requested, fits) => tooManyOwned(inventory, item, requested, fits);
  return {
    fits: allowed - left,
    obstacle: left > 0 ? lackOfRoom : allowed < goods.quantity ? tooMany : undefined,
    landings: () => land(inventory, item, topUps, fills),
  };
}

function findCandidates(
  inventory: RuledInventory,
  goods: Goods,
  to: Target | undefined,
): Candidate[] | Rejection {
  const { item, inside } = goods;
  const targets = to ? [to] : firstFitTargets(inventory);
  const eachUnit = { slots: 0, items: 0, weight: item.weight + inside.weight };
  const candidates: Candidate[] = [];
  let refusal: Rejection | undefined;
  for (const target of targets) {
    const room = roomIn(inventory, target, item, goods.from);
    const refused = refusesEntry(inventory, target, room, goods) ?? refusesMerge(inventory, target, goods);
    if (refused) refusal ??= refused;
    else candidates.push({ target, room, byWeight: fit(room, eachUnit), taken: 0 });
  }
  if (candidates.length === 0) return refusal ?? noContainer(inventory, goods);
  if (inside.items === 0 || goods.from !== undefined) return candidates;
  return refusesOwnership(inventory, [{ itemId: item.id, quantity: 1 }, ...goods.contents()]) ?? candidates;
}

export function firstFitTargets(inventory: RuledInventory): Target[] {
  return inventory.roots
    .filter(({ rule }) => !rule.slotNames && !rule.retired)
    .map((container) => ({ container }));
}

function noContainer(inventory: RuledInventory, { item, quantity }: Goods): Rejection {
  const detail = `"${inventory.id}" has no container that takes items by first fit.`;
  const details = { inventoryId: inventory.id, itemId: item.id, requested: quantity, fits: 0 };
  return new Rejection('inventory_full', detail, details);
}

function refusesMerge(inventory: RuledInventory, target: Target, goods: Goods): Rejection | undefined {
  const occupant = occupantOf(inventory, target);
  if (!occupant) return undefined;
  const matches = stacksMatch(occupant, { itemId: goods.item.id, attributes: goods.attributes });
  const merges = matches && goods.inside.items === 0 && canTopUp(inventory, occupant);
  return merges ? undefined : slotOccupied(inventory, occupant);
}

function topUpCandidates({ holdings }: RuledInventory, goods: Goods, target: Target): readonly Stack[] {
  if (goods.item.stackMax === 1 || goods.inside.items > 0) return [];
  const ofItem = holdings.in(target.container.id, goods.item.id);
  if (target.slotIndex === undefined) return ofItem.stacks;
  const occupant = ofItem.at(target.slotIndex);
  return occupant ? [occupant] : [];
}

function* land(
  inventory: RuledInventory,
  item: ItemRule,
  topUps: readonly Landing[],
  fills: readonly Fill[],
): Generator<Landing> {
  yield* topUps;
  for (const { target, quantity, stackSize } of fills) {
    for (let left = quantity; left > 0; left -= stackSize) {
      const slotIndex = present(chooseSlot(inventory, target, item), 'a planned slot');
      yield {
        container: target.container.id,
        slotIndex,
        onto: undefined,
        quantity: Math.min(left, stackSize),
      };
    }
  }
}
