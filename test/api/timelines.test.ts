import { EVENT_TYPES } from '../../src/domain/aggregate';
import { playEveryEvent } from '../support/every-event';
import { inventoryPath, playerPath } from '../support/http';
import { ask, itemsOf } from '../support/lists';
import { accepted, credit, expectProblem, inParallel, pay } from './helpers';

// The clock stands still, so everything here happens in one millisecond.
let api;
beforeAll(async () => {
  api = await playEveryEvent();
  await accepted(api.command('ada', [{ op: 'revert', commandId: 'gift', note: 'oops' }], { as: 'ops' }));
});

const history = (id, query = {}) => itemsOf(api, `${playerPath(id)}/history`, query);
const events = (id, query = {}) => itemsOf(api, `${inventoryPath(id)}/events`, query);
const textsOf = (items) => items.map(({ text }) => text);

async function heroes(...ids) {
  for (const id of ids) {
    await accepted(api.create(id, 'hero'));
    await accepted(api.command(id, [credit(100)]));
  }
}

it('tells every type of event in words', async () => {
  const items = [...(await history('ada')), ...(await events('bob'))];
  expect(new Set(items.map(({ type }) => type))).toEqual(new Set(EVENT_TYPES));
  expect(textsOf(items)).toEqual([
    'ada appeared at (0, 0, 0) in default',
    'ada moved to (6, 0, 0)',
    'ada was refused a move to (99, 0, 0) (horizontal_step_exceeded): A step of 93 is longer than the limit of 10.',
    'ada teleported to (0, 0, 0) in trial',
    'ada moved to (99, 0, 0), which was not enforced (horizontal_step_exceeded): A step of 99 is longer than the limit of 10.',
    'ada was created as hero',
    'ada got 10 iron',
    'ada got 20 gold, and has 20',
    'ada used up 3 iron',
    'ada used up 1 gold, and has 19',
    'ada crafted 1 sword',
    'ada had the attributes of 1 sword set to {"edge":9}',
    'ada equipped 1 sword',
    'ada unequipped 1 sword',
    'ada got 1 pouch',
    'ada had a bag resized to 3 slots',
    'ada split off 2 iron, leaving 5',
    'ada merged 2 iron into a stack, making 7',
    'ada moved 7 iron to slot 0 of a bag',
    'ada gave 1 pouch holding 7 iron to bob',
    'ada paid 4 gold to bob, and has 15',
    'ada was left unchanged by a command',
    'ada was left unchanged by a command',
    'ada was refused "debit" (insufficient_funds): "ada" has 15 of the 999 "gold" asked for.',
    'ada was left unchanged by a command',
    'ada was paid 4 gold by bob, and has 19',
    'ada received 1 pouch holding 7 iron from bob',
    'ada had the command gift reverted: oops',
    'bob was created as hero at (1, 0, 0)',
    'bob received 1 pouch holding 7 iron from ada',
    'bob was paid 4 gold by ada, and has 4',
    'bob was frozen: checking',
    'bob was unfrozen: fine',
    'bob paid 4 gold to ada, and has 0',
    'bob gave 1 pouch holding 7 iron to ada',
  ]);
});

it('gives the same timeline whatever the page size', async () => {
  await accepted(api.command('cy', { actor: 'ada', consent: ['cy'], operations: [credit(1), credit(2)] }));
  const [whole, own] = [await history('ada'), await events('ada')];
  for (const limit of [1, 2, 7, whole.length - 1, whole.length]) {
    expect(await history('ada', { limit })).toEqual(whole);
  }
  expect(await events('ada', { limit: 3 })).toEqual(own);
});

it('finds an item inside a traded bag, and in the evidence of a rejection', async () => {
  expect(await events('bob', { itemId: 'iron' })).toMatchObject([
    { type: 'ItemReceived' },
    { type: 'ItemSent' },
  ]);
  expect(await events('ada', { currency: 'gold', type: 'CommandRejected' })).toMatchObject([
    { commandId: 'greed' },
  ]);
});

it("tells a player's inventory in order, what they did to others, and each transfer once", async () => {
  await heroes('dan', 'shop', 'bank');
  const asDan = (id, operations) => api.command(id, { actor: 'dan', consent: ['shop', 'bank'], operations });
  await asDan('dan', [pay(1, 'shop'), { ...credit(2), inventoryId: 'shop' }]);
  await asDan('shop', [pay(3, 'dan')]);
  await asDan('shop', [pay(4, 'bank')]);
  await asDan('bank', [pay(500, 'dan')]);
  await api.command('shop', [pay(5, 'dan'), pay(6, 'bank')]);

  const told = (await history('dan'))
    .slice(1)
    .map(({ inventoryId, type, data }) => [inventoryId, type, data.amount]);
  expect(told).toEqual([
    ['dan', 'CurrencyCredited', 100],
    ['dan', 'CurrencySent', 1],
    ['shop', 'CurrencyCredited', 2],
    ['dan', 'CurrencyReceived', 3],
    ['dan', 'CurrencyReceived', 5],
    ['bank', 'CommandRejected', undefined],
    ['shop', 'CurrencySent', 4],
  ]);
});

it('keeps apart the actors whose commands shared a commit, though they have no streams of their own', async () => {
  await heroes('guild');
  const actors = ['eve', 'fay'];
  await inParallel(20, (at) =>
    accepted(
      api.command('guild', { actor: actors[at % 2], consent: ['guild'], operations: [credit(at + 1)] }),
    ),
  );
  const amounts = (await history('eve', { limit: 3 })).map(({ data }) => data.amount);
  expect(amounts.sort((a, b) => a - b)).toEqual([1, 3, 5, 7, 9, 11, 13, 15, 17, 19]);
});

it('goes on from a cursor when more has happened in the same millisecond', async () => {
  await heroes('zoo', 'inn');
  const asGus = (id, ...amounts) =>
    accepted(
      api.command(id, { actor: 'gus', consent: [id], operations: amounts.map((each) => credit(each)) }),
    );
  await asGus('zoo', 1, 2);
  const { next } = await ask(api, `${playerPath('gus')}/history`, { limit: 1 });
  await asGus('inn', 3);
  const amounts = (await history('gus', { cursor: next })).map(({ data }) => data.amount);
  expect(amounts.filter((amount) => amount !== 3)).toEqual([2]);
});

it('has no timeline of a stranger', async () => {
  expectProblem(await api.get(`${playerPath('nobody')}/history`), 404, 'not_found');
  expectProblem(await api.get(`${inventoryPath('nobody')}/events`), 404, 'not_found');
});
