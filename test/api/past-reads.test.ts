import { inventoryPath, playerPath } from '../support/http';
import { ask, fakeClock, itemsOf } from '../support/lists';
import { startService } from '../support/service';
import { accepted, add, credit, debit, expectProblem, give, pay, point, remove } from './helpers';
import { starterWith, stocked } from './helpers';

const withGem = (name, weight) => starterWith({ items: [{ id: 'gem', name, weight, stackMax: 99 }] });

const clock = fakeClock('2030-01-29T12:00:00Z');
let api;
beforeAll(async () => {
  api = await startService({ now: clock.now, catalog: withGem('ruby', 1) });
});

const read = (id, query) => ask(api, inventoryPath(id), query);
const diff = (id, query) => ask(api, `${inventoryPath(id)}/diff`, query);
const run = (id, operations) => accepted(api.command(id, operations));

it('shows what was held at 18:00 in Berlin, whether or not the plus is escaped', async () => {
  const id = await stocked(api);
  for (const time of ['16:59:59.999', '17:00:00.000', '17:00:00.001']) {
    clock.set(`2030-01-29T${time}Z`);
    await run(id, [credit(1)]);
  }
  for (const at of ['2030-01-29T18:00:00%2B01:00', '2030-01-29T18:00:00+01:00', '2030-01-29T18:00+0100']) {
    const body = await accepted(api.get(`${inventoryPath(id)}?at=${at}`));
    expect(body).toMatchObject({ version: 3, currencies: { gold: 2 } });
  }
});

it('reads the past under the catalog of that moment', async () => {
  const id = await stocked(api, [add('gem')]);
  const first = await api.inventory(id);
  const published = clock.pass(1000);
  await accepted(api.publish(withGem('garnet', 5)));
  const second = await api.inventory(id);
  const later = clock.pass(1000);
  clock.pass(1000);
  await accepted(api.publish(withGem('glass', 9)));

  expect([first, second]).toMatchObject([
    { weight: 1, stacks: [{ displayName: 'ruby' }] },
    { weight: 5, stacks: [{ displayName: 'garnet' }] },
  ]);
  expect(await read(id, { version: 2 })).toEqual(first);
  expect(await read(id, { at: new Date(Date.parse(published) - 1).toISOString() })).toEqual(first);
  expect(await read(id, { at: published })).toEqual(second);
  expect((await api.get(`${inventoryPath(id)}?at=${later}`)).headers.etag).toBe('"2-2"');
  expect(await diff(id, { from: 2 })).toMatchObject({ items: [], stacks: [] });
  expect(await itemsOf(api, `${inventoryPath(id)}/events`, { itemId: 'gem' })).toMatchObject([
    { text: `${id} got 1 ruby` },
  ]);
});

it('finds every version and time of a history that spans several snapshots', async () => {
  const id = await stocked(api);
  const seen = [];
  for (let turn = 0; turn < 12; turn++) {
    // In threes, so that snapshots fall inside a millisecond.
    const at = clock.pass(turn % 3 === 0 ? 1000 : 0);
    await run(id, [add('arrow', 7), ...Array(39).fill(credit(1))]);
    await api.command(id, [debit(1e6)]);
    seen.push({ at, inventory: await api.inventory(id) });
  }
  // A player's history waits for the snapshots.
  await ask(api, `${playerPath(id)}/history`, { limit: 1 });

  for (const { at, inventory } of seen) {
    expect(await read(id, { version: inventory.version })).toEqual(inventory);
    expect(await read(id, { at })).toEqual(seen.findLast((each) => each.at === at).inventory);
  }
  const events = await itemsOf(api, `${inventoryPath(id)}/events`, { type: 'CurrencyCredited', limit: 47 });
  expect(events.map(({ data }) => data.balance)).toEqual(Array.from({ length: 12 * 39 }, (_, at) => at + 1));
});

it('knows no inventory before its creation, and no version yet to come', async () => {
  const before = clock.pass(1);
  clock.pass(1);
  const id = await stocked(api, [credit(1)]);
  for (const rest of [`?at=${before}`, '?version=3', '/diff?from=3', '/diff?from=1&to=3']) {
    expectProblem(await api.get(inventoryPath(id) + rest), 404, 'not_found');
  }
  expect(await read(id, { at: '2999-01-01T00:00:00Z' })).toEqual(await api.inventory(id));
  for (const from of [0, before]) {
    expect(await diff(id, { from })).toMatchObject({ fromVersion: 0, currencies: [{ before: 0, after: 1 }] });
  }
});

it('lists only what differs between two versions or times', async () => {
  const id = await stocked(api, [
    add('iron', 5),
    add('potion', 2),
    add('iron_sword'),
    add('pouch'),
    credit(9),
  ]);
  const [iron, potion, sword] = (await api.inventory(id)).stacks;
  const from = clock.pass(1);
  const to = clock.pass(1);
  await run(id, [remove('iron', 2), remove('potion', 2), { op: 'equip', stackId: sword.id }, debit(9)]);
  clock.pass(1);
  await run(id, [add('arrow', 3), credit(4, 'xp')]);

  const byVersion = await diff(id, { from: 2, to: 3 });
  expect(byVersion).toMatchObject({
    fromVersion: 2,
    toVersion: 3,
    items: [
      { itemId: 'iron', before: 5, after: 3, change: -2 },
      { itemId: 'potion', before: 2, after: 0, change: -2 },
    ],
    currencies: [{ currency: 'gold', before: 9, after: 0, change: -9 }],
    stacks: [
      { before: iron, after: { quantity: 3 } },
      { before: potion, after: null },
      { before: sword, after: { container: 'worn' } },
    ],
  });
  expect(await diff(id, { from, to })).toEqual(byVersion);
  expect(await diff(id, { from: to })).toMatchObject({
    toVersion: 4,
    items: [{ itemId: 'arrow', change: 3 }],
    stacks: [{ before: null }],
  });
  expect((await diff(id, { from: 4, to: 3 })).items).toMatchObject([{ itemId: 'arrow', change: -3 }]);
});

it('shows where a player stood, which a rejection does not change', async () => {
  const position = (at) => api.get(`${playerPath('ada')}/position?at=${at}`);
  const before = clock.pass(1);
  const spawned = clock.pass(1);
  const spawn = await accepted(api.teleport('ada', { target: point(0), zone: 'cave' }));
  const refused = clock.pass(1000);
  await api.move('ada', { target: point(50) });
  const moved = clock.pass(1);
  const step = await accepted(api.move('ada', { target: point(5) }));

  expectProblem(await position(before), 404, 'not_found');
  for (const at of [spawned, refused]) expect((await position(at)).body).toEqual(spawn);
  expect((await position(moved)).body).toEqual(step);
});

it('finds the piles in a radius that hold something, nearest first', async () => {
  const pile = (position, operations, zone = 'field') =>
    stocked(api, operations, { type: 'ground', position, zone });
  const edge = await pile(point(3, 0, 4), [add('iron')]);
  const above = await pile(point(1, 90, 0), [credit(1)]);
  const empty = await pile(point(0), []);
  await pile(point(4, 0, 4), [add('iron')]);
  await pile(point(0), [add('iron')], 'cave');
  const near = () => itemsOf(api, '/game/inventories', { near: '0,0,0', radius: 5, zone: 'field', limit: 1 });

  expect(await near()).toMatchObject([
    { inventoryId: above, distance: 1, type: 'ground', position: point(1, 90, 0) },
    { inventoryId: edge, distance: 5 },
  ]);
  await run(edge, [give('iron', 1, empty)]);
  await run(above, [pay(1, empty)]);
  expect(await near()).toMatchObject([{ inventoryId: empty, distance: 0 }]);
});
