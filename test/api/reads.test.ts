import { inventoryPath } from '../support/http';
import { startService } from '../support/service';
import {
  accepted,
  add,
  credit,
  debit,
  expectProblem,
  outcomeOf,
  point,
  starterWith,
  stocked,
} from './helpers';

const OUTFIT = [
  add('pouch', 1, { as: 'pouch' }),
  add('arrow', 30, { to: { container: '@pouch', slotIndex: 4 } }),
  add('iron_sword', 1, { attributes: { edge: 7 }, as: 'sword' }),
  { op: 'equip', stackId: '@sword' },
  credit(25),
];

let api;
beforeAll(async () => {
  api = await startService();
});

const open = (id, container, query = '') => api.get(`${inventoryPath(id)}/containers/${container}${query}`);
const saveOf = (id) => accepted(api.get(`${inventoryPath(id)}/save`));

it.each(['', '/save', '/containers/bag', '/commands/k'])(
  'answers 404 at "%s" of no inventory',
  async (rest) => {
    expectProblem(await api.get(inventoryPath('nobody') + rest), 404, 'not_found');
  },
);

it('reads containers and stacks as flat lists', async () => {
  const inventory = await api.inventory(await stocked(api, OUTFIT));
  const pouch = inventory.stacks.find(({ itemId }) => itemId === 'pouch').id;
  expect(inventory).toMatchObject({
    type: 'adventurer',
    version: 2,
    frozen: false,
    weight: 6.5,
    overweight: false,
    currencies: { gold: 25 },
  });
  expect(inventory.containers).toEqual([
    { id: 'backpack', maxItems: 125, maxWeight: 400, totalItems: 2, totalWeight: 2.5 },
    { id: 'worn', slots: ['weapon', 'body'], totalItems: 1, totalWeight: 4 },
    { id: pouch, maxItems: 10, maxWeight: 20, totalItems: 1, totalWeight: 1.5 },
  ]);
  expect(inventory.stacks.toSorted((a, b) => a.itemId.localeCompare(b.itemId))).toMatchObject([
    { itemId: 'arrow', quantity: 30, container: pouch, slotIndex: 4, attributes: {} },
    { itemId: 'iron_sword', container: 'worn', slotName: 'weapon', attributes: { edge: 7 } },
    { itemId: 'pouch', container: 'backpack', slotIndex: 0 },
  ]);
});

it('shows each change and each catalog, though the same inventory was just read', async () => {
  const id = await stocked(api);
  const first = await api.inventory(id);
  expect(await api.inventory(id)).toEqual(first);
  await api.command(id, [credit(5)]);
  expect(await api.inventory(id)).toMatchObject({ version: first.version + 1, currencies: { gold: 5 } });
  await accepted(api.publish(starterWith({ items: [{ id: 'opal' }] })));
  expect((await api.inventory(id)).catalogVersion).toBe(first.catalogVersion + 1);
});

describe('an ETag', () => {
  const statusIf = async (id, etag) =>
    (await api.get(inventoryPath(id), { headers: { 'if-none-match': etag } })).status;
  const etagOf = async (id) => (await api.get(inventoryPath(id))).headers.etag;

  it('holds through a rejection, and changes with the inventory and with the catalog', async () => {
    const id = await stocked(api);
    const first = await etagOf(id);
    await api.command(id, [debit(1)]);
    expect(await statusIf(id, first)).toBe(304);
    await api.command(id, [credit(1)]);
    expect(await statusIf(id, first)).toBe(200);
    const second = await etagOf(id);
    await accepted(api.publish(starterWith({ items: [{ id: 'gem' }] })));
    expect(await statusIf(id, second)).toBe(200);
  });

  it('matches in a list, when weak, and by "*"', async () => {
    const id = await stocked(api);
    const etag = await etagOf(id);
    for (const header of [`"0-0", ${etag}`, `W/${etag}`, '*']) expect(await statusIf(id, header)).toBe(304);
  });
});

describe('opening a container', () => {
  it('gives its direct contents only', async () => {
    const id = await stocked(api, OUTFIT);
    const backpack = await accepted(open(id, 'backpack'));
    expect(backpack).toMatchObject({
      version: 2,
      container: { id: 'backpack', totalItems: 2 },
      stacks: [{ itemId: 'pouch' }],
    });
    const { stacks } = await accepted(open(id, backpack.stacks[0].id));
    expect(stacks).toMatchObject([{ itemId: 'arrow' }]);
    expectProblem(await open(id, stacks[0].id), 404, 'not_found');
  });

  it("is for the owner at any distance, and hides even the containers' names from others", async () => {
    const bank = await stocked(api, [], { owner: 'ada', position: point(500) });
    expect(outcomeOf(await open(bank, 'backpack', '?actor=ada'))).toBe(200);
    expect(outcomeOf(await open(bank, 'backpack', '?actor=bob'))).toBe('not_owner');
    expect(outcomeOf(await open(bank, 'nothing', '?actor=bob'))).toBe('not_owner');
  });

  it('needs an actor in the zone and within reach of a shared one', async () => {
    const chest = await stocked(api, [], { type: 'chest', position: point(10), zone: 'cave' });
    const outcomes = [outcomeOf(await open(chest, 'contents', '?actor=cy'))];
    for (const [x, zone] of [
      [10, 'town'],
      [6.9, 'cave'],
      [7, 'cave'],
    ]) {
      await api.teleport('cy', { target: point(x), zone });
      outcomes.push(outcomeOf(await open(chest, 'contents', '?actor=cy')));
    }
    expect(outcomes).toEqual(['out_of_reach', 'out_of_reach', 'out_of_reach', 200]);
  });
});

describe('a save', () => {
  const BAD = { items: { potion: 12, ghost: 1, iron: 2 }, currencies: { gold: -5 } };

  it('counts everything, and loads back as it is under new ids', async () => {
    const save = await saveOf(await stocked(api, OUTFIT));
    expect(save).toMatchObject({
      currencies: { gold: 25 },
      items: { pouch: 1, arrow: 30, iron_sword: 1 },
      equipped: { weapon: 'iron_sword' },
    });
    const copy = await saveOf(await stocked(api, [{ op: 'load', save }]));
    const renamed = save.stacks.reduce(
      (json, { id }, at) => json.replaceAll(id, copy.stacks[at].id),
      JSON.stringify(save),
    );
    expect(copy).toEqual(JSON.parse(renamed));
    expect(JSON.stringify(copy)).not.toContain(save.stacks[0].id);
  });

  it('replaces holdings only after a reset', async () => {
    const id = await stocked(api, OUTFIT);
    const load = { op: 'load', save: { items: { iron: 2 } } };
    expect(outcomeOf(await api.command(id, [load]))).toBe('inventory_not_empty');
    await accepted(api.command(id, [{ op: 'reset' }, load]));
    expect((await saveOf(id)).items).toEqual({ iron: 2 });
  });

  it('has all its problems listed, as a refusal or as repairs', async () => {
    const id = await stocked(api);
    const paths = (problems) => problems.map(({ path }) => path).sort();
    const { body } = await api.command(id, [{ op: 'load', save: BAD }]);
    expect([body.reasonCode, paths(body.details.problems)]).toEqual([
      'invalid_save',
      ['currencies.gold', 'items.ghost', 'items.potion'],
    ]);
    const { adjustments } = await accepted(api.command(id, [{ op: 'load', save: BAD, mode: 'repair' }]));
    expect(paths(adjustments)).toEqual(paths(body.details.problems));
    expect((await saveOf(id)).items).toEqual({ potion: 9, iron: 2 });
  });
});
