import { startService } from '../support/service';
import { add, credit, give, gold, inParallel, pay, stocked, tally } from './helpers';

let api;
beforeAll(async () => {
  api = await startService();
});

const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);

it('gives the contents of a chest to one of twenty who ask at once', async () => {
  const chest = await stocked(api, [add('iron', 10)], { type: 'chest' });
  const players = await inParallel(20, () => stocked(api));
  const answers = await Promise.all(
    players.map((id) => api.command(id, [give('iron', 10, id, { inventoryId: chest })])),
  );
  expect(tally(answers)).toEqual({ 200: 1, insufficient_quantity: 19 });
  expect(await api.quantity(chest, 'iron')).toBe(0);
  const held = await Promise.all(players.map((id) => api.quantity(id, 'iron')));
  expect(held).toEqual(answers.map(({ status }) => (status === 200 ? 10 : 0)));
});

it('sells one sword to one of ten buyers, and charges no other', async () => {
  const seller = await stocked(api, [add('iron_sword')]);
  const buyers = await inParallel(10, () => stocked(api, [credit(100)]));
  const buy = (id) => api.command(id, [pay(100, seller), give('iron_sword', 1, id, { inventoryId: seller })]);
  const answers = await Promise.all(buyers.map(buy));
  expect(tally(answers)).toEqual({ 200: 1, insufficient_quantity: 9 });
  for (const [at, id] of buyers.entries()) {
    expect([await api.quantity(id, 'iron_sword'), await gold(api, id)]).toEqual(
      answers[at].status === 200 ? [1, 0] : [0, 100],
    );
  }
  expect(await gold(api, seller)).toBe(100);
});

it('settles payments in opposite directions with no deadlock and no conflict', async () => {
  const [ada, bob] = await inParallel(2, () => stocked(api, [credit(100)]));
  const answers = await inParallel(60, (at) =>
    at % 2 ? api.command(ada, [pay(3, bob)]) : api.command(bob, [pay(1, ada)]),
  );
  expect(tally(answers)).toEqual({ 200: 60 });
  expect(await api.inventory(ada)).toMatchObject({ version: 62, currencies: { gold: 40 } });
  expect(await api.inventory(bob)).toMatchObject({ version: 62, currencies: { gold: 160 } });
});

it('makes and loses nothing in a ring of trades, before or after a restart', async () => {
  const ids = await inParallel(4, () => stocked(api, [credit(10), add('iron', 10)]));
  const answers = await inParallel(80, (at) => {
    const [buyer, seller] = [ids[at % 4], ids[(at + 1 + (at % 3)) % 4]];
    return api.command(buyer, [
      pay(1 + (at % 7), seller),
      give('iron', 1 + (at % 5), buyer, { inventoryId: seller }),
    ]);
  });
  expect(
    answers.filter(({ status, body }) => status !== 200 && !body.reasonCode?.startsWith('insufficient')),
  ).toEqual([]);
  expect(tally(answers)[200]).toBeGreaterThan(0);
  expect(sum(await Promise.all(ids.map((id) => gold(api, id))))).toBe(40);
  expect(sum(await Promise.all(ids.map((id) => api.quantity(id, 'iron'))))).toBe(40);

  const readAll = () => Promise.all(ids.map((id) => api.inventory(id)));
  const before = await readAll();
  await api.restart();
  expect(await readAll()).toEqual(before);
});
