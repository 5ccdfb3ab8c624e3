import { catalogFile, startService } from '../support/service';
import { accepted, add, stocked } from './helpers';

const catalogOf = (...ids) => ({ items: ids.map((id) => ({ id })) });

async function inForce(api) {
  const { version, catalog } = await accepted(api.get('/catalog'));
  return [version, ...catalog.items.map(({ id }) => id)];
}

it('publishes the file to an empty log, and never over a catalog of the game', async () => {
  const api = await startService({ catalog: catalogOf('stone') });
  expect(await inForce(api)).toEqual([1, 'stone']);
  for (const catalog of [catalogFile(catalogOf('stone', 'wood')), undefined]) {
    await api.restart({ catalog });
    expect(await inForce(api)).toEqual([1, 'stone']);
  }
});

it('replaces the starter with the file, keeping what was made under it, but not with a bad file', async () => {
  const api = await startService();
  const id = await stocked(api, [add('iron', 3)]);
  await expect(api.restart({ catalog: catalogFile(catalogOf('a', 'a')) })).rejects.toThrow(
    'catalog.json:1: items[1].id is a duplicate',
  );
  await api.start({ catalog: catalogFile(catalogOf('stone')) });
  expect(await inForce(api)).toEqual([2, 'stone']);
  expect((await api.inventory(id)).stacks).toMatchObject([{ itemId: 'iron', quantity: 3, retired: true }]);
});
