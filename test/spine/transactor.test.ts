import { LIMITS } from '../../src/limits';
import { LogUnavailable } from '../../src/log/event-log';
import { startEngine } from '../support/engine';
import { commitsIn } from '../support/store';

const gold = (amount) => [{ op: 'credit', currency: 'gold', amount }];
const spend = (amount) => [{ op: 'debit', currency: 'gold', amount }];
const goldOf = async (engine, id) => new Map((await engine.stateOf(id)).balances).get('gold') ?? 0;

let engine;

beforeEach(async () => {
  engine = await startEngine();
  await engine.create('ada');
});

/** Runs `around(append)` in place of the log's next append. */
function interceptNextAppend(around) {
  const { log } = engine;
  log.append = (commit) => {
    delete log.append;
    return around(() => log.append(commit));
  };
}

it('puts commands that waited together in one commit, each seeing the ones before', async () => {
  const answers = await Promise.all([
    engine.run('ada', 'a', gold(1)),
    engine.run('ada', 'b', gold(10)),
    engine.run('ada', 'b', gold(10)),
    engine.run('ada', 'dry', spend(11), { dryRun: true }),
    engine.run('ada', 'c', spend(11), { include: true }),
    engine.run('ada', 'd', spend(1)),
    engine.run('ada', 'e', { once: 'x', operations: gold(3) }),
    engine.run('ada', 'f', { once: 'x', operations: gold(3) }),
  ]);
  expect(answers.map(({ body, replayed }) => [body.reasonCode ?? body.versions.ada, replayed])).toEqual([
    [2, false],
    [3, false],
    [3, true],
    [4, false],
    [4, false],
    ['insufficient_funds', false],
    [5, false],
    ['already_applied', false],
  ]);
  expect(answers[4].body.inventory).toMatchObject({ version: 4, currencies: {} });
  const keys = (await commitsIn(engine.log)).at(-1).records.map(({ commandId }) => commandId);
  expect(keys.slice(-5)).toEqual(['b', 'c', 'd', 'e', 'f']);
  expect(await goldOf(engine, 'ada')).toBe(3);
});

it('fails one command of a turn alone', async () => {
  const sent = [
    ['a', 1],
    ['b', 2],
    ['b', 99],
    ['c', 4],
  ];
  const results = await Promise.allSettled(sent.map(([key, amount]) => engine.run('ada', key, gold(amount))));
  expect(results.map(({ value, reason }) => (value ?? reason).status)).toEqual([200, 200, 422, 200]);
  expect(await goldOf(engine, 'ada')).toBe(7);
});

it('splits a turn that would make too large a commit', async () => {
  const junk = { op: 'load', save: { junk: 'x'.repeat(400_000) } };
  const answers = await Promise.all(Array.from({ length: 7 }, (_, n) => engine.run('ada', `k${n}`, [junk])));
  expect(answers.map(({ body }) => body.reasonCode)).toEqual(Array(7).fill('invalid_save'));
  const sizes = (await commitsIn(engine.log)).map(({ records }) => JSON.stringify(records).length);
  expect(Math.max(...sizes)).toBeGreaterThan(800_000);
  expect(Math.max(...sizes)).toBeLessThan(LIMITS.commitBytes);
});

it('shows readers nothing that is not yet durable', async () => {
  let during;
  interceptNextAppend(async (append) => {
    during = await goldOf(engine, 'ada');
    return append();
  });
  await engine.run('ada', 'k', gold(5));
  expect([during, await goldOf(engine, 'ada')]).toEqual([0, 5]);
});

it.each([
  ['was written', true],
  ['was not written', false],
])('applies a command once when an append with an unknown outcome %s', async (_, lands) => {
  interceptNextAppend(async (append) => {
    if (lands) await append();
    throw new LogUnavailable('no reply');
  });
  await expect(engine.run('ada', 'k', gold(5))).rejects.toThrow(LogUnavailable);
  expect(await goldOf(engine, 'ada')).toBe(lands ? 5 : 0);
  expect(await engine.run('ada', 'k', gold(5))).toMatchObject({ status: 200, replayed: lands });
  expect(await goldOf(engine, 'ada')).toBe(5);
});

const refusals = (results) => results.flatMap(({ reason }) => reason?.status ?? []);
const flood = (id, length, command = gold(1)) =>
  Promise.allSettled(Array.from({ length }, (_, n) => engine.run(id, `k${n}`, command)));

it('refuses early when too many commands wait, and recovers', async () => {
  const floods = Array.from({ length: LIMITS.waitingCommands + 5 }, (_, n) => flood(`nobody-${n}`, 1));
  expect(engine.transactor.waitingCount).toBe(LIMITS.waitingCommands);
  const statuses = refusals((await Promise.all(floods)).flat());
  expect(statuses).toEqual([...Array(LIMITS.waitingCommands).fill(404), ...Array(5).fill(503)]);
  expect((await engine.run('ada', 'later', gold(1))).status).toBe(200);
});

it('gives one player half the queue, however many inventories they address', async () => {
  await engine.create('bob');
  const half = LIMITS.waitingCommands / 2;
  const [own, elsewhere, others] = await Promise.all([
    flood('ada', half + 5),
    flood('bob', 2, { actor: 'ada', operations: gold(1) }),
    engine.run('bob', 'other', gold(1)),
  ]);
  expect([refusals(own), refusals(elsewhere), others.status]).toEqual([Array(5).fill(503), [503, 503], 200]);
  expect(await goldOf(engine, 'ada')).toBe(half);
});

it("lets others at an inventory between one player's trades with it", async () => {
  await engine.create('shop');
  const theft = [{ op: 'pay', inventoryId: 'shop', currency: 'gold', amount: 9, toInventoryId: 'ada' }];
  const [thefts] = await Promise.all([
    flood('ada', LIMITS.waitingTrades + 5, theft),
    engine.run('shop', 'sale', gold(1)),
  ]);
  expect(refusals(thefts)).toEqual(Array(5).fill(503));
  const keys = (await commitsIn(engine.log)).flatMap(({ records }) => records[0].commandId ?? []);
  expect(keys.slice(0, 4)).toEqual(['k0', 'sale', 'k1', 'k2']);
});

it("never gives a command a time before its streams' last, though the clock goes back", async () => {
  let now = Date.parse('2031-01-01T00:00:00Z');
  engine = await startEngine({ now: () => now });
  await engine.create('ada');
  await engine.run('ada', 'a', gold(5));
  now -= 60_000;
  await engine.create('bob');
  await engine.run('bob', 'b', [
    { op: 'pay', inventoryId: 'ada', currency: 'gold', amount: 1, toInventoryId: 'bob' },
  ]);
  const times = (await commitsIn(engine.log)).slice(-2).map(({ records }) => records[0].time);
  expect(times).toEqual(['2030-12-31T23:59:00.000Z', '2031-01-01T00:00:00.000Z']);
});
