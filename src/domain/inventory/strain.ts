import { toDecimal } from '../catalog/weight';
import { namedSlotsFor } from './room';
import type { Container, RuledInventory } from './ruled-inventory';

/** Something held that the rules would not let in today. It stays, but cannot grow. */
export interface Strain {
  readonly rule: string;
  /** The item, currency, type or container concerned. */
  readonly id: string;
  readonly held?: number;
  readonly limit?: number;
}

export function* strainsOf(inventory: RuledInventory): Generator<Strain> {
  const { holdings, rules, state, type } = inventory;
  if (type.retired) yield { rule: 'retired', id: type.id };
  if (type.carryWeight !== undefined) {
    yield* above('carryWeight', type.id, toDecimal(inventory.weight), toDecimal(type.carryWeight));
  }
  for (const [currency, held] of state.balances) {
    const rule = rules.currencies.get(currency);
    if (rule?.retired) yield { rule: 'retired', id: currency, held };
    yield* above('max', currency, held, rule?.max ?? Infinity);
  }
  const stacks = holdings.all();
  for (const itemId of new Set(stacks.map((stack) => stack.itemId))) {
    const item = inventory.itemOf({ itemId });
    const held = holdings.quantityOf(itemId);
    if (item.retired) yield { rule: 'retired', id: itemId, held };
    yield* above('maxOwned', itemId, held, inventory.maxOwned(item));
  }
  const bansIn = new Map<string, ReadonlySet<string>>();
  for (const stack of stacks) {
    const item = inventory.itemOf(stack);
    const container = inventory.containerOf(stack);
    const { accepts, forbids, slotNames } = container.rule;
    let bans = bansIn.get(container.id);
    if (!bans) {
      const around = bansIn.get(holdings.get(container.id)?.container ?? '') ?? [];
      bansIn.set(container.id, (bans = new Set([...around, ...forbids])));
      yield* containerStrains(inventory, container);
    }
    yield* above('stackMax', item.id, stack.quantity, item.stackMax);
    if (accepts && !accepts.includes(item.slotKind)) yield { rule: 'accepts', id: item.id };
    if (bans.has(item.slotKind)) yield { rule: 'forbids', id: item.id };
    if (slotNames && !namedSlotsFor(container, item).includes(stack.slotIndex)) {
      yield { rule: 'equipSlot', id: item.id };
    }
  }
}

function* containerStrains(inventory: RuledInventory, { id, rule, slots }: Container): Generator<Strain> {
  const { items, weight } = inventory.totals.inside(id);
  if (rule.retired) yield { rule: 'retired', id, held: items };
  yield* above('slots', id, inventory.holdings.in(id).extent, slots);
  yield* above('maxItems', id, items, rule.maxItems);
  yield* above('maxWeight', id, toDecimal(weight), toDecimal(rule.maxWeight));
}

function above(rule: string, id: string, held: number, limit: number): Strain[] {
  return held > limit ? [{ rule, id, held, limit }] : [];
}
