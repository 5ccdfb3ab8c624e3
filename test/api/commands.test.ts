import { inventoryPath } from '../support/http';
import { startService } from '../support/service';
import {
  accepted,
  add,
  credit,
  debit,
  expectMalformed,
  expectProblem,
  give,
  gold,
  inParallel,
} from './helpers';
import { outcomeOf, pay, point, recordsOf, remove, starterWith, stocked, tally } from './helpers';

const NOW = '2030-01-31T18:00:00.000Z';
const DRY = { query: '?dryRun=true', key: null };

let api;
beforeAll(async () => {
  api = await startService({
    now: () => Date.parse(NOW),
    catalog: starterWith({ items: [{ id: 'ingot', stackMax: 20 }] }),
  });
});

describe('creating an inventory', () => {
  it('answers 201 with it, and 200 when it exists with just those values', async () => {
    const spec = { owner: 'ada', position: point(1, 2, 3), zone: 'town' };
    const first = await api.create('bank', 'chest', spec);
    expect(first).toMatchObject({
      status: 201,
      body: { inventoryId: 'bank', type: 'chest', version: 1, stacks: [], ...spec },
    });
    expect(await api.create('bank', 'chest', spec)).toMatchObject({ status: 200, body: first.body });
    expect(await recordsOf(api, 'inventory-bank')).toHaveLength(1);
  });

  it.each([{ type: 'chest' }, { owner: 'bob' }, { position: point(0) }, { zone: 'cave' }])(
    'rejects other values: %j',
    async (other) => {
      const id = await stocked(api);
      const { body } = await api.create(id, 'adventurer', other);
      expect(body).toMatchObject({
        reasonCode: 'inventory_exists',
        details: { type: 'adventurer', owner: id },
      });
    },
  );

  it('makes one of many sent at once', async () => {
    expect(tally(await inParallel(10, () => api.create('raced')))).toEqual({ 200: 9, 201: 1 });
  });

  it('leaves the id free after an unknown type', async () => {
    expect(outcomeOf(await api.create('elf', 'wizard'))).toBe('invalid_inventory_type');
    expectProblem(await api.get(inventoryPath('elf')), 404, 'not_found');
    expect(await api.create('elf')).toMatchObject({ status: 201, body: { version: 1 } });
  });

  it('names a malformed field', async () => {
    expectMalformed(await api.create('bad', null, { position: { x: 1, y: 2 } }), 'type', 'position.z');
  });

  it('can be the first operation of a command to it', async () => {
    await accepted(api.command('fresh', [{ op: 'create', inventoryId: 'fresh', type: 'player' }, credit(5)]));
    expect(await api.inventory('fresh')).toMatchObject({ version: 1, currencies: { gold: 5 } });
  });
});

describe('a command', () => {
  it('answers with its key, versions, events and results', async () => {
    const id = await stocked(api);
    const { status, headers, body } = await api.command(
      id,
      [add('arrow', 30), add('potion', 12, { partial: true })],
      { key: 'loot-1' },
    );
    expect([status, headers['idempotent-replayed']]).toEqual([200, undefined]);
    expect(body).toMatchObject({
      schemaVersion: 1,
      commandId: 'loot-1',
      versions: { [id]: 2 },
      events: [
        {
          type: 'ItemAdded',
          inventoryId: id,
          operationIndex: 0,
          data: { itemId: 'arrow', quantity: 30, container: 'backpack', slotIndex: 0 },
        },
        { type: 'ItemAdded', operationIndex: 1, data: { itemId: 'potion', quantity: 9, slotIndex: 1 } },
      ],
      results: [
        { requested: 30, done: 30 },
        { requested: 12, done: 9 },
      ],
    });
    const [arrows] = (await api.inventory(id)).stacks;
    expect(arrows).toMatchObject({
      id: body.events[0].data.stackId,
      displayName: '30 arrows',
      art: 'arrow-bundle',
    });
  });

  it('is stored with who sent it, why, when and under which catalog', async () => {
    const id = await stocked(api);
    const about = { actor: id, cause: 'loot', reference: 'kill:1', tags: { build: '1.4.2' } };
    await accepted(api.command(id, { ...about, operations: [credit(1)] }, { key: 'k' }));
    expect((await recordsOf(api, `inventory-${id}`)).at(-1)).toMatchObject({
      ...about,
      caller: 'backend-key',
      commandId: 'k',
      time: NOW,
      catalogVersion: 1,
    });
  });

  it('leaves the version alone when it changes nothing', async () => {
    const id = await stocked(api);
    const body = await accepted(api.command(id, [{ ...debit(5), partial: true }]));
    expect(body).toMatchObject({ versions: { [id]: 1 }, events: [], results: [{ requested: 5, done: 0 }] });
  });

  it('gets 404 for the inventory in its path, which uses up no key, and a rejection for any other', async () => {
    expectProblem(await api.command('late', [credit(1)], { key: 'k' }), 404, 'not_found');
    await api.create('late');
    await accepted(api.command('late', [credit(1)], { key: 'k' }));
    expect(outcomeOf(await api.command('late', [pay(1, 'never')]))).toBe('unknown_inventory');
  });

  it('tops up a stack though every slot is taken', async () => {
    const id = await stocked(api, [add('iron_sword', 23), add('ingot', 5)], { type: 'player' });
    await accepted(api.command(id, [add('ingot', 15)]));
    expect((await api.command(id, [add('ingot', 1)])).body).toMatchObject({
      reasonCode: 'inventory_full',
      details: { requested: 1, fits: 0 },
    });
    expect(await api.quantity(id, 'ingot')).toBe(20);
  });
});

describe('a rejection', () => {
  it('changes nothing, and is stored with the command and the evidence', async () => {
    const [id, other] = [await stocked(api, [credit(10)]), await stocked(api)];
    const before = [await api.inventory(id), await api.inventory(other)];
    const command = { cause: 'shop', operations: [add('iron'), pay(4, other), debit(7)] };
    const { status, headers, body } = await api.command(id, command, { key: 'k' });

    const verdict = {
      reasonCode: 'insufficient_funds',
      details: { inventoryId: id, currency: 'gold', requested: 7, available: 6 },
    };
    expect([status, headers['content-type']]).toEqual([400, 'application/problem+json; charset=utf-8']);
    expect(body).toMatchObject({
      ...verdict,
      type: 'urn:stowage:rejection:insufficient_funds',
      status: 400,
      commandId: 'k',
      operationIndex: 2,
    });
    expect([await api.inventory(id), await api.inventory(other)]).toEqual(before);
    expect((await recordsOf(api, `inventory-${id}`)).at(-1)).toMatchObject({
      commandId: 'k',
      cause: 'shop',
      events: [
        { type: 'CommandRejected', operationIndex: 2, data: { ...verdict, op: 'debit', request: command } },
      ],
    });
  });

  it.each([-5, 0, 0.0000001, 1.5, 2 ** 53])(
    'meets %d in every field that takes an amount',
    async (amount) => {
      const [id, other] = [await stocked(api, [add('iron', 20), credit(100)]), await stocked(api)];
      const before = await api.inventory(id);
      const stackId = before.stacks[0].id;
      const operations = [
        add('iron', amount),
        add('iron', amount, { partial: true }),
        remove('iron', amount),
        { op: 'remove', stackId, quantity: amount },
        { op: 'split', stackId, quantity: amount },
        give('iron', amount, other),
        { op: 'transfer', stackId, quantity: amount, toInventoryId: other },
        credit(amount),
        debit(amount),
        pay(amount, other),
        { op: 'craft', recipeId: 'forge_sword', times: amount },
        { op: 'resize', container: 'backpack', slots: amount },
      ];
      const answers = await Promise.all(operations.map((operation) => api.command(id, [operation])));
      expect(tally(answers)).toEqual({ invalid_quantity: operations.length });
      expect(await api.inventory(id)).toEqual(before);
    },
  );
});

describe('expectedVersions', () => {
  it('guards an inventory that the command does not touch, too', async () => {
    const [id, other] = [await stocked(api), await stocked(api, [credit(1)])];
    const expecting = (version) =>
      api.command(id, { operations: [credit(1)], expectedVersions: { [other]: version } });
    expect((await expecting(1)).body).toMatchObject({
      reasonCode: 'version_conflict',
      details: { inventoryId: other, expected: 1, actual: 2 },
    });
    expect(outcomeOf(await expecting(2))).toBe(200);
  });

  it('takes 0 for an inventory that does not exist', async () => {
    const id = await stocked(api);
    const command = { operations: [credit(1)], expectedVersions: { unborn: 0 } };
    expect(outcomeOf(await api.command(id, command))).toBe(200);
    await api.create('unborn');
    expect(outcomeOf(await api.command(id, command))).toBe('version_conflict');
  });

  it('lets one of many racing commands through', async () => {
    const id = await stocked(api);
    const answers = await inParallel(10, () =>
      api.command(id, { operations: [credit(1)], expectedVersions: { [id]: 1 } }),
    );
    expect(tally(answers)).toEqual({ 200: 1, version_conflict: 9 });
  });
});

describe('a dry run', () => {
  it('answers as the command would, needs no key and stores nothing', async () => {
    const id = await stocked(api);
    const dry = await accepted(api.command(id, [credit(5)], DRY));
    expect(outcomeOf(await api.command(id, [debit(5)], DRY))).toBe('insufficient_funds');
    expect(await recordsOf(api, `inventory-${id}`)).toHaveLength(1);
    expect(dry).toEqual({ ...(await accepted(api.command(id, [credit(5)]))), commandId: null });
  });

  it('uses up neither a key nor a once token', async () => {
    const id = await stocked(api);
    const command = { once: 'gift', operations: [credit(5)] };
    await accepted(api.command(id, command, { ...DRY, key: 'k' }));
    await accepted(api.command(id, command, { key: 'k', query: '?dryRun=false' }));
    expect(await gold(api, id)).toBe(5);
  });

  it('is not seen by the commands that wait beside it', async () => {
    const id = await stocked(api);
    await inParallel(20, (at) => accepted(api.command(id, [credit(at % 2 ? 1 : 1000)], at % 2 ? {} : DRY)));
    expect(await api.inventory(id)).toMatchObject({ version: 11, currencies: { gold: 10 } });
  });
});

describe('include=inventory', () => {
  const query = '?include=inventory';

  it('adds what a read would give', async () => {
    const id = await stocked(api);
    const { inventory } = await accepted(api.command(id, [add('arrow', 3)], { query }));
    expect(inventory).toEqual(await api.inventory(id));
  });

  it('shows each of many racing commands its own result', async () => {
    const id = await stocked(api);
    for (const { versions, inventory } of await inParallel(20, () =>
      accepted(api.command(id, [credit(1)], { query })),
    )) {
      expect(inventory).toMatchObject({ version: versions[id], currencies: { gold: versions[id] - 1 } });
    }
  });

  it('previews a dry run, and adds nothing to a rejection', async () => {
    const id = await stocked(api);
    const dry = await accepted(api.command(id, [credit(5)], { query: `${query}&dryRun=true`, key: null }));
    expect(dry.inventory.currencies).toEqual({ gold: 5 });
    const { body } = await api.command(id, [debit(5)], { query });
    expect([body.reasonCode, body.inventory]).toEqual(['insufficient_funds', undefined]);
  });
});
