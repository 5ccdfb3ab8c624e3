import { setItem } from './catalog';
import { add, at, bag, command, contents, did, emitted, equip, given, holding, merge } from './dsl';
import { move, one, patched, rejected, setAttributes, split, stack, swap, unequip } from './dsl';

const twoStacks = (a, b) =>
  given(holding(a, 'ingot', { id: 'a' }), holding(b, 'ingot', { id: 'b', slot: 1 }));

describe('move', () => {
  it('goes to the given slot, or the lowest empty one, under the same id', () => {
    const game = given(one('sword'), one('sack'));
    game.when(move('sword', at('bag', 5))).then(stack('sword', at('bag', 5)), emitted('ItemMoved'));
    game.when(move('sword', at('sack'))).then(stack('sword', at('sack', 0)));
  });

  it('leaves a stack where it is when its own container has no other slot', () =>
    given(bag({ slots: 1 }), one('sword'))
      .when(move('sword', at('bag')))
      .then(emitted('CommandAccepted')));

  it('leaves the only dagger in its slot when a bag refuses it', () =>
    given(one('casket'), one('dagger'))
      .when(move('dagger', at('casket')))
      .then(rejected('slot_mismatch'), contents('bag', ['1 casket', '1 dagger']), holding(1, 'dagger')));

  it('merges onto a matching stack', () =>
    twoStacks(8, 15)
      .when(move('a', at('bag', 1)))
      .then(emitted('StackMerged'), contents('bag', ['3 ingot', '20 ingot'])));

  it('finds an identical unstackable item in the way', () =>
    given(one('sword'), one('sword', { id: 'b' }))
      .when(move('b', at('bag', 0)))
      .then(rejected('slot_occupied')));

  it('refuses a stack its own slot', () =>
    twoStacks(1, 1)
      .when(move('a', at('bag', 0)))
      .then(rejected('same_source_and_target')));

  it.each([-1, 0.5, 6])('knows no slot %d', (slotIndex) =>
    twoStacks(1, 1)
      .when(move('a', at('bag', slotIndex)))
      .then(rejected('invalid_slot', { slotIndex })),
  );
});

describe('swap', () => {
  it('exchanges places in a full bag, and does not merge', () =>
    twoStacks(8, 5)
      .and(bag({ slots: 2 }))
      .when(swap('a', 'b'))
      .then(contents('bag', ['5 ingot', '8 ingot'])));

  it('checks both directions', () => {
    const game = given(one('casket'), one('gem', { in: 'casket' }), one('sword'));
    game.when(swap('gem', 'sword')).then(rejected('slot_mismatch', { itemId: 'sword' }));
    game.when(swap('sword', 'gem')).then(rejected('slot_mismatch', { itemId: 'sword' }));
  });

  it('weighs only the difference', () => {
    const game = given(
      one('pouch'),
      holding(10, 'ingot', { id: 'a', in: 'pouch' }),
      holding(10, 'ingot', { id: 'b' }),
    );
    game.when(swap('a', 'b')).then(stack('b', at('pouch', 0)));
    game.when(add(1, 'ingot'), swap('a', 'b')).then(rejected('container_full', { limit: 'maxWeight' }));
  });

  it('needs two stacks', () => twoStacks(1, 1).when(swap('a', 'a')).then(rejected('same_source_and_target')));
});

describe('split', () => {
  it('puts the new stack in the same container by default', () =>
    given(one('sack'), holding(5, 'gem', { id: 'a', in: 'sack', attributes: { cut: 1 } }))
      .when(command({ ids: ['new'] }, split('a', 4)))
      .then(
        contents('sack', ['1 gem', '4 gem']),
        stack('new', { attributes: { cut: 1 } }),
        emitted(['StackSplit', { stackId: 'a', toStackId: 'new', quantity: 4, remaining: 1 }]),
      ));

  it('needs a slot', () => {
    const game = twoStacks(5, 5).and(bag({ slots: 2 }));
    game.when(split('a', 1)).then(rejected('inventory_full', { limit: 'slots' }));
    game.when(split('a', 1, { to: at('bag') })).then(rejected('container_full', { limit: 'slots' }));
  });

  it('counts as one more stack in the containers already around it', () =>
    given(bag({ maxItems: 2 }), one('sack'), holding(5, 'gem', { id: 'a' }))
      .when(split('a', 1, { to: at('sack') }))
      .then(rejected('container_full', { container: 'bag', limit: 'maxItems' })));

  it('merges exactly that many onto a matching stack', () => {
    const game = twoStacks(10, 17);
    game.when(split('a', 4, { to: at('bag', 1) })).then(rejected('stack_full', { requested: 4, fits: 3 }));
    game.when(split('a', 2, { to: at('bag', 1) })).then(contents('bag', ['8 ingot', '19 ingot']));
  });

  it('does not land on something else', () =>
    twoStacks(5, 5)
      .and(one('gem'))
      .when(split('a', 1, { to: at('bag', 2) }))
      .then(rejected('slot_occupied')));
});

describe('merge', () => {
  it('ends a stack that fits whole', () =>
    twoStacks(5, 15)
      .when(merge('a', 'b'))
      .then(contents('bag', [null, '20 ingot']), stack('b', { quantity: 20 })));

  it('leaves the rest where it was', () =>
    twoStacks(6, 15)
      .when(merge('a', 'b'))
      .then(did(5, 6), contents('bag', ['1 ingot', '20 ingot'])));

  it('needs equal attributes', () =>
    twoStacks(1, 1)
      .when(setAttributes('a', { pure: true }), merge('a', 'b'))
      .then(rejected('not_stackable')));

  it('finds an unstackable item full', () =>
    given(one('sword'), one('sword', { id: 'b' }))
      .when(merge('b', 'sword'))
      .then(rejected('stack_full', { limit: 1 })));

  it('needs two stacks', () =>
    twoStacks(1, 1).when(merge('a', 'a')).then(rejected('same_source_and_target')));
});

describe('equip', () => {
  it('takes the first empty slot that matches, then swaps with the first match', () => {
    const game = given(...['a', 'b', 'c'].map((id) => one('dagger', { id })));
    game
      .when(equip('a'), equip('b'))
      .then(stack('a', { slotName: 'hand' }), stack('b', { slotName: 'offhand' }));
    game
      .when(equip('c'))
      .then(emitted('ItemUnequipped', 'ItemEquipped'), stack('c', at('worn', 0)), stack('a', at('bag', 2)));
  });

  it('changes nothing for what is equipped', () =>
    given(one('dagger', { in: 'worn', slot: 1 }))
      .when(equip('dagger'))
      .then(emitted('CommandAccepted')));

  it('needs a slot that matches', () => {
    const game = given(one('gem'), one('sword'));
    game.when(equip('gem')).then(rejected('slot_mismatch', { equipSlot: [] }));
    game.when(move('sword', at('worn', 1))).then(rejected('slot_mismatch', { slots: ['offhand'] }));
  });

  it('is refused when what comes off cannot take its place', () =>
    given(
      one('sword', { in: 'worn' }),
      one('quiver'),
      one('dagger', { in: 'worn' }),
      one('dagger', { id: 'b', in: 'quiver' }),
    )
      .when(equip('b'))
      .then(rejected('container_full', { container: 'quiver', itemId: 'sword' })));

  it('does not put a worn bag inside itself', () =>
    given(one('satchel', { in: 'worn' }), one('satchel', { id: 'inner', in: 'satchel' }))
      .when(equip('inner'))
      .then(rejected('container_cycle')));
});

describe('unequip', () => {
  it('goes back by first fit, and what is left keeps its id', () =>
    given(holding(95, 'arrow'), holding(30, 'arrow', { id: 'a', in: 'worn' }))
      .when(unequip('a'))
      .then(
        contents('bag', ['100 arrow', '25 arrow']),
        stack('a', at('bag', 1)),
        emitted('ItemUnequipped', 'ItemUnequipped'),
      ));

  it('needs room', () =>
    given(bag({ slots: 1 }), one('gem'), one('sword', { in: 'worn' }))
      .when(unequip('sword'))
      .then(rejected('inventory_full')));

  it('does not count what is owned twice', () =>
    given(patched(setItem('sword', { maxOwned: 1 })), one('sword', { in: 'worn' }))
      .when(unequip('sword'))
      .then(contents('bag', ['1 sword'])));

  it('is a mismatch for what is not equipped', () =>
    given(one('sword')).when(unequip('sword')).then(rejected('slot_mismatch')));
});
