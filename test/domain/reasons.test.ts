import { REASONS } from '../../src/domain/rejection';
import { LIMITS } from '../../src/limits';
import { add, after, at, bag, command, craft, create, credit, debit, equip, freeze } from './dsl';
import { giveAll, given, holding, inventory, load, merge, move, movement, one, owning } from './dsl';
import { pay, point, rejected, remove, removeFrom, reset, second, split, standing, step } from './dsl';
import { pastCommand, revert, teleport } from './dsl';

const ada = { inventoryId: 'ada' };
const ingots = (quantity, id, slot) => holding(quantity, 'ingot', { id, slot });
const bounds = { min: point({ x: -5 }), max: point({ x: 5 }) };
const earlier = { commandId: 'first', time: second(0) };

/** For each code: the facts, what happens, and the whole of `details`. */
const EXAMPLES = {
  invalid_quantity: [[ingots(5, 'a')], split('a', 5), { requested: 5, min: 1, max: 4 }],
  invalid_item: [[], add(1, 'unicorn'), { itemId: 'unicorn', retired: false }],
  invalid_currency: [[], credit(1, 'shells'), { currency: 'shells', retired: false }],
  invalid_recipe: [[], craft('brew'), { recipeId: 'brew', retired: false }],
  invalid_inventory_type: [[], create('cart', 'wagon'), { type: 'wagon', retired: false }],
  unknown_inventory: [[], giveAll('eve'), { inventoryId: 'eve' }],
  unknown_stack: [[one('sword', { of: 'bob' })], equip('sword'), { ...ada, stackId: 'sword' }],
  unknown_container: [[one('sword')], add(1, 'gem', { to: at('sword') }), { ...ada, container: 'sword' }],
  unknown_command: [[], revert('quest'), { ...ada, commandId: 'quest', wasRejected: false }],
  invalid_slot: [
    [],
    add(1, 'gem', { to: at('bag', 6) }),
    { ...ada, container: 'bag', slotIndex: 6, slots: 6 },
  ],
  inventory_exists: [[], create('bob', 'chest'), { inventoryId: 'bob', type: 'hero', owner: 'bob' }],
  inventory_not_empty: [[ingots(25), owning(1, 'gold')], load({}), { ...ada, stacks: 2, currencies: 1 }],
  inventory_full: [
    [bag({ slots: 2 }), ingots(28)],
    add(30, 'ingot'),
    { ...ada, itemId: 'ingot', requested: 30, fits: 12, container: 'bag', limit: 'slots', max: 2, used: 2 },
  ],
  container_full: [
    [one('pouch'), one('sword', { in: 'pouch' })],
    add(7, 'ingot', { to: at('pouch') }),
    {
      ...ada,
      itemId: 'ingot',
      requested: 7,
      fits: 6,
      container: 'pouch',
      limit: 'maxWeight',
      max: 10,
      used: 4,
    },
  ],
  insufficient_quantity: [
    [ingots(3), holding(2, 'ingot', { attributes: { pure: true } })],
    remove(4, 'ingot'),
    { ...ada, itemId: 'ingot', requested: 4, available: 3, held: 5 },
  ],
  insufficient_funds: [
    [owning(7, 'gold')],
    debit(8, 'gold'),
    { ...ada, currency: 'gold', requested: 8, available: 7 },
  ],
  max_owned_exceeded: [
    [holding(7, 'potion')],
    add(3, 'potion'),
    { ...ada, itemId: 'potion', requested: 3, fits: 2, limit: 9, held: 7 },
  ],
  balance_limit_exceeded: [
    [owning(95, 'xp')],
    credit(6, 'xp'),
    { ...ada, currency: 'xp', requested: 6, fits: 5, limit: 100, balance: 95 },
  ],
  slot_occupied: [
    [ingots(4, 'a'), one('sword')],
    move('sword', at('bag', 0)),
    { ...ada, container: 'bag', slotIndex: 0, stackId: 'a', itemId: 'ingot', quantity: 4 },
  ],
  slot_mismatch: [
    [one('casket')],
    add(1, 'sword', { to: at('casket') }),
    { ...ada, container: 'casket', itemId: 'sword', slotKind: 'blade', accepts: ['jewel'] },
  ],
  not_stackable: [
    [ingots(1, 'a'), one('gem')],
    merge('a', 'gem'),
    { ...ada, stackId: 'a', itemId: 'ingot', intoStackId: 'gem', intoItemId: 'gem' },
  ],
  stack_full: [
    [ingots(20, 'a'), ingots(3, 'b')],
    merge('b', 'a'),
    { ...ada, stackId: 'a', itemId: 'ingot', requested: 3, fits: 0, limit: 20 },
  ],
  container_cycle: [[one('sack')], move('sack', at('sack')), { ...ada, stackId: 'sack', container: 'sack' }],
  container_not_empty: [
    [one('sack'), holding(11, 'gem', { in: 'sack' })],
    removeFrom('sack', 1),
    { ...ada, container: 'sack', itemId: 'sack', holds: 2, requested: 1, available: 0 },
  ],
  same_source_and_target: [[owning(1, 'gold')], pay('ada', 1, 'gold'), ada],
  not_owner: [[], command({ actor: 'bob' }, reset()), { ...ada, owner: 'ada', actor: 'bob' }],
  out_of_reach: [
    [standing({}), inventory('far', 'chest', { position: point({ x: 3, z: 4 }) })],
    command({ actor: 'ada' }, giveAll('far')),
    { inventoryId: 'far', actor: 'ada', zone: 'default', actorZone: 'default', measured: 5, limit: 3 },
  ],
  out_of_bounds: [
    [movement({ bounds })],
    teleport({ x: -6 }),
    { axis: 'x', measured: -6, limit: -5, bounds },
  ],
  inventory_frozen: [[after(freeze('under review'))], add(1, 'gem'), ada],
  version_conflict: [
    [one('gem', { of: 'bob' })],
    command({ expectedVersions: { ada: 1, bob: 1 } }, reset()),
    { inventoryId: 'bob', expected: 1, actual: 2 },
  ],
  invalid_save: [
    [],
    load({ items: { unicorn: 2 } }),
    {
      count: 1,
      problems: [
        {
          path: 'items.unicorn',
          reasonCode: 'invalid_item',
          message: expect.any(String),
          requested: 2,
          done: 0,
        },
      ],
    },
  ],
  already_applied: [
    [],
    command({ once: 'receipt', earlier }, add(1, 'gem')),
    { once: 'receipt', ...earlier },
  ],
  already_reverted: [
    [pastCommand('quest', add(1, 'gem')), pastCommand('undo', revert('quest'))],
    revert('quest'),
    { ...ada, commandId: 'quest', revertedBy: 'undo', time: second(0) },
  ],
  command_too_large: [
    [],
    add(9000, 'lens', { inventoryId: 'chest' }),
    { limit: LIMITS.commitBytes, eventsAtLeast: expect.closeTo(4300, -3) },
  ],
  stale_move: [
    [standing({}), standing({})],
    step({}, { epoch: 1 }),
    { check: 'epoch', measured: 1, limit: 2 },
  ],
  overweight: [[standing({}), ingots(50), one('arrow')], step({ x: 1 }), { measured: 50.05, limit: 50 }],
  horizontal_step_exceeded: [[standing({})], step({ x: 9, z: 12 }), { measured: 15, limit: 10 }],
  vertical_step_exceeded: [[standing({})], step({ y: -2 }), { direction: 'drop', measured: 2, limit: 1 }],
  speed_exceeded: [
    [movement({ maxSpeed: 4 }), standing({}), after(step({ x: 10 }))],
    step({ x: 13 }),
    { measured: 3, limit: 2, maxSpeed: 4 },
  ],
};

it('has an example of every reason code', () =>
  expect(Object.keys(EXAMPLES).sort()).toEqual(Object.keys(REASONS).sort()));

it.each(Object.keys(EXAMPLES))('%s says what was wrong', (code) => {
  const [facts, action, details] = EXAMPLES[code];
  const nothingElse = { check: (_, { rejection }) => expect(rejection.details).toEqual(details) };
  const inWords = { detail: expect.not.stringMatching(/^$|undefined|NaN|\[object/) };
  given(...facts)
    .when(action)
    .then(rejected(code, {}, inWords), nothingElse);
});
