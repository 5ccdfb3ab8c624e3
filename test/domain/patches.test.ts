import { PublishedCatalog } from '../../src/domain/catalog/published-catalog';
import { RuledInventory } from '../../src/domain/inventory/ruled-inventory';
import { drop, dropContainer, setContainer, setCurrency, setItem } from './catalog';
import { add, after, at, bag, command, container, contents, craft, create, credit, debit } from './dsl';
import { emitted, give, giveStack, given, holding, load, merge, move, one, owning } from './dsl';
import { patched, pay, publish, rejected, remove, resize, split, stack, strains, swap } from './dsl';
import { unequip, view } from './dsl';

const retiring = (...retired) => emitted(['CatalogPublished', { retired }]);
const worn = (...slots) => setContainer('worn', { slots });

describe('retirement', () => {
  it('leaves an item held, movable and removable, but makes no more', () => {
    const game = given(holding(8, 'gem', { id: 'a' }));
    game
      .when(publish(drop('items', 'gem')))
      .then(retiring({ kind: 'item', id: 'gem' }), strains({ rule: 'retired', id: 'gem', held: 8 }));
    game.when(publish(setItem('scale', {}))).then(retiring(), stack('a', { quantity: 8, retired: true }));
    game
      .when(move('a', at('bag', 3)), split('a', 1), give('bob', 2, 'gem'), remove(1, 'gem'))
      .then(holding(5, 'gem'));
    game.when(add(1, 'gem')).then(rejected('invalid_item', { retired: true }));
    game
      .and(patched(setItem('gem', { stackMax: 10 })))
      .when(add(1, 'gem'))
      .then(holding(6, 'gem'), strains());
  });

  it('keeps the defaults that an item last had', () => {
    const defaults = (weight) => (catalog) => (catalog.itemDefaults = { weight });
    given(patched(defaults(2)), one('gem'))
      .when(publish(drop('items', 'gem'), defaults(7)))
      .then(view({ weight: 2 }));
  });

  it('leaves a currency spendable, and ends recipes and types', () => {
    const game = given(
      owning(9, 'gold'),
      patched(drop('currencies', 'gold'), drop('recipes', 'forge'), drop('inventoryTypes', 'chest')),
    );
    game
      .when(pay('chest', 2, 'gold'), debit(3, 'gold'))
      .then(owning(4, 'gold'), strains({ rule: 'retired', id: 'gold' }));
    game.when(credit(1, 'gold')).then(rejected('invalid_currency', { retired: true }));
    game.when(craft('forge')).then(rejected('invalid_recipe', { retired: true }));
    game.when(create('pile', 'chest')).then(rejected('invalid_inventory_type', { retired: true }));
  });

  it('lets things out of a container but not in, until it is gone', () => {
    const game = given(patched(setContainer('belt', {})), one('sword', { in: 'belt' }), one('gem'));
    game
      .when(publish(dropContainer('belt')))
      .then(retiring({ kind: 'container', id: 'belt', of: 'hero' }), container('belt', { retired: true }));
    game.when(move('gem', at('belt'))).then(rejected('unknown_container', { retired: true }));
    game.when(swap('gem', 'sword')).then(rejected('unknown_container', { retired: true }));
    game.when(move('sword', at('bag'))).then(view({ containers: [{ id: 'bag' }, { id: 'worn' }] }));
  });
});

describe('a lowered limit', () => {
  it('on a stack lets it move and shrink but not grow', () => {
    const game = given(holding(20, 'ingot', { id: 'a' }));
    game
      .when(publish(setItem('ingot', { stackMax: 5 })))
      .then(strains({ rule: 'stackMax', held: 20, limit: 5 }));
    game.when(add(1, 'ingot'), split('a', 5)).then(contents('bag', ['15 ingot', '1 ingot', '5 ingot']));
    game.when(split('a', 6)).then(rejected('stack_full', { limit: 5 }));
    game.when(giveStack('bob', 'a')).then(contents('bag', ['15 ingot'], 'bob'));
  });

  it('on slots keeps the stacks beyond it', () => {
    const game = given(one('gem', { slot: 4 }), one('lens', { slot: 5 }));
    game.when(publish(setContainer('bag', { slots: 2 }))).then(strains({ rule: 'slots', held: 6, limit: 2 }));
    game.when(add(1, 'sword')).then(rejected('inventory_full'));
    game
      .when(swap('gem', 'lens'), move('gem', at('bag')))
      .then(contents('bag', ['1 gem', null, null, null, '1 lens']));
    game.when(move('gem', at('bag', 5))).then(rejected('invalid_slot'));
  });

  it('on weight or items allows rearranging', () => {
    const game = given(one('sack'), holding(9, 'ingot', { id: 'a' }), bag({ maxWeight: 4, maxItems: 1 }));
    game
      .when(move('a', at('sack')))
      .then(strains({ rule: 'maxItems', held: 2, limit: 1 }, { rule: 'maxWeight', held: 9, limit: 4 }));
    game.when(add(1, 'ingot', { to: at('sack') })).then(rejected('container_full', { fits: 0 }));
    game.when(split('a', 1)).then(rejected('inventory_full', { limit: 'maxItems' }));
  });

  it('on ownership or a balance takes nothing away', () => {
    const game = given(
      holding(9, 'potion'),
      owning(80, 'xp'),
      patched(setItem('potion', { maxOwned: 2 }), setCurrency('xp', { max: 10 })),
    );
    game
      .when(remove(1, 'potion'), debit(1, 'xp'))
      .then(strains({ rule: 'max', held: 79 }, { rule: 'maxOwned', held: 8 }));
    game.when(add(1, 'potion')).then(rejected('max_owned_exceeded', { fits: 0, held: 8, limit: 2 }));
    game.when(credit(1, 'xp')).then(rejected('balance_limit_exceeded', { fits: 0, balance: 79 }));
  });

  it('on kinds keeps what is inside', () => {
    const game = given(
      one('sack'),
      one('sword', { in: 'sack' }),
      one('gem'),
      bag({ accepts: ['bag'], forbids: ['blade'] }),
    );
    game
      .when(move('gem', at('bag', 7)))
      .then(strains({ rule: 'forbids', id: 'sword' }, { rule: 'accepts', id: 'gem' }));
    game.when(add(1, 'gem')).then(rejected('slot_mismatch'));
  });

  it('comes about when an item gets heavier', () =>
    given(one('pouch'), holding(10, 'ingot', { in: 'pouch' }))
      .when(publish(setItem('ingot', { weight: 5.5 })))
      .then(
        view({ weight: 56, overweight: true }),
        strains({ rule: 'carryWeight', held: 56 }, { rule: 'maxWeight', id: 'pouch', held: 55 }),
      ));
});

describe('an item', () => {
  const sackIsPlain = setItem('sack', { holds: undefined, stackMax: 9 });

  it('that gains holds opens once it is split off', () => {
    const game = given(
      holding(3, 'crystal', { id: 'a' }),
      patched(setItem('crystal', { stackMax: 1, holds: {} })),
    );
    game.when(add(1, 'gem', { to: at('a') })).then(rejected('unknown_container'));
    game
      .when(command({ ids: ['b'] }, split('a', 1), add(1, 'gem', { to: at('b') })))
      .then(contents('b', ['1 gem']));
  });

  it('that loses holds keeps its contents, and stacks only once empty', () => {
    const game = given(one('sack'), one('gem', { in: 'sack' }));
    game
      .when(publish(sackIsPlain))
      .then(retiring({ kind: 'container', id: 'sack' }), strains({ rule: 'retired', id: 'sack' }));
    game.when(command({ ids: ['b'] }, add(2, 'sack'))).then(contents('bag', ['1 sack', '2 sack']));
    game.when(merge('b', 'sack')).then(rejected('not_stackable'));
    game.when(merge('sack', 'b')).then(rejected('not_stackable'));
    game.when(move('gem', at('bag')), merge('b', 'sack')).then(contents('bag', ['3 sack', null, '1 gem']));
  });

  it('that was resized as a bag does not pass the upgrade on to stacks taken from it', () =>
    given(one('sack'), after(resize('sack', 7)), patched(sackIsPlain), holding(2, 'sack'))
      .and(patched(setItem('sack', { stackMax: 1, holds: { slots: 2 } })))
      .when(command({ ids: ['b', 'c'] }, split('sack', 1), giveStack('bob', 'sack', { quantity: 1 })))
      .then(
        container('sack', { slots: 7 }),
        container('b', { slots: 2 }),
        container('c', { slots: 2 }, 'bob'),
      ));
});

describe('a named slot', () => {
  it('keeps its number when the list is reordered', () =>
    given(one('sword', { in: 'worn' }))
      .when(publish(worn('head', 'back', 'ammo', 'offhand', 'hand')))
      .then(
        stack('sword', { slotName: 'hand' }),
        container('worn', { slots: ['hand', 'offhand', 'ammo', 'back', 'head'] }),
        strains(),
      ));

  it('lets its item out when dropped, and takes no other', () => {
    const game = given(one('dagger', { in: 'worn', slot: 1 }), one('sword', { in: 'worn' }));
    game
      .when(publish(worn('hand', 'ammo', 'back'), setItem('dagger', { equipSlot: 'hand' })))
      .then(
        retiring({ kind: 'slot', id: 'offhand', of: 'hero' }),
        strains({ rule: 'equipSlot', id: 'dagger' }),
      );
    game.when(move('dagger', at('worn'))).then(emitted('CommandAccepted'));
    game.when(unequip('dagger')).then(strains());
    game.when(move('dagger', at('worn', 1))).then(rejected('slot_mismatch'));
  });

  it('is found by a save after it went to another container', () =>
    given(patched(worn('offhand', 'ammo', 'back'), setContainer('hands', { slots: ['hand'] })))
      .when(load({ items: { sword: 1 }, equipped: { hand: 'sword' } }))
      .then(contents('hands', ['1 sword'])));
});

it('does not trust totals from a dry run once another catalog takes the same number', () => {
  const game = given();
  const { world } = game;
  const proposal = new PublishedCatalog(world.catalog.toSnapshot());
  proposal.evolve(proposal.next(world.catalog.catalog));
  game.and(patched(setItem('anvil', { weight: 9 })));
  // Decided by another instance, as this one only follows the log.
  const { events } = world.decide('ada', { operations: [add(1, 'anvil')] });
  expect(new RuledInventory(world.inventory('ada'), proposal.rules).weight).toBe(0n);
  world.commit(events);
  expect(world.view('ada').weight).toBe(9);
});
