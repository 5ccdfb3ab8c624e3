import fc from 'fast-check';
import { strainsOf } from '../../src/domain/inventory/strain';
import { expectSame, throughJson } from '../domain/world';
import { chooser, dice, history, settings, stock } from './generate';
import { Simulation } from './simulation';

function played(adds, steps) {
  const simulation = new Simulation(adds);
  for (const step of steps) simulation.play(step);
  return simulation;
}

const replace = (world, id, save, mode, ids) =>
  world.run(id, { operations: [{ op: 'reset' }, { op: 'load', save, mode }] }, { isOps: true, ids });

/** What `load` would not let in. Weight above `carryWeight` and a retired type are not its concern. */
const excesses = (world, id) =>
  [...strainsOf(world.ruled(id))].filter((strain) => strain.rule !== 'carryWeight' && strain.id !== 'chest');

it('loads back exactly what it exported: strictly if that is within the rules, else by keeping it', () => {
  const modes = new Set();
  const property = fc.property(stock, history(30), (adds, steps) => {
    const { world, inventories } = played(adds, steps);
    for (const { id } of inventories) {
      // A retired container is not made again, so its contents come back by first fit.
      if (world.view(id).containers.some(({ retired }) => retired)) continue;
      const save = world.save(id);
      const mode = excesses(world, id).length > 0 ? 'keep' : 'strict';
      const { rejection } = replace(
        world,
        id,
        save,
        mode,
        save.stacks.map((stack) => stack.id),
      );
      expectSame(`the ${mode} load`, { rejection, save: world.save(id) }, { save });
      modes.add(mode);
    }
    world.audit();
  });
  fc.assert(property, settings(40));
  expect(modes).toEqual(new Set(['strict', 'keep']));
});

/** Spoils one part of a save, mostly with values that look right. */
function mangle(save, numbers, junk) {
  const { below, pick } = chooser(numbers);
  const stacks = [save.stacks].flat().filter((stack) => stack?.itemId);
  const [stack = {}, other = {}] = [pick(stacks), pick(stacks)];
  const set = (object, key, value) => {
    if (typeof object !== 'object' || object === null) return;
    // Assignment would take "__proto__" for the prototype.
    Object.defineProperty(object, key, { value, enumerable: true, configurable: true, writable: true });
  };
  const number = () => pick([0, -1, 1.5, 2, 3, 40, 1e9, Number.MAX_SAFE_INTEGER]);
  const name = () =>
    pick([`${other.id}`, `${other.itemId}`, 'hand', 'ammo', 'bag', 'worn', 'xp', 'gem', '__proto__']);
  const table = () => pick(['items', 'currencies', 'equipped', 'slots']);
  pick([
    () => set(stack, 'container', pick([other.id, stack.id, 'worn', 'nowhere', undefined])),
    () => [set(stack, 'container', other.id), set(other, 'container', stack.id)],
    () => ['id', 'itemId', 'slotIndex'].filter(() => below(2)).map((key) => set(stack, key, other[key])),
    () => set(stack, pick(['quantity', 'slotIndex']), number()),
    () => set(stack, pick(Object.keys(stack)), junk),
    () =>
      set(
        save,
        'stacks',
        pick([[...stacks, { ...stack }], stacks.toReversed(), stacks.slice(1), [junk], undefined]),
      ),
    () => set(save, 'items', undefined),
    () => set(save, 'equipped', { hand: other.itemId, offhand: 'dagger', ammo: 'arrow', back: stack.itemId }),
    () => set(save, 'slots', { [name()]: number() }),
    () => set(save[table()], name(), pick([number(), number(), name(), junk])),
    () => set(save, pick([table(), 'stacks', '__proto__']), junk),
  ])();
}

/** The most of an item that a save can be said to hold. */
function claimed({ items, stacks }, itemId) {
  if (items?.constructor === Object) return items[itemId];
  return stacks.reduce(
    (sum, stack) => sum + (stack?.itemId === itemId && stack.quantity > 0 ? Number(stack.quantity) : 0),
    0,
  );
}

it('survives mangled saves: repair loads within the rules, keep loses nothing, and nothing is invented', () => {
  const outcomes = new Set();
  const damage = fc.array(fc.tuple(dice, fc.jsonValue({ maxDepth: 2 })), { minLength: 1, maxLength: 5 });
  const property = fc.property(
    stock,
    history(10),
    fc.array(damage, { minLength: 1, maxLength: 8 }),
    (adds, steps, damages) => {
      const { world } = played(adds, steps);
      const original = world.save('ada');
      for (const blows of damages) {
        const mangled = throughJson(original);
        for (const [numbers, junk] of blows) mangle(mangled, numbers, throughJson(junk));
        const save = throughJson(mangled);
        const [strict, repair, keep] = ['strict', 'repair', 'keep'].map((mode) => {
          const outcome = replace(world, 'bob', save, mode);
          outcomes.add(`${mode}: ${outcome.rejection?.reasonCode ?? 'accepted'}`);
          if (outcome.rejection) return outcome;
          if (mode !== 'keep') expectSame(`excesses after ${mode}`, excesses(world, 'bob'), []);
          for (const [itemId, held] of Object.entries(world.save('bob').items)) {
            const most = claimed(save, itemId);
            expectSame(`${itemId} after ${mode}`, held, mode === 'repair' ? Math.min(held, most) : most);
          }
          return outcome;
        });
        if (!repair.rejection) {
          const listed = strict.rejection?.details.count ?? 0;
          expectSame('problems that strict and repair find', listed, repair.summary.adjustments.length);
        }
        if (!strict.rejection) expectSame('keep, of a sound save', keep.summary?.adjustments, []);
      }
      world.audit();
    },
  );
  fc.assert(property, settings(60));
  outcomes.delete('keep: command_too_large');
  outcomes.delete('strict: command_too_large');
  expect([...outcomes].sort()).toEqual([
    'keep: accepted',
    'keep: invalid_save',
    'repair: accepted',
    'strict: accepted',
    'strict: invalid_save',
  ]);
});
