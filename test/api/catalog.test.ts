import { stringify } from 'yaml';
import { STARTER_CATALOG } from '../../src/domain/catalog/starter';
import { LIMITS } from '../../src/limits';
import { startService } from '../support/service';
import {
  accepted,
  add,
  expectMalformed,
  expectProblem,
  give,
  inParallel,
  outcomeOf,
  remove,
} from './helpers';
import { credit, debit, pay, starterWith, stocked, tally } from './helpers';

let api;
let version;
beforeAll(async () => {
  api = await startService();
});
beforeEach(async () => {
  ({ version } = await accepted(api.publish(starterWith({ items: [{ id: 'scute', stackMax: 64 }] }))));
});

const current = () => accepted(api.get('/catalog'));
const put = (body, headers = {}, query = '?retire=true') =>
  api.send('PUT', `/catalog${query}`, { body, headers });
const putYaml = (text) => put(text, { 'content-type': 'application/yaml' });
const withGem = (gem = {}) =>
  starterWith({
    items: [
      { id: 'scute', stackMax: 64 },
      { id: 'gem', ...gem },
    ],
  });

describe('publishing', () => {
  it('puts the next version in force at once, and keeps the old ones readable', async () => {
    const id = await stocked(api);
    expect(await accepted(api.publish(withGem(), ''))).toEqual({
      schemaVersion: 1,
      version: version + 1,
      changed: true,
      retired: [],
    });
    await accepted(api.command(id, [add('gem')]));
    expect(await current()).toEqual({ schemaVersion: 1, version: version + 1, catalog: withGem() });
    expect((await accepted(api.get('/catalog?version=1'))).catalog).toEqual(STARTER_CATALOG);
    expectProblem(await api.get(`/catalog?version=${version + 2}`), 404, 'not_found');
    expectMalformed(await api.get('/catalog?version=0'), 'version');
  });

  it('makes no version of the same catalog, as JSON or as YAML in another key order', async () => {
    const { catalog } = await current();
    for (const answer of [await put(catalog), await putYaml(stringify(catalog, { sortMapEntries: true }))]) {
      expect(answer.body).toMatchObject({ version, changed: false });
    }
  });

  it("gives a catalog of items alone the starter's types and movement", async () => {
    await accepted(putYaml('items: [{ id: stone }]'));
    const { inventoryTypes, movement } = STARTER_CATALOG;
    expect((await current()).catalog).toEqual({ items: [{ id: 'stone' }], inventoryTypes, movement });
  });

  it('takes a catalog larger than a command, up to its own limit', async () => {
    const text = JSON.stringify(withGem());
    await accepted(put(text.padEnd(LIMITS.commandBytes + 1)));
    expectProblem(
      await put(undefined, { 'content-type': 'application/json', 'content-length': LIMITS.catalogBytes + 1 }),
      413,
      'too_large',
    );
  });
});

describe('If-Match', () => {
  it('lets one of several racing publishers win', async () => {
    const { etag } = (await api.get('/catalog')).headers;
    const answers = await inParallel(5, (weight) => put(withGem({ weight }), { 'if-match': etag }));
    expect(tally(answers)).toEqual({ 200: 1, 412: 4 });
    const loser = answers.find(({ status }) => status === 412);
    expectProblem(loser, 412, 'catalog_changed');
    expect([loser.body.version, (await current()).version]).toEqual([version + 1, version + 1]);
  });

  it.each(['N', 'W/"N"', '"0", "N"', '*'])('may be written %s', async (form) => {
    expect(outcomeOf(await put(withGem(), { 'if-match': form.replace('N', version) }))).toBe(200);
  });

  it('is malformed if it is no version', async () => {
    expectMalformed(await put(withGem(), { 'if-match': 'latest' }), 'If-Match');
  });
});

describe('dropping things', () => {
  it('needs confirming, and the refusal lists them', async () => {
    const answer = await api.publish(starterWith({ recipes: [] }), '');
    expectProblem(answer, 409, 'retirement_unconfirmed');
    expect(answer.body.retired).toEqual([
      { kind: 'item', id: 'scute' },
      { kind: 'recipe', id: 'forge_sword' },
    ]);
    expect((await current()).version).toBe(version);
  });

  it('can be tried first, to see who would be affected', async () => {
    await accepted(api.publish(starterWith({ items: [{ id: 'relic' }, { id: 'dust', stackMax: 50 }] })));
    const [collector, hoarder] = [await stocked(api, [add('relic')]), await stocked(api, [add('dust', 50)])];
    await stocked(api, [add('dust', 10)]);
    const report = await accepted(
      api.publish(starterWith({ items: [{ id: 'dust', stackMax: 10 }] }), '?dryRun=true'),
    );
    expect(report).toMatchObject({
      version: version + 2,
      retired: [{ kind: 'item', id: 'relic' }],
      affected: { count: 2 },
    });
    expect(report.affected.inventories).toEqual(
      expect.arrayContaining([
        { inventoryId: collector, strains: [{ rule: 'retired', id: 'relic', held: 1 }] },
        { inventoryId: hoarder, strains: [{ rule: 'stackMax', id: 'dust', held: 50, limit: 10 }] },
      ]),
    );
    expect((await current()).version).toBe(version + 1);
    await accepted(api.command(collector, [add('relic')]));
  });

  it('stops only what would make more of them', async () => {
    const worn = (...slots) => ({ id: 'worn', slots });
    const hero = (...containers) => ({ id: 'hero', containers: [{ id: 'pack' }, ...containers] });
    const items = [{ id: 'cap', equipSlot: 'head' }];
    const inventoryTypes = [
      hero({ id: 'belt' }, worn('head', 'feet')),
      { id: 'pet', containers: [{ id: 'mouth' }] },
    ];
    await accepted(
      api.publish({
        items,
        currencies: [{ id: 'gold' }],
        inventoryTypes,
        recipes: [{ id: 'wish', inputs: [], outputs: [] }],
      }),
    );
    const onBelt = add('cap', 1, { to: { container: 'belt' } });
    const id = await stocked(api, [credit(5), onBelt, add('cap', 1, { to: { container: 'worn' } })], {
      type: 'hero',
    });
    const pet = await stocked(api, [], { type: 'pet' });
    const [belted, cap] = (await api.inventory(id)).stacks.map((stack) => stack.id);
    await accepted(api.publish({ items: [{ id: 'cap' }], inventoryTypes: [hero(worn('feet'))] }));

    const toPack = { op: 'move', stackId: belted, to: { container: 'pack' } };
    await accepted(
      api.command(id, [pay(1, pet), debit(1), toPack, { op: 'unequip', stackId: cap }, give('cap', 1, pet)]),
    );
    const refused = [
      credit(1),
      { op: 'create', inventoryId: 'cat', type: 'pet' },
      onBelt,
      add('cap', 1, { to: { container: 'worn', slotIndex: 0 } }),
      { op: 'craft', recipeId: 'wish' },
    ];
    const answers = await Promise.all(refused.map((operation) => api.command(id, [operation])));
    expect(answers.map(outcomeOf)).toEqual([
      'invalid_currency',
      'invalid_inventory_type',
      'unknown_container',
      'slot_mismatch',
      'invalid_recipe',
    ]);
  });

  it('strands no item, even after a restart, and can be undone', async () => {
    const [id, chest] = [await stocked(api, [add('scute', 10)]), await stocked(api, [], { type: 'chest' })];
    await accepted(api.publish(starterWith({ items: [{ id: 'turtle_scute' }] })));
    await api.restart();

    const [stack] = (await api.inventory(id)).stacks;
    expect(stack).toMatchObject({ itemId: 'scute', quantity: 10, retired: true });
    const move = { op: 'move', stackId: stack.id, to: { container: 'backpack', slotIndex: 5 } };
    await accepted(api.command(id, [move, give('scute', 3, chest), remove('scute', 2)]));
    expect((await api.command(id, [add('scute')])).body).toMatchObject({
      reasonCode: 'invalid_item',
      details: { retired: true },
    });
    await accepted(api.publish(withGem()));
    await accepted(api.command(id, [add('scute')]));
    expect([await api.quantity(id, 'scute'), await api.quantity(chest, 'scute')]).toEqual([6, 3]);
  });
});

describe('a bad catalog', () => {
  it('gets every mistake at once, each with its place and line', async () => {
    const { body } = await putYaml(`items:
  - { id: stone, stackmax: 64 }
  - { id: stone }
  - { id: pouch, stackMax: 5, holds: {} }
  - { id: 7, weight: 0.0001 }
recipes:
  - { id: wall, inputs: [{ itemId: brick, quantity: 1 }], outputs: [] }
movement: { maxHorizontalStep: 1, maxVerticalStep: 1 }
`);
    expect(body.errors.map(({ line, path }) => `${line} ${path}`).sort()).toEqual([
      '2 items[0].stackmax',
      '3 items[1].id',
      '4 items[2].stackMax',
      '5 items[3].id',
      '5 items[3].weight',
      '7 recipes[0].inputs[0].itemId',
      '8 movement.maxSpeed',
    ]);
    expect((await current()).version).toBe(version);
  });

  it('is not read as YAML when it is sent as JSON', async () => {
    const answer = await put('{"items": [{"id": "a", "stackMax": }]}');
    expectMalformed(answer, '');
    expect(answer.body.detail).toContain('is not JSON');
  });

  it('is refused as JSON too when it gives a key twice', async () => {
    const answer = await put('{"items": [{"id": "a", "weight": 1,\n"weight": 2}]}');
    expectMalformed(answer, '');
    expect(answer.body.errors[0]).toMatchObject({
      line: 2,
      message: expect.stringContaining('"weight" is given twice'),
    });
  });

  it('is refused before its aliases are expanded', async () => {
    const levels = Array.from(
      { length: 30 },
      (_, at) => `a${at + 1}: &a${at + 1} [${Array(9).fill(`*a${at}`)}]`,
    );
    const { body } = await putYaml(['items: []', 'a0: &a0 [laugh]', ...levels].join('\n'));
    expect(body.errors).toMatchObject([{ path: '', message: expect.stringContaining('must be at most') }]);
  });
});
