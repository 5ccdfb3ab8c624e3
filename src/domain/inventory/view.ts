import { MAX_WEIGHT } from '../catalog/rules';
import { toDecimal } from '../catalog/weight';
import type { JsonObject } from '../json';
import type { Profile, Slot } from './events';
import type { Container, RuledInventory } from './ruled-inventory';
import { decodeAttributes, type Stack } from './stack';

export interface StackView extends Slot {
  readonly id: string;
  readonly itemId: string;
  readonly quantity: number;
  readonly displayName: string;
  readonly art: string;
  readonly slotName?: string;
  readonly attributes: JsonObject;
  readonly retired?: boolean;
}

/** A limit that does not apply is left out. */
export interface ContainerView {
  readonly id: string;
  readonly slots?: number | readonly string[];
  readonly maxItems?: number;
  readonly maxWeight?: number;
  readonly accepts?: readonly string[];
  readonly forbids?: readonly string[];
  readonly retired?: boolean;
  readonly totalItems: number;
  readonly totalWeight: number;
}

export interface InventoryView extends Profile {
  readonly inventoryId: string;
  readonly version: number;
  readonly catalogVersion: number;
  readonly frozen: boolean;
  readonly weight: number;
  readonly overweight: boolean;
  readonly currencies: Record<string, number>;
  readonly containers: readonly ContainerView[];
  readonly stacks: readonly StackView[];
}

export function viewInventory(inventory: RuledInventory): InventoryView {
  const { state, roots } = inventory;
  const stacks = inventory.holdings.within(roots.map(({ id }) => id));
  const bags = stacks.flatMap(({ id }) => inventory.container(id) ?? []);
  return {
    inventoryId: inventory.id,
    ...inventory.profile,
    version: state.version,
    catalogVersion: inventory.rules.version,
    frozen: state.frozen,
    weight: toDecimal(inventory.weight),
    overweight: inventory.isOverweight,
    currencies: Object.fromEntries(state.balances),
    containers: [...roots, ...bags].map((container) => viewContainer(inventory, container)),
    stacks: stacks.map((stack) => viewStack(inventory, stack)),
  };
}

export function viewContainer({ totals }: RuledInventory, { id, rule, slots }: Container): ContainerView {
  const { items, weight } = totals.inside(id);
  return {
    id,
    slots: rule.slotNames ?? (Number.isFinite(slots) ? slots : undefined),
    maxItems: Number.isFinite(rule.maxItems) ? rule.maxItems : undefined,
    maxWeight: rule.maxWeight < MAX_WEIGHT ? toDecimal(rule.maxWeight) : undefined,
    accepts: rule.accepts,
    forbids: rule.forbids.length > 0 ? rule.forbids : undefined,
    retired: rule.retired || undefined,
    totalItems: items,
    totalWeight: toDecimal(weight),
  };
}

export function viewStack(inventory: RuledInventory, stack: Stack): StackView {
  const { id, itemId, quantity, container, slotIndex } = stack;
  const item = inventory.itemOf(stack);
  return {
    id,
    itemId,
    quantity,
    displayName: quantity === 1 ? item.name : `${quantity} ${item.plural}`,
    art: item.stackArt.find(({ from }) => from <= quantity)?.art ?? itemId,
    container,
    slotIndex,
    slotName: inventory.slotNameOf(stack),
    attributes: decodeAttributes(stack.attributes),
    retired: item.retired || undefined,
  };
}
