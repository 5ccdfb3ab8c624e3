import { drop, setItem } from './catalog';
import { after, bag, command, contents, equip, given, holding, load, one, owning, patched } from './dsl';
import { rejected, reset, resize, summary, view } from './dsl';

const listed = (problems) => problems.map(([path, reasonCode, rest]) => ({ path, reasonCode, ...rest }));
const refused = (...problems) =>
  rejected('invalid_save', { count: problems.length, problems: listed(problems) });
const adjusted = (...problems) => summary({ adjustments: listed(problems) });
const saved = (id, itemId, container, slotIndex = 0, quantity = 1) => ({
  id,
  itemId,
  quantity,
  container,
  slotIndex,
});

/** Loads Ada's save into Bob, under the same ids once Ada has let go of them, and expects the same save. */
function roundTrip(game, mode) {
  const save = game.world.save('ada');
  const ids = save.stacks.map(({ id }) => id);
  const same = { check: (world) => expect(world.save('bob')).toEqual(save) };
  game.when(command({ ids }, reset(), load(save, mode, { inventoryId: 'bob' }))).then(same);
}

const rich = () =>
  given(
    after(resize('bag', 9)),
    one('pouch', { slot: 8 }),
    after(resize('pouch', 4)),
    one('sack', { in: 'pouch', slot: 3 }),
    holding(3, 'gem', { in: 'sack', attributes: { cut: 2 } }),
    holding(4, 'gem', { slot: 1 }),
    holding(4, 'gem', { slot: 2 }),
    one('dagger', { in: 'worn', slot: 1 }),
    owning(25, 'gold'),
  );

describe('an exported save', () => {
  it('counts everything, and points at what is equipped', () =>
    expect(rich().world.save('ada')).toEqual({
      currencies: { gold: 25 },
      items: { pouch: 1, sack: 1, gem: 11, dagger: 1 },
      equipped: { offhand: 'dagger' },
      slots: { bag: 9, pouch: 4 },
      stacks: ['gem', 'gem', 'pouch', 'sack', 'gem', 'dagger'].map((itemId) =>
        expect.objectContaining({ itemId }),
      ),
    }));

  it.each(['strict', 'repair', 'keep'])('loads back exactly in %s mode', (mode) => roundTrip(rich(), mode));

  it('gets new ids, and may replace what it came from', () => {
    const game = rich();
    game.when(reset(), load(game.world.save('ada'))).then(holding(11, 'gem'), adjusted());
    game.when(equip('dagger')).then(rejected('unknown_stack'));
  });

  it('is kept exactly after a harsh patch', () =>
    roundTrip(
      rich().and(
        patched(drop('items', 'gem'), setItem('dagger', { equipSlot: 'hand' })),
        bag({ maxItems: 1 }),
      ),
      'keep',
    ));

  it('is kept exactly with a stack far above a lowered stackMax', () =>
    roundTrip(given(holding(50_000, 'dust'), patched(setItem('dust', { stackMax: 1 }))), 'keep'));

  it('is kept with a bag that is no longer one, its contents beside it', () => {
    const game = given(
      one('sack'),
      one('gem', { in: 'sack' }),
      patched(setItem('sack', { holds: undefined })),
    );
    game.when(reset(), load(game.world.save('ada'), 'keep')).then(contents('bag', ['1 sack', '1 gem']));
  });
});

describe('a save of plain counts', () => {
  it('goes in by first fit', () =>
    given()
      .when(
        load({
          currencies: { gold: 5 },
          items: { ingot: 25, sword: 2 },
          equipped: { hand: 'sword', back: null },
        }),
      )
      .then(
        contents('bag', ['20 ingot', '5 ingot', '1 sword']),
        contents('worn', ['1 sword']),
        owning(5, 'gold'),
      ));

  it('equips what the bag has no room for', () =>
    given(bag({ maxWeight: 1 }))
      .when(load({ items: { ingot: 1, sword: 1 }, equipped: { hand: 'sword' } }))
      .then(contents('worn', ['1 sword']), holding(1, 'ingot')));

  it('can equip one stackable item in two slots', () =>
    given(patched(setItem('dagger', { stackMax: 5 })))
      .when(load({ items: { dagger: 3 }, equipped: { hand: 'dagger', offhand: 'dagger' } }))
      .then(contents('worn', ['2 dagger', '1 dagger'])));

  it('stays equipped when repair cuts the item to what may be owned', () =>
    given(patched(setItem('arrow', { maxOwned: 30 })))
      .when(load({ items: { arrow: 50 }, equipped: { ammo: 'arrow' } }, 'repair'))
      .then(contents('worn', [null, null, '30 arrow']), adjusted(['items.arrow', 'max_owned_exceeded'])));
});

describe('a save with problems', () => {
  const save = {
    level: 3,
    currencies: { xp: 150, shells: 1 },
    items: { potion: 12, unicorn: 1, gem: -2, lens: 1 },
    equipped: { hand: 'lens', offhand: 'dagger', tail: 'lens' },
  };
  const problems = [
    ['level', 'invalid_save'],
    ['items.gem', 'invalid_quantity'],
    ['currencies.xp', 'balance_limit_exceeded', { requested: 150, done: 100 }],
    ['currencies.shells', 'invalid_currency'],
    ['items.unicorn', 'invalid_item'],
    ['equipped.hand', 'slot_mismatch'],
    ['equipped.offhand', 'insufficient_quantity'],
    ['equipped.tail', 'invalid_slot'],
    ['items.potion', 'max_owned_exceeded', { requested: 12, done: 9 }],
  ];

  it('is refused with all of them', () =>
    given()
      .when(load(save))
      .then(refused(...problems)));

  it('is repaired, with each adjustment listed', () =>
    given()
      .when(load(save, 'repair'))
      .then(
        adjusted(...problems),
        contents('bag', ['5 potion', '4 potion', '1 lens']),
        contents('worn', []),
        owning(100, 'xp'),
      ));

  it('is kept with retired items and above the limits', () =>
    given(bag({ slots: 1 }), patched(drop('items', 'gem')))
      .when(load({ currencies: { xp: 150 }, items: { gem: 25 } }, 'keep'))
      .then(
        contents('bag', ['10 gem', '10 gem', '5 gem']),
        owning(150, 'xp'),
        adjusted(
          ['currencies.xp', 'balance_limit_exceeded'],
          ['items.gem', 'invalid_item'],
          ['items.gem', 'inventory_full', { done: 25 }],
        ),
      ));

  it('is not kept at a loss', () => {
    given()
      .when(load({ items: { unicorn: 1, potion: 12 } }, 'keep'))
      .then(refused(['items.unicorn', 'invalid_item']));
    given()
      .when(load({ items: { lens: 1e9 } }, 'keep'))
      .then(refused(['items.lens', 'inventory_full']));
  });

  it('has its items overrule its stacks', () => {
    const stacks = [saved('a', 'gem', 'bag', 2, 5), saved('b', 'sword', 'bag', 3)];
    given()
      .when(load({ items: { gem: 3 }, stacks }, 'repair'))
      .then(contents('bag', [null, null, '3 gem']));
    given()
      .when(load({ items: { gem: 12 }, stacks }, 'repair'))
      .then(contents('bag', ['2 gem', null, '10 gem']));
  });
});

describe('a hostile save', () => {
  it.each([
    ['a bag in itself', [saved('a', 'sack', 'a')], ['stacks[0]', 'container_cycle']],
    ['a ring of bags', [saved('a', 'sack', 'b'), saved('b', 'sack', 'a')], ['stacks[0]', 'container_cycle']],
    [
      'a stack in a ring of bags',
      [saved('g', 'gem', 'c'), saved('c', 'sack', 'a', 1), saved('a', 'sack', 'b'), saved('b', 'sack', 'a')],
      ['stacks[2]', 'container_cycle'],
    ],
    ['an orphan', [saved('g', 'gem', 'a'), saved('a', 'sack', 'gone')], ['stacks[1]', 'unknown_container']],
    [
      'a stack in a sword',
      [saved('a', 'sword', 'bag'), saved('b', 'gem', 'a')],
      ['stacks[1]', 'unknown_container'],
    ],
    [
      'a repeated slot',
      [saved('a', 'gem', 'bag'), saved('b', 'lens', 'bag')],
      ['stacks[1]', 'slot_occupied'],
    ],
    [
      'a repeated id',
      [saved('a', 'sack', 'bag'), saved('a', 'sack', 'bag', 1), saved('g', 'gem', 'a')],
      ['stacks[1].id', 'invalid_save'],
    ],
    [
      'the id of a root',
      [saved('worn', 'sack', 'bag'), saved('s', 'sword', 'worn')],
      ['stacks[0].id', 'invalid_save'],
    ],
    ['a slot that cannot be', [saved('a', 'gem', 'bag', -1.5)], ['stacks[0]', 'invalid_slot']],
    ['a sword on the back', [saved('a', 'sword', 'worn', 3)], ['stacks[0]', 'slot_mismatch']],
  ])('with %s is refused, or repaired with nothing lost or doubled', (_, stacks, problem) => {
    given().when(load({ stacks })).then(refused(problem));
    for (const mode of ['repair', 'keep']) {
      given()
        .when(load({ stacks }, mode))
        .then(adjusted(problem), view({ stacks: stacks.map(() => ({ quantity: 1 })) }));
    }
  });

  it('gets nowhere with "__proto__"', () => {
    const save = JSON.parse(
      '{"__proto__":{"items":{"gem":1}},"items":{"__proto__":1,"constructor":1},"equipped":{"__proto__":"gem"}}',
    );
    given()
      .when(load(save, 'repair'))
      .then(
        view({ stacks: [] }),
        adjusted(
          ['__proto__', 'invalid_save'],
          ['items.__proto__', 'invalid_item'],
          ['items.constructor', 'invalid_item'],
          ['equipped.__proto__', 'invalid_slot'],
        ),
      );
  });

  it('is told each field of the wrong type', () =>
    given()
      .when(
        load({
          currencies: [],
          items: { gem: '1' },
          stacks: [null, { itemId: 7, quantity: 1, attributes: [] }],
        }),
      )
      .then(
        refused(
          ['currencies', 'invalid_save'],
          ['items.gem', 'invalid_quantity'],
          ['stacks[0]', 'invalid_save'],
          ['stacks[1].attributes', 'invalid_save'],
          ['stacks[1].itemId', 'invalid_save'],
        ),
      ));
});

it('lets a migration pass over counts of zero', () =>
  given()
    .when(command({ isOps: true }, load({ currencies: { gold: 0 }, items: { gem: 0, ingot: 2 } }, 'keep')))
    .then(
      holding(2, 'ingot'),
      adjusted(['currencies.gold', 'invalid_quantity'], ['items.gem', 'invalid_quantity']),
    ));
