import { drop, dropContainer, setContainer } from './catalog';
import { add, after, at, bag, command, container, contents, craft, create, credit, debit, did } from './dsl';
import { emitted, equip, freeze, give, giveAll, given, giveStack, holding, load, merge, move } from './dsl';
import { one, owning, pastCommand, patched, pay, rejected, remove, removeFrom, reset, resize } from './dsl';
import { revert, setAttributes, split, stack, swap, view } from './dsl';

const mistake = (...operations) => pastCommand('oops', ...operations);
const undo = revert('oops');
const undoPartly = revert('oops', { partial: true });
const bobs = { of: 'bob' };
const byBob = { inventoryId: 'bob' };
const pure = { attributes: { pure: true } };

describe('each kind of operation', () => {
  it('destroys what was added, and says so last', () =>
    given(holding(3, 'ingot'), mistake(add(25, 'ingot')))
      .when(undo)
      .then(
        contents('bag', ['3 ingot']),
        emitted('ItemRemoved', 'ItemRemoved', [
          'CommandReverted',
          { commandId: 'oops', note: 'why', requested: 25, done: 25 },
        ]),
      ));

  it('remakes what was removed, with its attributes', () =>
    given(holding(5, 'ingot', { id: 'a', ...pure }), mistake(removeFrom('a', 5)))
      .when(undo)
      .then(emitted(['ItemAdded', { quantity: 5, ...pure }], 'CommandReverted')));

  it('returns what was given', () =>
    given(one('sword'), holding(5, 'gem'), mistake(giveAll('bob')))
      .when(undo)
      .then(stack('sword', { itemId: 'sword' }), holding(5, 'gem'), contents('bag', [], 'bob')));

  it.each([credit(5, 'gold'), debit(5, 'gold'), pay('bob', 5, 'gold')])('undoes $op', (operation) =>
    given(owning(9, 'gold'), mistake(operation))
      .when(undo)
      .then(owning(9, 'gold'), owning(0, 'gold', 'bob'), did(5, 5)),
  );

  it('unmakes a craft, where only the output has room for the inputs', () =>
    given(bag({ slots: 1 }), holding(3, 'ingot'), owning(10, 'gold'), mistake(craft('forge')))
      .when(undo)
      .then(contents('bag', ['3 ingot']), owning(10, 'gold'), owning(0, 'xp')));

  it('puts back what a load replaced', () =>
    given(one('sword'), mistake(reset(), load({ items: { gem: 12 }, currencies: { gold: 3 } })))
      .when(undo)
      .then(contents('bag', ['1 sword']), owning(0, 'gold')));

  it('empties an inventory that the command created, and leaves it', () =>
    given(one('sword'), mistake(create('pile', 'chest'), giveAll('pile')))
      .when(undo)
      .then(holding(1, 'sword'), view({ type: 'chest', stacks: [] }, 'pile')));

  it('leaves alone what changed no holdings', () =>
    given(one('sword'), mistake(equip('sword'), setAttributes('sword', { edge: 1 }), resize('bag', 9)))
      .when(undo)
      .then(emitted('CommandReverted'), did(0, 0)));

  it('undoes a revert', () =>
    given(mistake(add(2, 'gem')), pastCommand('undo', undo))
      .when(revert('undo'))
      .then(holding(2, 'gem')));

  it('returns retired items and currencies', () =>
    given(holding(2, 'gem'), owning(4, 'gold'), mistake(reset()))
      .and(patched(drop('items', 'gem'), drop('currencies', 'gold'), drop('recipes', 'forge')))
      .when(undo)
      .then(holding(2, 'gem'), owning(4, 'gold')));
});

describe('which stacks are taken', () => {
  it('is the same one, wherever it lies and whatever was done to it', () =>
    given(one('sword'), one('sack'), after(command({ key: 'oops', ids: ['new'] }, add(1, 'sword'))))
      .and(after(move('new', at('sack')), setAttributes('new', { edge: 9 })))
      .when(undo)
      .then(stack('sword', { quantity: 1 }), contents('sack', [])));

  it('is then like ones, and never unlike ones', () =>
    given(holding(9, 'ingot', pure), holding(20, 'ingot'))
      .and(after(command({ key: 'oops', ids: ['new'] }, add(5, 'ingot'))), after(removeFrom('new', 3)))
      .when(undo)
      .then(contents('bag', ['9 ingot', '17 ingot'])));
});

describe('when the goods are gone', () => {
  const spent = [holding(5, 'gem'), mistake(give('bob', 5, 'gem')), after(remove(2, 'gem', byBob))];
  const paid = [owning(5, 'gold'), mistake(pay('bob', 5, 'gold')), after(debit(2, 'gold', byBob))];
  const lack = { ...byBob, requested: 5, available: 3 };

  it('refuses', () => {
    given(...spent)
      .when(undo)
      .then(rejected('insufficient_quantity', lack));
    given(...paid)
      .when(undo)
      .then(rejected('insufficient_funds', lack));
  });

  it('takes what is left with partial', () => {
    given(...spent)
      .when(undoPartly)
      .then(did(3, 5), holding(3, 'gem'), holding(0, 'gem', bobs));
    given(...paid)
      .when(undoPartly)
      .then(did(3, 5), owning(3, 'gold'));
  });

  it('counts a partial revert as the one revert', () =>
    given(...spent, after(undoPartly))
      .when(undo)
      .then(rejected('already_reverted')));

  it('refunds a price only as far as the goods come back', () => {
    const bought = [owning(100, 'gold'), mistake(debit(100, 'gold'), add(10, 'gem'))];
    given(...bought, after(give('bob', 1, 'gem')))
      .when(undoPartly)
      .then(owning(90, 'gold'), holding(0, 'gem'), did(99, 110));
    given(...bought, after(give('bob', 10, 'gem')))
      .when(undoPartly)
      .then(owning(0, 'gold'), emitted('CommandAccepted'));
  });

  it('refunds nothing for a mistake whose price comes last, either', () =>
    given(
      owning(100, 'gold'),
      mistake(add(1, 'sword'), add(2, 'gem'), debit(100, 'gold')),
      after(give('bob', 1, 'sword')),
    )
      .when(undoPartly)
      .then(owning(0, 'gold'), holding(0, 'gem')));

  it("keeps a buyer from having both a trade's goods and their price", () =>
    given(
      holding(4, 'gem'),
      owning(40, 'gold', 'bob'),
      mistake(give('bob', 4, 'gem'), pay('ada', 40, 'gold', byBob)),
      after(give('chest', 3, 'gem', byBob)),
    )
      .when(undoPartly)
      .then(holding(1, 'gem'), owning(30, 'gold'), owning(10, 'gold', 'bob')));

  it('undoes nothing of a purchase that cannot be divided, if the seller is short', () =>
    given(
      owning(100, 'gold'),
      one('sword', bobs),
      mistake(pay('bob', 100, 'gold'), give('ada', 1, 'sword', byBob)),
      after(debit(1, 'gold', byBob)),
    )
      .when(undoPartly)
      .then(owning(0, 'gold'), holding(1, 'sword'), owning(99, 'gold', 'bob')));

  it('refunds no materials to a smith who keeps the fee', () =>
    given(
      owning(100, 'gold'),
      holding(3, 'ingot', bobs),
      mistake(pay('bob', 100, 'gold'), remove(3, 'ingot', byBob), add(1, 'sword')),
      after(remove(1, 'sword')),
    )
      .when(undoPartly)
      .then(owning(100, 'gold', 'bob'), holding(0, 'ingot', bobs)));

  it('does not count a partial revert that finds nothing', () =>
    given(
      mistake(add(1, 'sword')),
      after(give('bob', 1, 'sword')),
      after(undoPartly),
      after(give('ada', 1, 'sword', byBob)),
    )
      .when(undo)
      .then(holding(0, 'sword')));

  it('overfills nothing', () => {
    const full = [bag({ slots: 1 }), holding(5, 'gem'), mistake(remove(5, 'gem')), holding(8, 'gem')];
    given(...full)
      .when(undo)
      .then(rejected('inventory_full', { requested: 5, fits: 2 }));
    given(...full)
      .when(undoPartly)
      .then(did(2, 5), holding(10, 'gem'));
  });
});

describe('where goods go back to', () => {
  const belt = [bag({ slots: 1 }), patched(setContainer('belt', { slots: 1, forbids: ['blade'] }))];

  it('is the container that they left, so that they take no room that others need', () =>
    given(...belt, one('sword'), one('gem'), mistake(giveAll('chest')))
      .when(undo)
      .then(contents('bag', ['1 sword']), contents('belt', ['1 gem'])));

  it('is the named slot that they left', () =>
    given(one('sword'), one('dagger'), after(equip('sword'), equip('dagger')), mistake(giveAll('chest')))
      .when(undo)
      .then(contents('worn', ['1 sword', '1 dagger'])));

  it('is found by first fit if their container is retired', () =>
    given(...belt, one('gem', { in: 'belt' }), mistake(reset()), patched(dropContainer('belt')))
      .when(undo)
      .then(contents('bag', ['1 gem'])));
});

describe('swaps', () => {
  const swapped = [bag({ slots: 1 }), one('sword'), holding(4, 'gem', { id: 'gem', ...bobs })];
  const trade = mistake(swap('sword', 'gem', { withInventoryId: 'bob' }));

  it('swaps back between full inventories', () =>
    given(...swapped, trade)
      .when(undo)
      .then(contents('bag', ['1 sword']), contents('bag', ['4 gem'], 'bob'), did(5, 5)));

  it('does not hand over what was added to a stack since', () =>
    given(...swapped, trade, bag({ slots: 2 }), holding(3, 'gem'))
      .when(undo)
      .then(holding(3, 'gem'), holding(4, 'gem', bobs), holding(1, 'sword')));
});

describe('bags', () => {
  const traded = [
    one('sack'),
    holding(5, 'gem', { id: 'gem', in: 'sack' }),
    mistake(giveStack('bob', 'sack')),
  ];

  it('come back with their contents', () =>
    given(...traded)
      .when(undo)
      .then(contents('sack', ['5 gem']), did(6, 6)));

  it('get back what was taken out of them', () =>
    given(...traded, after(split('gem', 2, { to: at('bag'), ...byBob })))
      .when(undo)
      .then(contents('sack', ['5 gem']), holding(0, 'gem', bobs), did(6, 6)));

  it("never carry off the holder's own goods", () => {
    const stuffed = [...traded, one('sword', { in: 'sack', ...bobs })];
    given(...stuffed)
      .when(undo)
      .then(rejected('container_not_empty', { container: 'sack' }));
    given(...stuffed)
      .when(undoPartly)
      .then(did(5, 6), holding(5, 'gem'), contents('sack', [null, '1 sword'], 'bob'));
  });

  it('are not destroyed with something inside', () =>
    given(after(command({ key: 'oops', ids: ['sack'] }, add(1, 'sack'))), one('gem', { in: 'sack' }))
      .when(undo)
      .then(rejected('container_not_empty')));

  it('are refilled after a reset, at their bought size, and equipment is worn again', () =>
    given(bag({ slots: 1 }), one('sword'), after(equip('sword')), one('sack'), after(resize('sack', 7)))
      .and(one('pouch', { in: 'sack' }), holding(5, 'gem', { in: 'pouch' }), mistake(reset()))
      .when(command({ ids: ['1', '2', '3', '4'] }, undo))
      .then(
        contents('bag', ['1 sack']),
        contents('worn', ['1 sword']),
        holding(5, 'gem'),
        {
          check: (world) => expect(world.view('ada').stacks.map(({ container }) => container)).toContain('1'),
        },
        container('1', { slots: 7 }),
      ));
});

describe('a chain inside one command', () => {
  const chain = mistake(add(5, 'gem'), give('bob', 5, 'gem'), give('chest', 5, 'gem', byBob));

  it('is followed back to its start', () =>
    given(holding(2, 'gem', bobs), chain)
      .when(undo)
      .then(holding(0, 'gem'), holding(2, 'gem', bobs), holding(0, 'gem', { of: 'chest' })));

  it('costs those along the way nothing of their own when its end is gone', () =>
    given(
      holding(4, 'gem'),
      holding(4, 'gem', bobs),
      chain,
      after(remove(3, 'gem', { inventoryId: 'chest' })),
    )
      .when(undoPartly)
      .then(holding(4, 'gem'), holding(4, 'gem', bobs), did(6, 15)));

  it('is followed through a merge and a change of attributes', () =>
    given(holding(2, 'ingot', { id: 'old', ...pure }))
      .and(mistake(add(5, 'ingot', { as: 'x' }), setAttributes('@x', pure.attributes), merge('@x', 'old')))
      .when(undo)
      .then(contents('bag', ['2 ingot'])));

  it('spares their own goods too where the attributes changed on the way', () =>
    given(holding(20, 'ingot'))
      .and(
        mistake(add(5, 'ingot', { as: 'x' }), setAttributes('@x', pure.attributes), giveStack('bob', '@x')),
      )
      .and(after(reset(byBob)))
      .when(undoPartly)
      .then(holding(20, 'ingot'), did(0, 10)));
});

describe('which commands', () => {
  it('is not a rejected one', () => {
    const game = given();
    game.when(command({ key: 'oops' }, debit(1, 'gold'))).then(rejected('insufficient_funds'));
    game.when(undo).then(rejected('unknown_command', { wasRejected: true }));
  });

  it('is not one twice in a command', () =>
    given(owning(9, 'gold'), mistake(credit(1, 'gold')))
      .when(undo, undo)
      .then(rejected('already_reverted', {}, { operationIndex: 1 })));

  it('includes those whose goods lie in a frozen inventory', () =>
    given(one('sword'), mistake(giveAll('bob')), after(freeze('held', byBob)))
      .when(command({ isOps: true }, undo))
      .then(holding(1, 'sword'), view({ frozen: true }, 'bob')));
});
