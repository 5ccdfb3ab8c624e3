import { LIMITS } from '../../limits';
import type { ItemRule } from '../catalog/rules';
import { toDecimal, type Weight } from '../catalog/weight';
import { Rejection } from '../rejection';
import type { Load } from './load';
import type { Container, RuledInventory } from './ruled-inventory';
import type { Stack } from './stack';

/** One limit, and how much of it is used. */
export interface Gauge<Amount = number | Weight> {
  readonly limit: 'slots' | 'maxItems' | 'maxWeight';
  /** Null for the limit on the inventory as a whole. */
  readonly container: string | null;
  /** Set if the limit is that of one slot. */
  readonly slotIndex?: number;
  readonly max: Amount;
  readonly used: Amount;
}

/** What a container, and those around it, can still take. */
export interface Room {
  readonly slots: Gauge<number>;
  readonly items: Gauge<number> | undefined;
  readonly weight: Gauge<Weight> | undefined;
  readonly bans: ReadonlyMap<string, string> | undefined;
}

/** What an arrival takes up. A measure that does not grow is never checked. */
export interface Need {
  readonly slots: number;
  readonly items: number;
  readonly weight: Weight;
}

export interface Fit {
  readonly times: number;
  /** What stops one more. */
  readonly gauge: Gauge;
}

/** A container, or one slot of it. */
export interface Target {
  readonly container: Container;
  readonly slotIndex?: number;
}

/** The one judge of whether something fits: how many times over, and what stops the next. */
export function fit({ slots, items, weight }: Room, need: Need): Fit {
  let best: Fit = { times: Infinity, gauge: slots };
  const limitBy = (gauge: Gauge, times: number): void => {
    if (times < best.times) best = { times: Math.max(0, times), gauge };
  };
  if (need.slots > 0) limitBy(slots, Math.floor((slots.max - slots.used) / need.slots));
  if (need.items > 0 && items) limitBy(items, Math.floor((items.max - items.used) / need.items));
  if (need.weight > 0n && weight) limitBy(weight, Number((weight.max - weight.used) / need.weight));
  return best;
}

/** With `from`, for something already in the inventory: containers around both places see no change. */
export function roomIn(inventory: RuledInventory, target: Target, item: ItemRule, from?: string): Room {
  const tightest = inventory.totals.tightestAround(target.container.id, from);
  const slots = slotGauge(inventory, target, item);
  if (!tightest) return { slots, items: undefined, weight: undefined, bans: undefined };

  const { byItems, byWeight, bans } = tightest;
  const items: Gauge<number> = {
    limit: 'maxItems',
    container: byItems.id,
    max: byItems.rule.maxItems,
    used: byItems.load.items,
  };
  const weight: Gauge<Weight> = {
    limit: 'maxWeight',
    container: byWeight.id,
    max: byWeight.rule.maxWeight,
    used: byWeight.load.weight,
  };
  return { slots, items: from === undefined ? withStackLimit(inventory, items) : items, weight, bans };
}

/** The tighter of a container's `maxItems` and the inventory's limit, were `planned` more stacks made. */
export function withStackLimit(inventory: RuledInventory, items?: Gauge<number>, planned = 0): Gauge<number> {
  const max = LIMITS.stacksPerInventory;
  const used = inventory.holdings.size + planned;
  return items && items.max - items.used <= max - used
    ? items
    : { limit: 'maxItems', container: null, max, used };
}

function slotGauge(
  { holdings }: RuledInventory,
  { container, slotIndex }: Target,
  item: ItemRule,
): Gauge<number> {
  const children = holdings.in(container.id);
  const gauge = (max: number, used: number, only?: number): Gauge<number> => {
    return { limit: 'slots', container: container.id, slotIndex: only, max, used };
  };
  if (slotIndex !== undefined && children.at(slotIndex)) return gauge(1, 1, slotIndex);
  if (container.rule.slotNames) {
    const usable = slotIndex === undefined ? namedSlotsFor(container, item) : [slotIndex];
    return gauge(usable.length, usable.filter((slot) => children.at(slot)).length, slotIndex);
  }
  const hasRoom = children.stacks.length < container.slots;
  return slotIndex !== undefined && hasRoom
    ? gauge(1, 0, slotIndex)
    : gauge(container.slots, children.stacks.length);
}

export function occupantOf(
  { holdings }: RuledInventory,
  { container, slotIndex }: Target,
): Stack | undefined {
  return slotIndex === undefined ? undefined : holdings.in(container.id).at(slotIndex);
}

export function namedSlotsFor({ rule }: Container, item: ItemRule): number[] {
  return (rule.slotNames ?? []).flatMap((name, slotIndex) =>
    item.equipSlots.includes(name) && !rule.retiredSlots.includes(name) ? [slotIndex] : [],
  );
}

/** The given slot, or the lowest empty one that can take the item. */
export function chooseSlot(inventory: RuledInventory, target: Target, item: ItemRule): number | undefined {
  const { container, slotIndex } = target;
  if (slotIndex !== undefined) return slotIndex;
  const children = inventory.holdings.in(container.id);
  if (container.rule.slotNames) return namedSlotsFor(container, item).find((slot) => !children.at(slot));
  const lowest = children.lowestEmptySlot;
  return lowest < container.slots ? lowest : undefined;
}

/** Something on its way into a container. */
export interface Entrant {
  readonly item: ItemRule;
  /** What a bag holds. */
  readonly inside: Load;
  /** The same stack by stack, which costs a walk. */
  readonly contents: () => readonly Stack[];
  /** Its container, if it is already in this inventory. */
  readonly from?: string;
}

/** Why the target will not have this kind of thing, however much room it has. */
export function refusesEntry(
  inventory: RuledInventory,
  { container, slotIndex }: Target,
  { bans }: Room,
  { item, inside, contents, from }: Entrant,
): Rejection | undefined {
  const { id, rule } = container;
  const where = { inventoryId: inventory.id, container: id, itemId: item.id };
  if (rule.slotNames) {
    const usable = namedSlotsFor(container, item);
    if (slotIndex === undefined ? usable.length === 0 : !usable.includes(slotIndex)) {
      const slots = slotIndex === undefined ? rule.slotNames : rule.slotNames.slice(slotIndex, slotIndex + 1);
      const detail = `"${item.id}" cannot be equipped as ${slots.join(' or ')}.`;
      return new Rejection('slot_mismatch', detail, {
        ...where,
        slotIndex,
        slots,
        equipSlot: item.equipSlots,
      });
    }
  }
  if (from === id) return undefined;
  if (rule.retired) {
    const detail = `Container "${id}" is retired: things can only leave it.`;
    return new Rejection('unknown_container', detail, { ...where, retired: true });
  }
  if (rule.accepts && !rule.accepts.includes(item.slotKind)) {
    const detail = `Container "${id}" does not accept "${item.id}", which is of kind "${item.slotKind}".`;
    return new Rejection('slot_mismatch', detail, {
      ...where,
      slotKind: item.slotKind,
      accepts: rule.accepts,
    });
  }
  for (const [slotKind, banning] of bans ?? []) {
    if (item.slotKind !== slotKind && !inside.kinds.has(slotKind)) continue;
    const items = [item, ...contents().map((stack) => inventory.itemOf(stack))];
    const itemId = items.find((each) => each.slotKind === slotKind)?.id;
    const detail = `Container "${banning}" forbids "${String(itemId)}", which is of kind "${slotKind}".`;
    return new Rejection('slot_mismatch', detail, { ...where, container: banning, itemId, slotKind });
  }
  return undefined;
}

export interface Shortfall {
  readonly itemId: string;
  readonly requested: number;
  readonly fits: number;
}

export function noRoom(
  reasonCode: 'inventory_full' | 'container_full',
  inventory: RuledInventory,
  { itemId, requested, fits }: Shortfall,
  { limit, container, slotIndex, ...amounts }: Gauge,
): Rejection {
  const [max, used] = [amounts.max, amounts.used].map((n) => (typeof n === 'bigint' ? toDecimal(n) : n));
  const owner = container === null ? 'the inventory' : `"${container}"`;
  const why =
    slotIndex === undefined
      ? `${owner} is limited by ${limit} to ${String(max)}`
      : `slot ${slotIndex} of ${owner} holds one stack, of at most ${inventory.itemOf({ itemId }).stackMax}`;
  const detail = `"${inventory.id}" has room for ${fits} of ${requested} "${itemId}": ${why}.`;
  const details = {
    inventoryId: inventory.id,
    itemId,
    requested,
    fits,
    container,
    slotIndex,
    limit,
    max,
    used,
  };
  return new Rejection(reasonCode, detail, details);
}

export function slotOccupied(inventory: RuledInventory, occupant: Stack): Rejection {
  const { container, slotIndex, id: stackId, itemId, quantity } = occupant;
  const detail = `Slot ${slotIndex} of "${container}" holds ${quantity} "${itemId}", which does not merge.`;
  const details = { inventoryId: inventory.id, container, slotIndex, stackId, itemId, quantity };
  return new Rejection('slot_occupied', detail, details);
}
