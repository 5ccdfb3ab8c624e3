import { setContainer } from './catalog';
import { add, after, at, bag, container, contents, credit, emitted, giveAll, giveStack, given } from './dsl';
import { holding, merge, move, one, patched, rejected, remove, resize, swap, view } from './dsl';

describe('bags in bags', () => {
  const nested = () =>
    given(one('sack', { id: 'A' }), one('sack', { id: 'B', in: 'A' }), one('sack', { id: 'C', in: 'B' }));

  it.each([move('A', at('A')), move('A', at('C')), swap('A', 'C'), swap('C', 'A')])(
    'never form a ring: %j',
    (operation) =>
      nested()
        .when(operation)
        .then(rejected('container_cycle', { stackId: 'A' })),
  );

  it('can be turned inside out', () =>
    nested()
      .when(move('C', at('bag')), move('B', at('C')), move('A', at('B')))
      .then(container('C', { totalItems: 2 }), container('A', { totalItems: 0 })));
});

describe('maxWeight', () => {
  it('counts what is in bags, and only once', () => {
    const game = given(bag({ maxWeight: 6 }), one('pouch'), holding(5, 'ingot', { id: 'a' }));
    game
      .when(move('a', at('pouch')))
      .then(container('bag', { totalWeight: 6 }), container('pouch', { totalWeight: 5 }));
    game
      .when(add(1, 'ingot', { to: at('pouch') }))
      .then(rejected('container_full', { container: 'bag', max: 6, used: 6 }));
  });

  it('takes exactly twenty arrows of 0.05 in a quiver of 1', () => {
    const arrow = add(1, 'arrow', { to: at('quiver') });
    const game = given(one('quiver'), ...Array(19).fill(after(arrow)));
    game.when(arrow).then(container('quiver', { totalWeight: 1 }));
    game.when(arrow).then(rejected('container_full', { limit: 'maxWeight', max: 1, used: 1 }));
  });

  it('weighs a bag with its contents', () =>
    given(one('pouch'), one('sack'), holding(11, 'ingot', { in: 'sack' }))
      .when(move('sack', at('pouch')))
      .then(rejected('container_full', { container: 'pouch', limit: 'maxWeight' })));

  it('holds for a merge', () =>
    given(one('quiver'), holding(15, 'arrow', { id: 'a', in: 'quiver' }), holding(6, 'arrow', { id: 'b' }))
      .when(merge('b', 'a'))
      .then(rejected('container_full', { used: 0.75 })));

  it('spills into the next root', () =>
    given(bag({ maxWeight: 3 }), patched(setContainer('belt', {})))
      .when(add(5, 'ingot'))
      .then(contents('bag', ['3 ingot']), contents('belt', ['2 ingot'])));
});

describe('maxItems', () => {
  it('counts stacks at any depth, and lets a top-up through', () => {
    const game = given(one('box'), one('sack', { in: 'box' }), holding(11, 'gem', { in: 'sack' }));
    game.when(add(9, 'gem', { to: at('sack') })).then(container('box', { totalItems: 3 }));
    game
      .when(add(1, 'gem', { to: at('sack') }))
      .then(rejected('container_full', { container: 'box', limit: 'maxItems', max: 3, used: 3 }));
  });

  it('counts a bag as one plus its contents', () => {
    const game = given(one('box'), one('sack'), holding(3, 'lens', { in: 'sack' }));
    game.when(move('sack', at('box'))).then(rejected('container_full', { limit: 'maxItems' }));
    game.when(remove(1, 'lens'), move('sack', at('box'))).then(container('box', { totalItems: 3 }));
  });

  it('is 125 when no limit on stacks is given', () =>
    given(bag({}))
      .when(add(126, 'lens'))
      .then(rejected('inventory_full', { fits: 125, limit: 'maxItems' })));
});

describe('slots', () => {
  it('counts direct children only', () => {
    const game = given(one('pouch'), one('sack', { in: 'pouch' }), holding(5, 'lens', { in: 'sack' }));
    game
      .when(add(2, 'lens', { to: at('pouch') }))
      .then(rejected('container_full', { limit: 'slots', fits: 1 }));
    game.when(add(1, 'lens', { to: at('pouch') })).then(container('pouch', { totalItems: 7 }));
  });
});

describe('accepts and forbids', () => {
  it('accepts looks at direct children only', () =>
    given(bag({ accepts: ['bag'] }), one('sack'))
      .when(add(1, 'gem', { to: at('sack') }))
      .then(holding(1, 'gem')));

  it('forbids reaches into inner bags', () =>
    given(one('satchel'), one('sack', { in: 'satchel' }))
      .when(add(1, 'dagger', { to: at('sack') }))
      .then(rejected('slot_mismatch', { container: 'satchel', slotKind: 'blade' })));

  it('forbids looks inside an arriving bag', () =>
    given(one('satchel'), one('sack'), one('box', { in: 'sack' }), one('dagger', { in: 'box' }))
      .when(move('sack', at('satchel')))
      .then(rejected('slot_mismatch', { itemId: 'dagger' })));
});

describe('resize', () => {
  it('upgrades one root of one inventory', () =>
    given()
      .when(resize('bag', 8), add(8, 'lens'))
      .then(container('bag', { slots: 8, totalItems: 8 }), container('bag', { slots: 6 }, 'bob')));

  it('stays with a bag that is given away', () =>
    given(one('pouch'))
      .when(resize('pouch', 5), giveStack('bob', 'pouch'))
      .then(container('pouch', { slots: 5 }, 'bob')));

  it('never cuts off a stack', () => {
    const game = given(one('gem', { slot: 3 }));
    game.when(resize('bag', 3)).then(rejected('container_not_empty', { requested: 3, needed: 4 }));
    game.when(resize('bag', 4)).then(emitted(['ContainerResized', { slots: 4, previousSlots: 6 }]));
  });

  it('outlasts a patch, even to the size that the catalog gave', () => {
    const game = given(after(resize('bag', 6)), bag({ slots: 2 }));
    game.when(resize('bag', 6)).then(container('bag', { slots: 6 }), emitted('CommandAccepted'));
  });

  it('leaves named slots to the catalog', () =>
    given().when(resize('worn', 9)).then(rejected('slot_mismatch')));
});

describe('a view', () => {
  it.each([
    [1, 'arrow', 'arrow', 'arrow'],
    [9, 'arrow', '9 arrows', 'few-arrows'],
    [10, 'arrow', '10 arrows', 'arrow-bundle'],
    [1, 'ingot', 'iron ingot', 'ingot'],
    [2, 'gem', '2 gem', 'gem'],
  ])('shows %d %s as "%s", drawn as %s', (quantity, itemId, displayName, art) =>
    given()
      .when(add(quantity, itemId))
      .then(view({ stacks: [{ displayName, art }] })),
  );

  it('lists roots and bags flat, with their limits and totals', () =>
    given(one('pouch'), holding(30, 'arrow', { in: 'pouch' }))
      .when(credit(25, 'gold'))
      .then(
        view({
          inventoryId: 'ada',
          type: 'hero',
          version: 4,
          catalogVersion: 1,
          frozen: false,
          weight: 2.5,
          overweight: false,
          currencies: { gold: 25 },
          containers: [
            {
              id: 'bag',
              slots: 6,
              maxItems: undefined,
              maxWeight: undefined,
              totalItems: 2,
              totalWeight: 2.5,
            },
            { id: 'worn', slots: ['hand', 'offhand', 'ammo', 'back'], totalItems: 0 },
            { id: 'pouch', slots: 2, maxWeight: 10, totalItems: 1, totalWeight: 1.5 },
          ],
          stacks: [at('bag', 0), at('pouch', 0)],
        }),
      ));
});

describe('the numbers in a refusal', () => {
  it('name the one slot that was asked for', () =>
    given()
      .when(add(30, 'ingot', { to: at('bag', 3) }))
      .then(
        rejected(
          'container_full',
          { fits: 20, slotIndex: 3 },
          { detail: expect.stringContaining('at most 20') },
        ),
      ));

  it('say how much of a stack could be moved', () =>
    given(
      one('pouch'),
      holding(6, 'ingot', { id: 'a' }),
      one('sword', { in: 'pouch' }),
      holding(1, 'ingot', { id: 'b', in: 'pouch', attributes: { old: true } }),
    )
      .when(remove(1, 'sword'), add(4, 'ingot', { to: at('pouch', 0) }), move('a', at('pouch', 0)))
      .then(
        rejected(
          'container_full',
          { requested: 6, fits: 5, limit: 'maxWeight', max: 10, used: 5 },
          { operationIndex: 2 },
        ),
      ));

  it('count every stack of the item that stopped a transfer of all', () =>
    given(
      bag({ slots: 6, maxWeight: 70 }),
      holding(5, 'gem'),
      holding(60, 'ingot'),
      holding(25, 'ingot', { of: 'bob' }),
    )
      .when(giveAll('bob'))
      .then(rejected('inventory_full', { itemId: 'ingot', requested: 60, fits: 45 })));
});
