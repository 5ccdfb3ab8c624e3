import { startService } from '../support/service';

it('has the same inventories and positions after a restart', async () => {
  const api = await startService();
  await api.create('ada', 'adventurer');
  await api.command('ada', [
    { op: 'add', itemId: 'pouch', quantity: 1, as: 'pouch' },
    { op: 'add', itemId: 'arrow', quantity: 30, to: { container: '@pouch' } },
    { op: 'credit', currency: 'gold', amount: 25 },
  ]);
  const { body: position } = await api.teleport('ada', { target: { x: 1, y: 2, z: 3 } });
  const before = await api.inventory('ada');
  expect(before).toMatchObject({ version: 2, weight: 2.5, currencies: { gold: 25 } });

  await api.restart();
  expect(await api.inventory('ada')).toEqual(before);
  expect((await api.get('/game/players/ada/position')).body).toEqual(position);
});
