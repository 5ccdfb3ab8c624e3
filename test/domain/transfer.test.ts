import { at, bag, command, container, contents, create, debit, did, emitted, give } from './dsl';
import { giveAll, giveStack, given, holding, one, owning, pay, rejected, stack, summary } from './dsl';
import { swap, view } from './dsl';

const bobs = { of: 'bob' };

describe('transfer', () => {
  it('keeps the id of what is left of a whole stack after top-ups', () =>
    given(holding(10, 'ingot', { id: 'a' }), holding(17, 'ingot', { id: 'b', of: 'bob' }))
      .when(giveStack('bob', 'a'))
      .then(
        stack('a', { quantity: 7 }, 'bob'),
        summary({ versions: { ada: 3, bob: 3 } }),
        emitted(
          [
            'ItemSent',
            { stackId: 'a', toStackId: 'b', quantity: 3, resultingQuantity: 7, toInventoryId: 'bob' },
          ],
          ['ItemReceived', { stackId: 'b', fromStackId: 'a', resultingQuantity: 20, fromInventoryId: 'ada' }],
          ['ItemSent', { quantity: 7, resultingQuantity: 0 }],
          ['ItemReceived', { stackId: 'a', quantity: 7 }],
        ),
      ));

  it('gives part of a stack a new id', () =>
    given(holding(10, 'ingot', { id: 'a' }))
      .when(command({ ids: ['new'] }, giveStack('bob', 'a', { quantity: 4, to: at('bag', 2) })))
      .then(stack('a', { quantity: 6 }), stack('new', { quantity: 4, slotIndex: 2 }, 'bob')));

  it('gathers an item from several stacks', () =>
    given(one('sack'), holding(5, 'gem', { in: 'sack' }), holding(3, 'gem'))
      .when(give('bob', 6, 'gem'))
      .then(contents('sack', ['2 gem']), contents('bag', ['6 gem'], 'bob')));

  it('takes the contents of a bag along', () =>
    given(one('pouch'), one('sack', { in: 'pouch' }), one('sword', { in: 'sack' }))
      .when(give('bob', 1, 'pouch'))
      .then(
        view({ stacks: [], weight: 0 }),
        stack('sword', at('sack', 0), 'bob'),
        view({ weight: 5 }, 'bob'),
      ));

  it('is all or nothing, unless partial', () => {
    const game = given(holding(30, 'ingot'), holding(5, 'lens', bobs));
    game
      .when(give('bob', 30, 'ingot'))
      .then(rejected('inventory_full', { inventoryId: 'bob', requested: 30, fits: 20 }));
    game.when(give('bob', 40, 'ingot', { partial: true })).then(did(20, 40), holding(10, 'ingot'));
  });

  it('reports what the receiver really holds when it would own too many', () =>
    given(holding(2, 'potion'), holding(4, 'potion', { slot: 1 }), holding(5, 'potion', bobs))
      .when(give('bob', 6, 'potion'))
      .then(rejected('max_owned_exceeded', { requested: 6, fits: 4, held: 5, limit: 9 })));

  it('lets no bag smuggle items past maxOwned', () =>
    given(one('sack'), holding(5, 'potion', { in: 'sack' }), holding(5, 'potion', bobs))
      .when(giveStack('bob', 'sack'))
      .then(rejected('max_owned_exceeded', { itemId: 'potion', requested: 5, fits: 4 })));

  it('needs another inventory', () =>
    given(one('gem')).when(giveStack('ada', 'gem')).then(rejected('same_source_and_target')));
});

describe('transfer of all', () => {
  const laden = () =>
    given(
      one('sword', { in: 'worn' }),
      one('sack'),
      holding(3, 'gem', { in: 'sack' }),
      one('lens', { in: 'sack' }),
      owning(9, 'gold'),
    );

  it('puts a death drop on the corpse and nowhere else', () =>
    laden()
      .when(create('corpse', 'chest'), giveAll('corpse'))
      .then(
        view({ stacks: [], currencies: { gold: 9 } }),
        contents('contents', ['1 sack', '1 sword'], 'corpse'),
        contents('sack', ['3 gem', '1 lens'], 'corpse'),
        view({ version: 1 }, 'corpse'),
      ));

  it('makes no corpse when the rest fails', () => {
    const game = laden();
    game
      .when(create('corpse', 'chest'), giveAll('corpse'), debit(10, 'gold'))
      .then(rejected('insufficient_funds'));
    game.when(giveAll('corpse')).then(rejected('unknown_inventory'));
    game
      .when(create('corpse', 'hero'), giveAll('corpse'))
      .then(container('bag', { totalItems: 4 }, 'corpse'));
  });

  it('accepts having nothing to give', () =>
    given().when(giveAll('bob')).then(did(0, 0), emitted('CommandAccepted')));

  it('empties one container', () =>
    laden()
      .when(giveAll('bob', { from: 'sack' }))
      .then(contents('bag', ['3 gem', '1 lens'], 'bob'), holding(1, 'sack')));

  it.each([
    ['an item, with the bags around it', 'gem', ['1 lens', '1 sword']],
    ['a stack, with its contents', 'sack', ['1 sword']],
    ['a root container', 'worn', ['1 sack']],
  ])('can except %s', (_, name, sent) =>
    laden()
      .when(giveAll('bob', { except: [name] }))
      .then(contents('bag', sent, 'bob')),
  );

  it('refuses a misspelt exception', () =>
    laden()
      .when(giveAll('bob', { except: ['swrod'] }))
      .then(rejected('invalid_item', { itemId: 'swrod' })));

  it('goes on past what does not fit when partial', () =>
    given(one('sword'), holding(2, 'gem'), one('casket', bobs))
      .when(giveAll('bob', { to: at('casket'), partial: true }))
      .then(did(2, 3), contents('bag', ['1 sword'])));
});

describe('a trade', () => {
  it('swaps between full inventories', () =>
    given(bag({ slots: 1 }), one('sack'), one('gem', { in: 'sack' }), one('sword', bobs))
      .when(swap('sack', 'sword', { withInventoryId: 'bob' }))
      .then(contents('bag', ['1 sword']), contents('sack', ['1 gem'], 'bob')));

  it('checks maxOwned on the result of a swap', () => {
    const game = given(
      holding(9, 'potion', { id: 'a' }),
      holding(5, 'potion', { id: 'b', of: 'bob' }),
      one('potion', bobs),
    );
    game.when(swap('a', 'b', { withInventoryId: 'bob' })).then(stack('b', { quantity: 5 }));
    game
      .and(one('gem'))
      .when(swap('gem', 'potion', { withInventoryId: 'bob' }))
      .then(rejected('max_owned_exceeded', { held: 9 }));
  });

  it('has both halves or neither', () => {
    const deal = [giveStack('bob', 'sword'), pay('ada', 100, 'gold', { inventoryId: 'bob' })];
    const game = given(one('sword'), owning(99, 'gold', 'bob'));
    game
      .when(...deal)
      .then(rejected('insufficient_funds', {}, { operationIndex: 1, op: 'pay' }), holding(1, 'sword'));
    game
      .and(owning(1, 'gold', 'bob'))
      .when(...deal)
      .then(owning(100, 'gold'), owning(0, 'gold', 'bob'), holding(1, 'sword', bobs));
  });
});
