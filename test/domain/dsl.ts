import { strainsOf } from '../../src/domain/inventory/strain';
import { baseCatalog, setContainer, setMovement } from './catalog';
import { throughJson, World } from './world';

/**
 * given(facts).when(operations).then(facts)
 *
 * Every game starts with the base catalog, the heroes "ada" and "bob", and a shared "chest". Commands go to
 * "ada". A fact can `arrange` the world, or `check` it, or both. `then` also audits the whole history.
 */
export function given(...facts) {
  const world = new World();
  world.publish(baseCatalog());
  const game = {
    world,
    and(...more) {
      for (const fact of more) fact.arrange(world);
      return game;
    },
    when(...steps) {
      world.takeSnapshot();
      const outcome = steps[0].act?.(world) ?? command({}, ...steps).act(world);
      return { then: (...expected) => judge(world, outcome, expected) };
    },
  };
  return game.and(inventory('ada', 'hero'), inventory('bob', 'hero'), inventory('chest', 'chest'), ...facts);
}

function judge(world, outcome, expected) {
  if (!expected.some((fact) => fact.isRejection)) expect(outcome.rejection).toBeUndefined();
  for (const fact of expected) fact.check(world, throughJson(outcome));
  world.audit();
}

// Facts to start from.

const happened = (action) => ({ arrange: (world) => expect(action.act(world).rejection).toBeUndefined() });

export const after = (...steps) => happened(steps[0].act ? steps[0] : command({ isOps: true }, ...steps));
/** An accepted command that `revert(key)` can name. */
export const pastCommand = (key, ...operations) => after(command({ key, isOps: true }, ...operations));
export const inventory = (id, type, spec) => happened(command({ to: id }, create(id, type, spec)));
export const patched = (...changes) => happened(publish(...changes));
export const bag = (limits) => patched(setContainer('bag', limits));
export const movement = (rules) => patched(setMovement(rules));

// Facts to start from or to end with.

/** To start from, `id` names the first new stack and `in` and `slot` place it. To end with, it is a total. */
export function holding(quantity, itemId, { of = 'ada', id, in: container, slot, attributes } = {}) {
  const to = container === undefined && slot === undefined ? undefined : at(container ?? 'bag', slot);
  return {
    ...happened(command({ to: of, ids: [id] }, add(quantity, itemId, { to, attributes }))),
    check(world) {
      const stacks = world.view(of).stacks.filter((stack) => stack.itemId === itemId);
      expect(stacks.reduce((sum, stack) => sum + stack.quantity, 0)).toBe(quantity);
    },
  };
}

export const one = (itemId, options) => holding(1, itemId, { id: itemId, ...options });

export const owning = (amount, currency, of = 'ada') => ({
  ...happened(command({ to: of }, credit(amount, currency))),
  check: (world) => expect(world.inventory(of).balance(currency)).toBe(amount),
});

export const standing = (target, { zone, ...rest } = {}) => ({
  ...happened(teleport(target, { zone })),
  check(world) {
    const expected = throughJson({ position: point(target), zone, ...rest });
    expect(world.player('ada').standing.whereabouts).toMatchObject(expected);
  },
});

// Facts to end with.

const seeing = (look, expected) => ({ check: (...seen) => expect(look(...seen)).toMatchObject(expected) });

export const accepted = seeing((_, { rejection }) => ({ rejection }), { rejection: undefined });
export const rejected = (reasonCode, details = {}, rest = {}) => ({
  ...seeing((_, { rejection }) => rejection ?? { reasonCode: 'none' }, { reasonCode, details, ...rest }),
  isRejection: true,
});
/** Every event in order: its type, or its type and some of its data. */
export const emitted = (...events) =>
  seeing(
    (_, outcome) => outcome.events,
    events.map((event) => (Array.isArray(event) ? { type: event[0], data: event[1] } : { type: event })),
  );
export const summary = (fields) => seeing((_, outcome) => outcome.summary, fields);
export const did = (done, requested) => summary({ results: [{ requested, done }] });
export const view = (fields, of = 'ada') => seeing((world) => world.view(of), fields);
export const stack = (id, fields, of = 'ada') => seeing((world) => byId(world.view(of).stacks, id), fields);
export const container = (id, fields, of = 'ada') =>
  seeing((world) => byId(world.view(of).containers, id), fields);
export const strains = (...expected) => seeing((world) => [...strainsOf(world.ruled('ada'))], expected);

const byId = (list, id) => list.find((each) => each.id === id);

/** A container slot by slot, as in `['5 ingot', null, '1 pouch']`. */
export const contents = (id, slots, of = 'ada') =>
  seeing((world) => {
    const found = [];
    for (const each of world.view(of).stacks) {
      if (each.container === id) found[each.slotIndex] = `${each.quantity} ${each.itemId}`;
    }
    return Array.from(found, (slot) => slot ?? null);
  }, slots);

// Things that happen.

export const command = ({ to = 'ada', isOps, earlier, ids, key, ...fields }, ...operations) => ({
  act: (world) => world.run(to, { ...fields, operations }, { isOps, earlier, ids, key }),
});

export const publish = (...changes) => ({
  act(world) {
    const catalog = throughJson(world.catalog.catalog);
    for (const change of changes) change(catalog);
    return { events: [world.publish(catalog)] };
  },
});

export const second = (count) => new Date(Date.UTC(2030, 0, 1) + Math.round(count * 1000)).toISOString();
export const point = (given) => ({ x: 0, y: 0, z: 0, ...given });

/** `now` is the time of receipt and `at` the game's own, both in seconds. */
const travel =
  (op) =>
  (target, { now = 0, at, ...fields } = {}) => ({
    act(world) {
      const request = { target: point(target), at: typeof at === 'number' ? second(at) : at, ...fields };
      return world.travel(op, 'ada', request, second(now));
    },
  });
export const teleport = travel('teleport');
export const step = travel('move');

// Operations. The last argument of each holds any other fields.

const operation =
  (op, ...names) =>
  (...values) => ({
    op,
    ...Object.fromEntries(names.map((name, n) => [name, values[n]])),
    ...values[names.length],
  });

export const at = (container, slotIndex) => ({ container, slotIndex });
export const add = operation('add', 'quantity', 'itemId');
export const remove = operation('remove', 'quantity', 'itemId');
export const removeFrom = operation('remove', 'stackId', 'quantity');
export const move = operation('move', 'stackId', 'to');
export const swap = operation('swap', 'stackId', 'withStackId');
export const split = operation('split', 'stackId', 'quantity');
export const merge = operation('merge', 'stackId', 'intoStackId');
export const equip = operation('equip', 'stackId');
export const unequip = operation('unequip', 'stackId');
export const give = operation('transfer', 'toInventoryId', 'quantity', 'itemId');
export const giveStack = operation('transfer', 'toInventoryId', 'stackId');
export const giveAll = (toInventoryId, fields) => ({ op: 'transfer', toInventoryId, all: true, ...fields });
export const credit = operation('credit', 'amount', 'currency');
export const debit = operation('debit', 'amount', 'currency');
export const pay = operation('pay', 'toInventoryId', 'amount', 'currency');
export const craft = operation('craft', 'recipeId');
export const setAttributes = operation('setAttributes', 'stackId', 'attributes');
export const resize = operation('resize', 'container', 'slots');
export const create = operation('create', 'inventoryId', 'type');
export const reset = operation('reset');
export const load = operation('load', 'save', 'mode');
export const freeze = operation('freeze', 'note');
export const unfreeze = operation('unfreeze', 'note');
export const revert = (commandId, fields) => ({ op: 'revert', commandId, note: 'why', ...fields });
