import { setContainer, setItem } from './catalog';
import { add, at, bag, contents, craft, credit, debit, did, emitted, give, giveStack } from './dsl';
import { given, holding, one, owning, patched, pay, rejected, remove, removeFrom, resize } from './dsl';
import { setAttributes, split, stack, view } from './dsl';

const MAX = Number.MAX_SAFE_INTEGER;

describe('add', () => {
  it('tops up a stack though every slot is taken, and then is full', () => {
    const game = given(bag({ slots: 2 }), one('sword'), holding(5, 'ingot'));
    game.when(add(15, 'ingot')).then(holding(20, 'ingot'));
    game.when(add(1, 'ingot')).then(rejected('inventory_full', { requested: 1, fits: 0 }));
  });

  it('tops up first, then fills the lowest empty slots', () =>
    given(one('sword', { slot: 1 }), holding(18, 'ingot', { id: 'a', slot: 3 }))
      .when(add(27, 'ingot'))
      .then(
        contents('bag', ['20 ingot', '1 sword', '5 ingot', '20 ingot']),
        emitted(
          ['ItemAdded', { stackId: 'a', quantity: 2, resultingQuantity: 20 }],
          'ItemAdded',
          'ItemAdded',
        ),
      ));

  it('tops up in a later root before it starts a stack in an earlier one', () =>
    given(patched(setContainer('belt', { slots: 1 })), holding(9, 'gem', { in: 'belt' }))
      .when(add(3, 'gem'))
      .then(contents('belt', ['10 gem']), contents('bag', ['2 gem'])));

  it('routes items by kind', () =>
    given(bag({ accepts: ['bag'] }), patched(setContainer('rack', { accepts: ['blade'] })))
      .when(add(1, 'sword'), add(1, 'ingot'))
      .then(contents('rack', ['1 sword']), contents('bag', ['1 ingot'])));

  it('is a mismatch when no root accepts the item', () =>
    given(bag({ accepts: ['bag'] }))
      .when(add(1, 'gem'))
      .then(rejected('slot_mismatch', { slotKind: 'jewel' })));

  it('uses neither bags nor named slots unasked', () =>
    given(bag({ slots: 1 }), one('sack'), one('arrow', { in: 'sack' }), holding(1, 'arrow', { in: 'worn' }))
      .when(add(1, 'arrow'))
      .then(rejected('inventory_full')));

  it('keeps to the slot it is given', () => {
    const game = given(holding(5, 'ingot'));
    game.when(add(21, 'ingot', { to: at('bag', 2) })).then(rejected('container_full', { fits: 20 }));
    game.when(add(20, 'ingot', { to: at('bag', 2) })).then(contents('bag', ['5 ingot', null, '20 ingot']));
    game.when(add(1, 'gem', { to: at('bag', 0) })).then(rejected('slot_occupied'));
  });

  it('does what it can when partial, perhaps nothing', () => {
    const game = given(bag({ slots: 1 }));
    game.when(add(30, 'ingot', { partial: true })).then(did(20, 30), holding(20, 'ingot'));
    game.when(add(30, 'ingot', { partial: true })).then(did(0, 30), emitted('CommandAccepted'));
  });

  it('counts maxOwned over the whole inventory, unless it is shared', () => {
    const game = given(one('sack'), holding(5, 'potion', { in: 'sack', attributes: { aged: 1 } }));
    game.when(add(9, 'potion', { partial: true })).then(did(4, 9), holding(9, 'potion'));
    game.when(add(30, 'potion', { inventoryId: 'chest' })).then(holding(30, 'potion', { of: 'chest' }));
  });

  it('refuses a billion unstackable items whole', () => {
    given()
      .when(add(1e9, 'lens'))
      .then(rejected('inventory_full', { requested: 1e9, fits: 6 }));
    given()
      .when(add(1e9, 'lens', { inventoryId: 'chest' }))
      .then(rejected('inventory_full', { fits: 10_000, container: null, limit: 'maxItems' }));
  });

  it('counts exactly up to 2^53-1 and no further', () => {
    const game = given(holding(MAX - 1, 'dust'));
    game.when(add(2, 'dust')).then(rejected('max_owned_exceeded', { fits: 1, limit: MAX }));
    game.when(add(1, 'dust')).then(holding(MAX, 'dust'));
  });

  it('refuses a weight too large to add up exactly', () =>
    given(patched(setItem('dust', { weight: 1000 })))
      .when(add(MAX, 'dust'))
      .then(rejected('inventory_full', { limit: 'maxWeight', fits: 1e9 })));
});

describe('remove', () => {
  const scattered = () =>
    given(
      patched(setContainer('belt', {})),
      one('arrow', { id: 'worn arrow', in: 'worn' }),
      one('arrow', { id: 'on belt', in: 'belt' }),
      one('sack'),
      one('arrow', { id: 'in sack', in: 'sack' }),
      one('arrow', { id: 'high', slot: 4 }),
      one('arrow', { id: 'low', slot: 2 }),
    );
  const drained = (...ids) => emitted(...ids.map((stackId) => ['ItemRemoved', { stackId }]));

  it('drains roots in order, lowest slot first, then their bags, and named slots last', () =>
    scattered()
      .when(remove(5, 'arrow'))
      .then(drained('low', 'high', 'in sack', 'on belt', 'worn arrow')));

  it('takes from one container and the bags in it', () => {
    scattered()
      .when(remove(3, 'arrow', { from: 'bag' }))
      .then(drained('low', 'high', 'in sack'));
    scattered()
      .when(remove(2, 'arrow', { from: 'sack' }))
      .then(rejected('insufficient_quantity', { available: 1, held: 5 }));
  });

  it('takes from the named stack alone', () => {
    const game = given(holding(25, 'ingot', { id: 'a' }));
    game.when(removeFrom('a', 21)).then(rejected('insufficient_quantity', { available: 20 }));
    game.when(removeFrom('a', 19)).then(contents('bag', ['1 ingot', '5 ingot']));
    game.when(removeFrom('a', 3, { partial: true })).then(did(1, 3), contents('bag', [null, '5 ingot']));
  });

  it('passes over a bag that holds something', () => {
    const game = given(one('sack'), one('gem', { in: 'sack' }), one('sack', { id: 'empty' }));
    game.when(remove(2, 'sack')).then(rejected('container_not_empty', { available: 1 }));
    game.when(remove(2, 'sack', { partial: true })).then(did(1, 2), drained('empty'));
    game.when(remove(1, 'gem'), remove(1, 'sack')).then(contents('bag', []));
  });
});

describe('attributes', () => {
  const fiery = { element: 'fire', roll: { a: 1, b: 2 } };
  const mixed = () => given(one('sword', { id: 'fiery', attributes: fiery }), one('sword'));

  it('stack when equal, whatever the key order', () =>
    given(holding(2, 'gem', { attributes: fiery }), holding(1, 'gem'))
      .when(
        add(3, 'gem', { attributes: { roll: { b: 2, a: 1 }, element: 'fire' } }),
        add(1, 'gem', { attributes: {} }),
      )
      .then(contents('bag', ['5 gem', '2 gem'])));

  it('keep a stack from being taken by item, unless asked for', () => {
    mixed()
      .when(remove(1, 'sword'))
      .then(contents('bag', ['1 sword']), stack('fiery', { attributes: fiery }));
    mixed()
      .when(remove(1, 'sword', { attributes: fiery }))
      .then(contents('bag', [null, '1 sword']));
    mixed()
      .when(remove(2, 'sword', { attributes: 'any' }))
      .then(holding(0, 'sword'));
    mixed()
      .when(give('bob', 2, 'sword'))
      .then(rejected('insufficient_quantity', { available: 1, held: 2 }));
  });

  it('are replaced whole, and setting the same again changes nothing', () => {
    const game = mixed();
    game
      .when(setAttributes('fiery', { wear: 3 }))
      .then(emitted(['AttributesChanged', { previousAttributes: fiery, attributes: { wear: 3 } }]));
    game.when(setAttributes('fiery', { wear: 3 })).then(emitted('CommandAccepted'));
  });

  it('may be set on a bag that holds something', () =>
    given(one('pouch'), one('sword', { in: 'pouch' }))
      .when(setAttributes('pouch', { dye: 'red' }))
      .then(contents('pouch', ['1 sword']), view({ weight: 5 })));

  it('treat "__proto__" as any other key', () =>
    given(holding(1, 'gem'))
      .when(add(1, 'gem', { attributes: JSON.parse('{"__proto__":{"cut":1}}') }))
      .then(contents('bag', ['1 gem', '1 gem'])));
});

describe.each([-5, 0, 0.0000001, 1.5, 2 ** 53])('an amount of %d', (n) => {
  const partial = { partial: true };
  const operations = [
    add(n, 'ingot'),
    add(n, 'ingot', partial),
    remove(n, 'ingot'),
    removeFrom('a', n, partial),
    split('a', n),
    give('bob', n, 'ingot'),
    giveStack('bob', 'a', { quantity: n, partial: true }),
    credit(n, 'gold'),
    debit(n, 'gold', partial),
    pay('bob', n, 'gold'),
    craft('forge', { times: n }),
    resize('bag', n),
  ];

  it('is invalid in every field that takes one', () => {
    const game = given(holding(10, 'ingot', { id: 'a' }), owning(50, 'gold'));
    for (const each of operations)
      game.when(each).then(rejected('invalid_quantity', { requested: n }, { op: each.op }));
  });
});
