import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { STARTER_CATALOG } from '../../src/domain/catalog/starter';
import { scratchFolder } from '../support/cleanup';
import { dyingProtocol, openRaw } from '../support/eventstoredb/crash';
import { startService } from '../support/service';
import { commitsIn, newStore, openTestLog } from '../support/store';
import { until } from '../support/until';

let store;
let one;
let two;

beforeAll(async () => {
  store = await newStore();
  [one, two] = await Promise.all([startService(store), startService(store)]);
});

const either = (n) => (n % 2 ? one : two);
const times = (count, make) => Promise.all(Array.from({ length: count }, (_, n) => make(n)));
const add = (itemId, quantity, more = {}) => ({ op: 'add', itemId, quantity, ...more });
const gold = (amount) => ({ op: 'credit', currency: 'gold', amount });
const goldOf = async (api, id) => (await api.inventory(id)).currencies.gold ?? 0;

async function given(id, type, ...operations) {
  await one.create(id, type);
  if (operations.length > 0) expect((await one.command(id, operations)).status).toBe(200);
}

/** As a backend must: the same key again for as long as the outcome is unknown. */
async function persist(api, id, operations, key) {
  for (;;) {
    const answer = await api.command(id, operations, { key });
    if (answer.status !== 503) return answer;
  }
}

it('publishes one starter catalog, though both started at once', async () => {
  expect((await two.get('/catalog')).body.version).toBe(1);
});

it('lets one of twenty take the ten ore in a chest', async () => {
  await given('chest', 'chest', add('iron', 10));
  await times(20, (n) => given(`miner${n}`, 'player'));
  const take = (n) => [
    { op: 'transfer', inventoryId: 'chest', itemId: 'iron', quantity: 10, toInventoryId: `miner${n}` },
  ];
  const answers = await times(20, (n) => persist(either(n), `miner${n}`, take(n), 'take'));
  expect(answers.map(({ body }) => body.reasonCode ?? 'accepted').sort()).toEqual([
    'accepted',
    ...Array(19).fill('insufficient_quantity'),
  ]);
  const held = await times(20, (n) => either(n + 1).quantity(`miner${n}`, 'iron'));
  expect([held.reduce((a, b) => a + b), await two.quantity('chest', 'iron')]).toEqual([10, 0]);
});

it('grants once for one key, whichever instances it is sent to', async () => {
  await given('buyer', 'player');
  const send = (api) => persist(api, 'buyer', [gold(500)], 'receipt');
  const answers = await times(10, (n) => send(either(n)));
  expect(answers.filter(({ headers }) => !headers['idempotent-replayed'])).toHaveLength(1);

  const newcomer = await startService(store);
  answers.push(await send(newcomer));
  await newcomer.stop();
  for (const suffix of ['', '-wal', '-shm'])
    rmSync(join(newcomer.settings.data, `snapshots.sqlite${suffix}`), { force: true });
  answers.push(await send(await newcomer.start()));
  for (const { body } of answers) expect(body).toEqual(answers[0].body);
  expect(await goldOf(newcomer, 'buyer')).toBe(500);
});

it('accepts one of the commands that carry a once token', async () => {
  await given('quester', 'player');
  const answers = await times(10, (n) =>
    persist(either(n), 'quester', { once: 'quest', operations: [gold(5)] }, `k${n}`),
  );
  expect(answers.filter(({ body }) => body.reasonCode === 'already_applied')).toHaveLength(9);
  expect(await goldOf(two, 'quester')).toBe(5);
});

it('carries out payments in opposite directions', async () => {
  await given('east', 'player', gold(1000));
  await given('west', 'player', gold(1000));
  const answers = await times(40, (n) => {
    const [from, toInventoryId, amount] = n % 2 ? ['east', 'west', 3] : ['west', 'east', 5];
    return persist(either(n), from, [{ op: 'pay', currency: 'gold', amount, toInventoryId }], `pay${n}`);
  });
  expect(new Set(answers.map(({ status }) => status))).toEqual(new Set([200]));
  for (const api of [one, two])
    expect([await goldOf(api, 'east'), await goldOf(api, 'west')]).toEqual([1040, 960]);
});

describe('an instance whose cache is behind', () => {
  it('does not answer a 404, a read, a dry run or a rejection from it', async () => {
    const spend = [{ op: 'debit', currency: 'gold', amount: 1 }];
    expect((await two.command('late', spend)).status).toBe(404);
    await given('late', 'player', gold(1));
    expect((await two.command('late', spend)).status).toBe(200);
    await one.command('late', [gold(1)]);
    expect((await two.command('late', spend, { query: '?dryRun=true' })).status).toBe(200);
    await one.command('late', [gold(1)]);
    expect(await goldOf(two, 'late')).toBe(2);

    await given('debtor', 'player');
    const collect = [
      { op: 'pay', inventoryId: 'debtor', currency: 'gold', amount: 1, toInventoryId: 'late' },
    ];
    expect((await two.command('late', collect)).body.reasonCode).toBe('insufficient_funds');
    await one.command('debtor', [gold(1)]);
    expect((await two.command('late', collect)).status).toBe(200);
  });

  it("does not refuse on the actor's old position, and soon stops accepting on it", async () => {
    await one.create('well', 'chest', { position: { x: 100, y: 0, z: 0 } });
    const drop = () => two.command('well', { actor: 'walker', operations: [gold(1)] });
    await one.teleport('walker', { target: { x: 0, y: 0, z: 0 } });
    expect((await drop()).body.reasonCode).toBe('out_of_reach');
    await one.teleport('walker', { target: { x: 99, y: 0, z: 0 } });
    expect((await drop()).status).toBe(200);
    await one.teleport('walker', { target: { x: 0, y: 0, z: 0 } });
    await until(async () => (await drop()).body.reasonCode === 'out_of_reach');
  });

  it('knows a new item at once, and soon stops making a retired one', async () => {
    await given('early', 'chest');
    expect((await two.command('early', [add('ruby', 1)])).body.reasonCode).toBe('invalid_item');
    await one.publish({
      ...STARTER_CATALOG,
      items: [...STARTER_CATALOG.items, { id: 'ruby', stackMax: null }],
    });
    await one.command('early', [add('ruby', 1)]);
    expect((await two.command('early', [add('ruby', 1)])).status).toBe(200);
    await one.publish(STARTER_CATALOG);
    await until(
      async () => (await two.command('early', [add('ruby', 1)])).body.reasonCode === 'invalid_item',
    );
  });
});

/** The commit that a command makes, taken from a rehearsal, to be sent by an instance that dies partway. */
describe.each([0, 1, 2, 3])('a crash after %i of three appends, and a resend', (appends) => {
  async function crashDuring(setUp, id, operations) {
    const [rehearsal, real] = [await newStore(), await newStore()];
    const stage = await startService(rehearsal);
    await setUp(stage);
    await stage.command(id, operations, { key: 'deal' });

    const log = await openTestLog(real, scratchFolder());
    const commits = await commitsIn(await openTestLog(rehearsal, scratchFolder()));
    for (const commit of commits) {
      const expected = commit.streams.map(({ stream, previous }) => ({ stream, revision: previous }));
      if (commit !== commits.at(-1)) await log.append({ ...commit, expected });
      else
        await dyingProtocol(openRaw(real), appends)
          .commit({ ...commit, expected })
          .catch(() => undefined);
    }
    return startService(real);
  }

  it('sells the sword for its price, once', async () => {
    const deal = [
      { op: 'transfer', itemId: 'iron_sword', quantity: 1, toInventoryId: 'bob' },
      { op: 'pay', inventoryId: 'bob', currency: 'gold', amount: 100, toInventoryId: 'ada' },
    ];
    const setUp = async (stage) => {
      for (const [id, operation] of [
        ['ada', add('iron_sword', 1)],
        ['bob', gold(100)],
      ]) {
        await stage.create(id);
        await stage.command(id, [operation]);
      }
    };
    const api = await crashDuring(setUp, 'ada', deal);
    const holdings = async (id) => [await api.quantity(id, 'iron_sword'), await goldOf(api, id)];
    const [seller, buyer] = [
      [1, 0],
      [0, 100],
    ];
    expect([await holdings('bob'), await holdings('ada')]).toEqual(
      appends >= 2 ? [seller, buyer] : [buyer, seller],
    );
    expect((await api.command('ada', deal, { key: 'deal' })).status).toBe(200);
    expect([await holdings('bob'), await holdings('ada')]).toEqual([seller, buyer]);
  });

  it('leaves one bag of gems, on the corpse', async () => {
    const death = [
      { op: 'create', inventoryId: 'corpse', type: 'ground' },
      { op: 'transfer', all: true, toInventoryId: 'corpse' },
    ];
    const setUp = async (stage) => {
      await stage.create('ada');
      await stage.command('ada', [
        add('pouch', 1, { as: 'bag' }),
        add('iron', 3, { to: { container: '@bag' } }),
      ]);
    };
    const api = await crashDuring(setUp, 'ada', death);
    expect((await api.command('ada', death, { key: 'deal' })).status).toBe(200);
    const { stacks } = await api.inventory('corpse');
    expect(stacks).toMatchObject([
      { itemId: 'pouch' },
      { itemId: 'iron', quantity: 3, container: stacks[0].id },
    ]);
    expect((await api.inventory('ada')).stacks).toEqual([]);
  });
});

it('trades a bag back to an inventory in which its own cache still has it', async () => {
  await given(
    'lender',
    'player',
    add('pouch', 1, { as: 'bag' }),
    add('iron', 3, { to: { container: '@bag' } }),
  );
  await given('borrower', 'player');
  const handTo = (toInventoryId) => [{ op: 'transfer', itemId: 'pouch', quantity: 1, toInventoryId }];
  expect((await two.command('lender', handTo('borrower'))).status).toBe(200);
  expect(await one.quantity('borrower', 'iron')).toBe(3);

  expect((await one.command('borrower', handTo('lender'))).status).toBe(200);
  expect(await one.inventory('lender')).toEqual(await two.inventory('lender'));
  expect([await one.quantity('lender', 'iron'), await one.quantity('borrower', 'iron')]).toEqual([3, 0]);
});
