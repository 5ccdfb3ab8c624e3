import { existsAs } from '../../src/domain/inventory/rules/lifecycle';
import { setItem } from './catalog';
import { accepted, add, at, command, contents, create, emitted, equip, freeze, give } from './dsl';
import { giveAll, given, holding, inventory, move, movement, one, owning, patched, pay } from './dsl';
import { point, rejected, remove, standing, summary, swap, unfreeze, view } from './dsl';

const asAda = (...operations) => command({ actor: 'ada' }, ...operations);

describe('a command', () => {
  it('raises the version once, and only where it changed something', () => {
    const game = given();
    game.when(add(1, 'gem'), add(1, 'lens')).then(summary({ versions: { ada: 2 } }));
    game
      .when(add(1, 'gem', { inventoryId: 'bob' }))
      .then(summary({ versions: { ada: 2, bob: 2 } }), emitted('ItemAdded', 'CommandAccepted'));
    game
      .when(add(1, 'gem'), remove(9, 'gem'))
      .then(rejected('insufficient_quantity', { available: 2 }), view({ version: 2 }));
  });

  it('is stored as it was sent when rejected', () =>
    given()
      .when(add(1, 'gem'), equip('x'))
      .then(
        rejected(
          'unknown_stack',
          {},
          { operationIndex: 1, request: { operations: [add(1, 'gem'), equip('x')] } },
        ),
      ));

  it('can name a stack for later operations', () =>
    given()
      .when(
        command(
          { ids: ['p'] },
          add(1, 'pouch', { as: 'x' }),
          add(12, 'gem', { as: 'y' }),
          move('@y', at('@x')),
        ),
      )
      .then(contents('p', ['2 gem'])));

  it('knows no name for a stack that was not made', () =>
    given(holding(6, 'lens'))
      .when(add(1, 'sword', { as: 'x', partial: true }), equip('@x'))
      .then(rejected('unknown_stack', { stackId: '@x' })));

  it('runs at the expected versions, 0 being an inventory yet to be made', () =>
    given()
      .when(command({ expectedVersions: { ada: 1, pile: 0 } }, create('pile', 'chest')))
      .then(view({ version: 1 }, 'pile')));

  it('takes "__proto__" as any other id', () =>
    given(patched(setItem('__proto__', {})), inventory('__proto__', 'chest'), one('__proto__'))
      .when(giveAll('__proto__'))
      .then(
        holding(1, '__proto__', { of: '__proto__' }),
        summary({ versions: JSON.parse('{"__proto__":2}') }),
      ));
});

describe('an actor', () => {
  it('may touch what is their own, shared or consented to', () => {
    const game = given(inventory('bank', 'hero', { owner: 'ada' }), holding(3, 'gem'));
    game.when(asAda(give('bank', 1, 'gem'), give('chest', 1, 'gem'))).then(holding(1, 'gem'));
    game.when(command({ actor: 'ada', consent: ['bob'] }, give('bob', 1, 'gem'))).then(holding(0, 'gem'));
  });

  it.each([
    giveAll('bob'),
    giveAll('ada', { inventoryId: 'bob' }),
    pay('bob', 1, 'gold'),
    swap('gem', 'sword', { withInventoryId: 'bob' }),
    create('pet', 'hero', { owner: 'bob' }),
  ])('may touch nothing else: %j', (operation) =>
    given(one('gem'), one('sword', { of: 'bob' }), owning(1, 'gold'))
      .when(asAda(operation))
      .then(rejected('not_owner', { owner: 'bob' })),
  );
});

describe('reach', () => {
  const pile = (position, zone) => inventory('pile', 'chest', { position: point(position), zone });

  it.each([2.999, 3])('takes in a pile %d away, at any height', (x) =>
    given(standing({}), pile({ x, y: 99 }))
      .when(asAda(giveAll('pile')))
      .then(accepted),
  );

  it('ends just beyond', () =>
    given(standing({}), pile({ x: 3.001 }))
      .when(asAda(giveAll('pile')))
      .then(rejected('out_of_reach', { measured: 3.001 })));

  it('needs a position in the same zone', () => {
    given(pile({}))
      .when(asAda(giveAll('pile')))
      .then(rejected('out_of_reach', { actorZone: null }));
    given(standing({}), pile({}, 'cave'))
      .when(asAda(giveAll('pile')))
      .then(rejected('out_of_reach', { zone: 'cave' }));
  });

  it("follows the zone's rules", () =>
    given(
      movement({ zones: [{ id: 'cave', reach: 8, upAxis: 'z' }] }),
      standing({}, { zone: 'cave' }),
      pile({ y: 8, z: 50 }, 'cave'),
    )
      .when(asAda(giveAll('pile')))
      .then(accepted));

  it('does not bind the backend', () =>
    given(pile({ x: 99 }))
      .when(giveAll('pile'))
      .then(accepted));

  it("lets a drop land in the actor's zone, within reach and bounds", () => {
    const bounds = { min: point({ x: -9 }), max: point({ x: 2 }) };
    const game = given(movement({ bounds }), standing({}, { zone: 'cave' }), holding(5, 'gem'));
    const dropAt = (x) => asAda(create('pile', 'chest', { position: point({ x }) }), give('pile', 2, 'gem'));
    game.when(dropAt(-4)).then(rejected('out_of_reach'));
    game.when(dropAt(2.5)).then(rejected('out_of_bounds'));
    game.when(dropAt(2)).then(view({ zone: 'cave', stacks: [{ quantity: 2 }] }, 'pile'));
  });
});

describe('a frozen inventory', () => {
  it('answers only to ops until it is unfrozen', () => {
    const game = given(one('gem', { of: 'bob' }));
    const ops = (operation) => command({ isOps: true }, operation);
    game
      .when(ops(freeze('dupe')))
      .then(view({ frozen: true }), emitted(['InventoryFrozen', { note: 'dupe' }]));
    game.when(command({ to: 'bob' }, giveAll('ada'))).then(rejected('inventory_frozen'));
    game.when(add(1, 'gem', { inventoryId: 'bob' })).then(rejected('inventory_frozen'));
    game.when(ops(add(1, 'gem'))).then(holding(1, 'gem'));
    game.when(ops(freeze('again'))).then(emitted('CommandAccepted'));
    game.when(ops(unfreeze('cleared'))).then(emitted('InventoryUnfrozen'));
    game.when(add(1, 'gem')).then(holding(2, 'gem'));
  });
});

it('finds an inventory to be the same only with just the same values', () => {
  const spec = { type: 'chest', position: point({ x: 1 }) };
  const pile = given(inventory('pile', 'chest', spec)).world.inventory('pile');
  const changes = [
    {},
    { owner: 'pile', zone: 'default' },
    { type: 'hero' },
    { owner: 'ada' },
    { zone: 'cave' },
    { position: point() },
  ];
  expect(changes.map((change) => existsAs(pile, { ...spec, ...change }))).toEqual([
    true,
    true,
    false,
    false,
    false,
    false,
  ]);
});
