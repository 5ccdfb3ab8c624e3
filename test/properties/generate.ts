import fc from 'fast-check';
import { baseCatalog, drop, dropContainer, setContainer, setCurrency, setItem } from '../domain/catalog';

/** STOWAGE_TEST_SEED and STOWAGE_TEST_RUNS widen the search; without them every run is the same. */
export const settings = (runs) => ({
  seed: Number(process.env.STOWAGE_TEST_SEED ?? 1),
  numRuns: Number(process.env.STOWAGE_TEST_RUNS ?? runs),
});

/**
 * Numbers that become choices once the state is known, so that most operations name things that exist.
 * They shrink towards the first of each choice.
 */
export const dice = fc.array(fc.noBias(fc.nat(9999)), { minLength: 16, maxLength: 16 });

export function chooser(numbers) {
  let used = 0;
  const below = (count) =>
    (numbers[used % numbers.length] + Math.floor(used++ / numbers.length) * 7919) % count;
  const pick = (list) => list[below(list.length || 1)];
  /** A value once in so many times. */
  const maybe = (times, make) => (below(times) === times - 1 ? make() : undefined);
  return { below, pick, maybe };
}

const PATCHES = [
  drop('items', 'gem'),
  drop('items', 'box'),
  drop('recipes', 'grind'),
  setCurrency('xp', { max: 10 }),
  setItem('ingot', { stackMax: 3 }),
  setItem('ingot', { weight: 2.5 }),
  setItem('potion', { maxOwned: 2 }),
  setItem('pouch', { maxOwned: 1, holds: { slots: 1, maxWeight: 3, forbids: ['jewel'] } }),
  setItem('sack', { holds: undefined, stackMax: 4 }),
  setItem('arrow', { holds: { slots: 2 }, stackMax: 1 }),
  setItem('dagger', { equipSlot: 'hand', slotKind: 'jewel' }),
  setContainer('bag', { slots: 3 }),
  setContainer('bag', { maxItems: 7, maxWeight: 12, accepts: ['bag', 'blade'] }),
  setContainer('worn', { slots: ['back', 'offhand', 'ammo', 'hand'], maxWeight: 6 }),
  (catalog) => {
    setContainer('worn', { slots: ['ammo', 'hand', 'back'] })(catalog);
    setItem('dagger', { equipSlot: 'hand' })(catalog);
  },
  dropContainer('belt'),
  drop('inventoryTypes', 'chest'),
  (catalog) => [drop('currencies', 'gold'), drop('recipes', 'forge')].forEach((change) => change(catalog)),
];

/** The base catalog, with a second root for first fit and a `maxOwned` that is often met, under some of the patches. */
export function catalogWith(patches) {
  const catalog = baseCatalog();
  setContainer('belt', { slots: 2, maxWeight: 8, forbids: ['blade'] })(catalog);
  setItem('ingot', { maxOwned: 12 })(catalog);
  for (const patch of patches) PATCHES[patch](catalog);
  return catalog;
}

export const PATCH_COUNT = PATCHES.length;
export const patches = fc.subarray([...PATCHES.keys()], { maxLength: 6 });

const ITEMS = 'ingot ingot arrow gem potion crystal dagger sword sack sack pouch box casket satchel'.split(
  ' ',
);
const ATTRIBUTES = [{ a: 1, b: 2 }, { b: 2, a: 1 }, { a: 2 }, {}];
const OTHERS = ['ada', 'bob', 'chest'];

/** Each kind of operation, with how often it is drawn. */
export const WEIGHTS = {
  ...{
    add: 14,
    move: 8,
    transfer: 8,
    swap: 5,
    split: 4,
    merge: 3,
    remove: 3,
    equip: 4,
    unequip: 3,
    craft: 2,
  },
  ...{
    credit: 2,
    debit: 1,
    pay: 1,
    setAttributes: 1,
    resize: 1,
    create: 1,
    reset: 1,
    load: 1,
    freeze: 1,
    unfreeze: 2,
  },
};
const KINDS = Object.entries(WEIGHTS).flatMap(([op, weight]) => Array(weight).fill(op));

/** An operation on `here`, given the model's rules and inventories. */
export function operationFrom(numbers, rules, inventories, here, op) {
  const { below, pick, maybe } = chooser(numbers);
  op ??= pick(KINDS);
  const otherId = maybe(12, () => pick([here.id, 'pile'])) ?? pick(OTHERS.filter((id) => id !== here.id));
  const other = inventories.find(({ id }) => id === otherId) ?? here;
  const stack = (inventory, isApt = () => true) => {
    const apt = inventory.stacks.filter(isApt);
    return (
      maybe(16, () => ({ id: '@x', itemId: 'unicorn' })) ??
      pick(apt.length ? apt : inventory.stacks) ?? { id: 'none', itemId: 'gem' }
    );
  };
  const container = (inventory) => {
    const bags = inventory.stacks.filter(({ id }) => rules.container(inventory, id));
    return (
      maybe(20, () => pick(['@x', 'belt', stack(inventory).id])) ??
      pick([...rules.roots(inventory), ...bags, ...bags]).id
    );
  };
  const place = (inventory) => ({ container: container(inventory), slotIndex: maybe(3, () => below(4)) });
  const amount = (most) => maybe(40, () => pick([0, -5, 1.5])) ?? 1 + below(most);
  const partial = () => maybe(3, () => true);
  const selector = () => {
    const { itemId, attributes } = stack(here);
    return {
      itemId,
      attributes: pick([undefined, attributes, 'any']),
      from: maybe(4, () => container(here)),
    };
  };
  const money = () => ({ currency: maybe(20, () => 'shells') ?? pick(['gold', 'xp']), amount: amount(60) });
  const isWearable = ({ itemId }) => rules.entry('items', itemId).equipSlot;

  const FIELDS = {
    add() {
      const itemId = pick(ITEMS);
      const quantity = amount(rules.stackMax(itemId) > 1 ? 12 : 2);
      return {
        itemId,
        quantity,
        attributes: maybe(5, () => pick(ATTRIBUTES)),
        to: maybe(2, () => place(here)),
        partial: partial(),
      };
    },
    remove: () => ({
      ...(below(2) ? selector() : { stackId: stack(here).id }),
      quantity: amount(3),
      partial: partial(),
    }),
    move: () => ({ stackId: stack(here).id, to: place(here) }),
    swap() {
      const withInventoryId = maybe(2, () => otherId);
      return {
        stackId: stack(here).id,
        withStackId: stack(withInventoryId ? other : here).id,
        withInventoryId,
      };
    },
    split: () => ({
      stackId: stack(here, (s) => s.quantity > 1).id,
      quantity: amount(4),
      to: maybe(2, () => place(here)),
    }),
    merge() {
      const twin = (a) => (b) => a !== b && a.itemId === b.itemId;
      const first = stack(here, (s) => here.stacks.some(twin(s)));
      return { stackId: first.id, intoStackId: stack(here, twin(first)).id };
    },
    equip: () => ({ stackId: stack(here, isWearable).id }),
    unequip: () => ({ stackId: stack(here, (s) => s.container === 'worn').id }),
    transfer() {
      const except = () => [pick([pick(ITEMS), 'worn', pick(here.stacks)?.id ?? 'none'])];
      const what = pick([
        () => ({ stackId: stack(here).id }),
        () => ({ stackId: stack(here).id, quantity: amount(4) }),
        () => ({ ...selector(), quantity: amount(8) }),
        () => ({ all: true, from: maybe(2, () => container(here)), except: maybe(2, except) }),
      ]);
      return { ...what(), toInventoryId: otherId, to: maybe(3, () => place(other)), partial: partial() };
    },
    credit: () => ({ ...money(), partial: partial() }),
    debit: () => ({ ...money(), partial: partial() }),
    pay: () => ({ ...money(), toInventoryId: otherId }),
    craft: () => ({ recipeId: pick(['forge', 'grind', 'melt']), times: maybe(4, () => amount(2)) }),
    setAttributes: () => ({ stackId: stack(here).id, attributes: pick(ATTRIBUTES) }),
    resize: () => ({ container: container(here), slots: amount(8) }),
    create: () => ({ inventoryId: 'pile', type: pick(['chest', 'hero']), owner: maybe(2, () => 'ada') }),
    reset: () => ({}),
    load() {
      const items = { [pick(ITEMS)]: below(4), [pick([...ITEMS, 'unicorn'])]: 1 + below(12) };
      return { save: { currencies: { xp: 1 + below(120) }, items }, mode: pick(['strict', 'repair']) };
    },
    freeze: () => ({ note: 'why' }),
    unfreeze: () => ({ note: 'why' }),
  };
  return { op, ...FIELDS[op](), as: maybe(2, () => 'x') };
}

const command = fc.record({ header: dice, operations: fc.array(dice, { minLength: 1, maxLength: 3 }) });

/** Commands, with new catalogs and snapshots in between. */
export const history = (maxLength) =>
  fc.array(
    fc.oneof(
      { weight: 24, arbitrary: command },
      { weight: 2, arbitrary: fc.record({ patches }) },
      { weight: 1, arbitrary: fc.constant({ snapshot: true }) },
    ),
    { maxLength, size: 'max' },
  );

/** Adds that fill the inventories before a history begins. */
export const stock = fc.array(dice, { maxLength: 40, size: 'max' });
