import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { accepted, add, credit, outcomeOf, point, stocked } from '../api/helpers';
import { inventoryPath } from '../support/http';
import { startService } from '../support/service';

const EXAMPLES = join(__dirname, '../../examples');
const craft = (recipeId, times = 1) => ({ op: 'craft', recipeId, times });

let api;
beforeAll(async () => {
  api = await startService();
});

const play = (name) =>
  accepted(
    api.send('PUT', '/catalog?retire=true', {
      body: readFileSync(join(EXAMPLES, name)),
      headers: { 'content-type': 'application/yaml' },
    }),
  );
const saveOf = (id) => accepted(api.get(`${inventoryPath(id)}/save`));

it('has a test for each example', () => {
  expect(readdirSync(EXAMPLES).filter((name) => name.endsWith('.yaml'))).toEqual([
    'backpack.yaml',
    'mobile.yaml',
    'survival.yaml',
  ]);
});

it('plays the survival game', async () => {
  await play('survival.yaml');
  const id = await stocked(
    api,
    [add('log'), add('stone', 640), craft('planks'), craft('sticks'), craft('stone_axe')],
    { type: 'survivor' },
  );
  expect((await saveOf(id)).items).toEqual({ stone: 637, plank: 2, stick: 2, stone_axe: 1 });
  expect((await api.inventory(id)).containers.map(({ totalItems }) => totalItems)).toEqual([9, 4, 0]);
  const nesting = [add('crate', 1, { as: 'outer' }), add('crate', 1, { to: { container: '@outer' } })];
  expect((await api.command(id, nesting)).body).toMatchObject({
    reasonCode: 'slot_mismatch',
    operationIndex: 1,
  });
});

it('plays the backpack game', async () => {
  await play('backpack.yaml');
  const id = await stocked(
    api,
    [add('gold', 100), add('bag', 1, { as: 'bag' }), add('iron_ore', 21, { to: { container: '@bag' } })],
    { type: 'character' },
  );
  const { weight, stacks } = await api.inventory(id);
  expect([weight, stacks[0].displayName, stacks[0].art]).toEqual([256, '100 gold coins', 'coin-pile']);

  await api.teleport(id, { target: point(10, 10) });
  const step = () => api.move(id, { target: point(11, 11) });
  expect(outcomeOf(await step())).toBe('overweight');
  await accepted(api.command(id, [craft('smelt', 21)]));
  expect(outcomeOf(await step())).toBe(200);
});

it('plays the mobile game', async () => {
  await play('mobile.yaml');
  const id = await stocked(
    api,
    [
      add('knight_shard', 1e9),
      credit(2000, 'coins'),
      { ...credit(500, 'energy'), partial: true },
      craft('summon_knight'),
    ],
    { type: 'account' },
  );
  expect(outcomeOf(await api.command(id, [craft('summon_knight')]))).toBe('max_owned_exceeded');
  const { items, currencies, stacks } = await saveOf(id);
  expect([items, currencies, stacks.length]).toEqual([
    { knight_shard: 1e9 - 80, knight: 1 },
    { coins: 1000, energy: 120 },
    2,
  ]);
});
