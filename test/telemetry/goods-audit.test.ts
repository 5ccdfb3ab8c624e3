import { accepted, add, credit, debit, expectProblem, give, pay, remove, starterWith } from '../api/helpers';
import { stocked } from '../api/helpers';
import { ask, askAll, fakeClock, itemsOf } from '../support/lists';
import { startService } from '../support/service';

const clock = fakeClock('2030-10-25T12:00:00Z');
let api;
beforeAll(async () => {
  const currencies = ['gold', 'shells', 'dust'].map((id) => ({ id }));
  api = await startService({ now: clock.now, catalog: starterWith({ currencies }) });
});

const run = (id, operations, more = {}) => accepted(api.command(id, { operations, ...more }, { as: 'ops' }));

describe('the economy', () => {
  it("follows Berlin's days and hours through the night that has 02:00 twice", async () => {
    const id = await stocked(api);
    const times = [
      '26T21:59:59.999',
      '26T22:00:00',
      '27T00:30:00',
      '27T01:30:00',
      '27T22:59:59.999',
      '27T23:00:00',
    ];
    for (const [at, time] of times.entries()) {
      clock.set(`2030-10-${time}Z`);
      await run(id, [credit(2 ** at, 'shells')]);
    }
    const query = { currency: 'shells', timeZone: 'Europe/Berlin' };
    expect(await itemsOf(api, '/telemetry/economy', { ...query, interval: 'day', limit: 1 })).toMatchObject([
      { start: '2030-10-25T22:00:00.000Z', opening: '0', sources: '1', closing: '1' },
      { start: '2030-10-26T22:00:00.000Z', opening: '1', sources: '30', closing: '31' },
      { start: '2030-10-27T23:00:00.000Z', opening: '31', sources: '32', closing: '63' },
    ]);
    const night = { from: '2030-10-27T02:00:00+02:00', to: '2030-10-27T03:00:00+01:00', interval: 'hour' };
    expect(await itemsOf(api, '/telemetry/economy', { ...query, ...night })).toMatchObject([
      { start: '2030-10-27T00:00:00.000Z', opening: '3', sources: '4' },
      { start: '2030-10-27T01:00:00.000Z', sources: '8', closing: '15' },
    ]);
  });

  it('balances exactly past 2^53, and past 2^63', async () => {
    const most = Number.MAX_SAFE_INTEGER;
    const churn = Array(100)
      .fill([credit(most, 'dust'), debit(most, 'dust')])
      .flat();
    const [a, b, c] = [await stocked(api), await stocked(api), await stocked(api)];
    for (let turn = 0; turn < 11; turn++) await run(a, churn, { cause: 'churn' });
    for (const id of [a, b, c]) await run(id, [credit(most, 'dust')], { cause: 'mint' });
    await run(a, [debit(2, 'dust')]);
    await run(b, [pay(1, a, { currency: 'dust' })], { cause: 'gift' });

    const times = (count, more = 0n) => String(BigInt(most) * count + more);
    expect(await ask(api, '/telemetry/economy', { currency: 'dust' })).toMatchObject({
      opening: '0',
      sources: times(1103n),
      sinks: times(1100n, 2n),
      closing: times(3n, -2n),
      items: [
        { cause: 'churn', sources: times(1100n), sinks: times(1100n) },
        { cause: 'mint', sources: times(3n), sinks: '0' },
        { cause: null, sources: '0', sinks: '2' },
      ],
    });
    expect(await itemsOf(api, '/telemetry/holders', { currency: 'dust', limit: 2 })).toEqual([
      { inventoryId: c, quantity: most },
      { inventoryId: a, quantity: most - 1 },
      { inventoryId: b, quantity: most - 1 },
    ]);
  });
});

it('finds a quest that paid again, also when only the repeats are of the build asked for', async () => {
  const [cheat, honest] = [await stocked(api), await stocked(api)];
  const quest = (id, build, operations = [credit(50)]) =>
    run(id, operations, { cause: 'quest', reference: 'dragon', tags: { build } });
  await quest(cheat, '1');
  await quest(honest, '2');
  const repeats = [await quest(cheat, '2'), await quest(cheat, '2')].map(({ commandId }) => ({ commandId }));

  for (const filters of [{}, { tag: 'build:2' }]) {
    expect(await itemsOf(api, '/audit/commands/references', filters)).toMatchObject([
      { reference: 'dragon', cause: 'quest', repeats: 2, inventories: 1 },
    ]);
    const query = { ...filters, repeated: true, order: 'oldest' };
    expect(await itemsOf(api, '/audit/commands', query)).toMatchObject(repeats);
  }
  await quest(honest, '2', [add('potion')]);
  expect(await itemsOf(api, '/audit/commands', { repeated: true, itemId: 'potion' })).toEqual([]);
});

it('takes no rightful reward for a repeat', async () => {
  const id = await stocked(api);
  const reward = (operations) => run(id, operations, { cause: 'quest', reference: 'troll' });
  await reward([{ op: 'debit', currency: 'gold', amount: 1, partial: true }]);
  const { commandId } = await reward([credit(5)]);
  await accepted(api.command(id, [{ op: 'revert', commandId, note: 'too little' }], { as: 'ops' }));
  await reward([credit(50)]);
  await reward([credit(1), add('iron_sword')]);
  const query = { subjectId: id, repeated: true };
  expect(await itemsOf(api, '/audit/commands', query)).toEqual([]);
  const again = await reward([credit(50)]);
  expect(await itemsOf(api, '/audit/commands', query)).toMatchObject([{ commandId: again.commandId }]);
});

describe("a stack's story", () => {
  const trace = (stackId, query = {}) => askAll(api, `/audit/stacks/${stackId}`, query);
  const stepsOf = ({ items }) =>
    items.map((step) => `${step.event} ${step.quantity} ${step.itemId ?? step.currency}`);
  const dataOf = ({ events }) => events.at(-1).data;

  it('runs through a split, a transfer, a merge and a craft, as deep as is asked', async () => {
    const [miner, smith] = [await stocked(api), await stocked(api, [credit(10)])];
    const ore = dataOf(await run(miner, [add('iron', 9)])).stackId;
    const half = dataOf(await run(miner, [{ op: 'split', stackId: ore, quantity: 4 }])).toStackId;
    await run(miner, [{ op: 'transfer', stackId: half, toInventoryId: smith }]);
    const scrap = dataOf(
      await run(smith, [add('iron', 1, { to: { container: 'backpack', slotIndex: 5 } })]),
    ).stackId;
    await run(smith, [{ op: 'merge', stackId: half, intoStackId: scrap }]);
    const sword = dataOf(await run(smith, [{ op: 'craft', recipeId: 'forge_sword' }])).stackId;
    // Neither of these can have gone into the sword.
    await run(miner, [add('iron', 7)]);
    await run(smith, [add('iron', 8)]);

    const split = ['ItemAdded 9 iron', 'StackSplit 4 iron', 'ItemReceived 4 iron'];
    const craft = ['ItemRemoved -3 iron', 'CurrencyDebited -10 gold', 'ItemAdded 1 iron_sword'];
    const back = await trace(sword, { limit: 3 });
    expect(stepsOf(back)).toEqual([...split, 'ItemAdded 1 iron', 'StackMerged 4 iron', ...craft]);
    expect(back.isComplete).toBe(true);
    expect(back.items[2]).toMatchObject({ kind: 'transfer', inventoryId: smith, counterparty: miner });

    expect(stepsOf(await trace(ore))).toEqual([
      'ItemAdded 9 iron',
      'StackSplit -4 iron',
      'ItemSent -4 iron',
      'StackMerged -4 iron',
      'ItemRemoved -3 iron',
      'ItemAdded 1 iron_sword',
      'ItemAdded 7 iron',
    ]);

    const shallow = await trace(sword, { depth: 0 });
    expect([stepsOf(shallow), shallow.isComplete]).toEqual([craft, false]);
    expect(await trace(sword, { depth: 2 })).toMatchObject({ isComplete: false, items: back.items.slice(1) });
    expect(await trace(sword, { depth: 3 })).toMatchObject({ isComplete: true, items: back.items });
  });

  it('follows what travels inside a bag, there and back', async () => {
    const [a, b] = [await stocked(api), await stocked(api)];
    const packing = [add('pouch', 1, { as: 'bag' }), add('arrow', 5, { to: { container: '@bag' } })];
    const { stackId } = dataOf(await run(a, packing));
    const { commandId } = await run(a, [give('pouch', 1, b)]);
    await run(a, [{ op: 'revert', commandId, note: 'stolen' }]);
    await run(a, [remove('arrow', 5)]);
    const { items, isComplete } = await trace(stackId);
    expect(isComplete).toBe(true);
    expect(items.map(({ kind, inventoryId, quantity }) => [kind, inventoryId, quantity])).toEqual([
      ['source', a, 5],
      ['transfer', a, -5],
      ['transfer', b, 5],
      ['correction', b, -5],
      ['correction', a, 5],
      ['sink', a, -5],
    ]);
  });

  it('leaves out what reached its parent after the split, even in the same command', async () => {
    const id = await stocked(api);
    const { events } = await run(id, [
      add('arrow', 9, { as: 'quiver' }),
      { op: 'split', stackId: '@quiver', quantity: 2 },
      add('arrow', 70),
    ]);
    expect(stepsOf(await trace(events[1].data.toStackId))).toEqual([
      'ItemAdded 9 arrow',
      'StackSplit 2 arrow',
    ]);
  });

  it('is not found for a stack that never was', async () => {
    expectProblem(await api.get('/audit/stacks/nothing'), 404, 'not_found');
  });
});
