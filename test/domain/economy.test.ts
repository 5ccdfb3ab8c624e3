import { bag, contents, craft, credit, debit, did, emitted, given, holding, one, owning } from './dsl';
import { pay, rejected, reset, view } from './dsl';

describe('currency', () => {
  it('takes no slot', () =>
    given(bag({ slots: 1 }), one('gem'))
      .when(credit(30, 'gold'), debit(12, 'gold'))
      .then(
        emitted(
          ['CurrencyCredited', { amount: 30, balance: 30 }],
          ['CurrencyDebited', { amount: 12, balance: 18 }],
        ),
      ));

  it('stops at the limit or at zero when partial', () => {
    const game = given(owning(90, 'xp'));
    game.when(credit(25, 'xp', { partial: true })).then(did(10, 25), owning(100, 'xp'));
    game.when(debit(250, 'xp', { partial: true })).then(did(100, 250), owning(0, 'xp'));
    game.when(debit(1, 'xp', { partial: true })).then(did(0, 1), emitted('CommandAccepted'));
  });

  it.each([
    ['xp', 100],
    ['gold', Number.MAX_SAFE_INTEGER],
  ])('refuses whole a payment that takes %s past %d', (currency, limit) => {
    const game = given(owning(5, currency), owning(limit - 1, currency, 'bob'));
    game
      .when(pay('bob', 2, currency))
      .then(rejected('balance_limit_exceeded', { inventoryId: 'bob', fits: 1, limit }));
    game
      .when(pay('bob', 1, currency))
      .then(emitted('CurrencySent', 'CurrencyReceived'), owning(4, currency), owning(limit, currency, 'bob'));
  });
});

describe('craft', () => {
  it('turns inputs into outputs, so many times', () =>
    given(holding(7, 'ingot'), owning(25, 'gold'))
      .when(craft('forge', { times: 2 }))
      .then(
        contents('bag', ['1 ingot', '1 sword', '1 sword']),
        view({ currencies: { gold: 5, xp: 10 } }),
        emitted(
          ...['ItemRemoved', 'CurrencyDebited', 'ItemAdded', 'ItemAdded', 'CurrencyCredited'].map((type) => [
            type,
            { recipeId: 'forge' },
          ]),
        ),
      ));

  it('consumes nothing when the output has no room', () =>
    given(bag({ slots: 1 }), holding(2, 'crystal'))
      .when(craft('grind'))
      .then(rejected('inventory_full'), holding(2, 'crystal')));

  it('frees the slots of its inputs first', () =>
    given(bag({ slots: 1 }), holding(1, 'crystal'))
      .when(craft('grind'))
      .then(contents('bag', ['1 lens'])));

  it('needs every input', () => {
    given(holding(3, 'ingot'))
      .when(craft('forge'))
      .then(rejected('insufficient_funds', { requested: 10 }));
    given(holding(3, 'ingot'))
      .when(craft('forge', { times: Number.MAX_SAFE_INTEGER }))
      .then(rejected('insufficient_quantity', { available: 3 }));
  });

  it('takes stacks with attributes only where the recipe says so', () => {
    const game = given(one('sword', { attributes: { rune: 1 } }), one('ingot'), owning(10, 'gold'));
    game
      .when(craft('melt'))
      .then(view({ stacks: [{ quantity: 2, attributes: { recycled: true } }, { id: 'ingot' }] }));
    game.when(craft('forge')).then(rejected('insufficient_quantity', { available: 1, held: 3 }));
  });
});

describe('reset', () => {
  it('empties items, bags, equipment and currencies', () =>
    given(one('sack'), one('gem', { in: 'sack' }), one('sword', { in: 'worn' }), owning(5, 'gold'))
      .when(reset())
      .then(
        view({ stacks: [], weight: 0 }),
        emitted('ItemRemoved', 'ItemRemoved', 'ItemRemoved', 'CurrencyDebited'),
      ));
});
