import { startService } from './service';

const CATALOG = {
  items: [
    { id: 'iron', stackMax: 64, weight: 1 },
    { id: 'sword', weight: 4, equipSlot: 'hand' },
    { id: 'pouch', weight: 0.5, holds: { slots: 2 } },
  ],
  currencies: [{ id: 'gold' }],
  inventoryTypes: [
    {
      id: 'hero',
      containers: [
        { id: 'pack', slots: 8 },
        { id: 'worn', slots: ['hand'] },
      ],
    },
  ],
  recipes: [
    {
      id: 'forge',
      inputs: [
        { itemId: 'iron', quantity: 3 },
        { currency: 'gold', amount: 1 },
      ],
      outputs: [{ itemId: 'sword', quantity: 1 }],
    },
  ],
  movement: {
    maxHorizontalStep: 10,
    maxVerticalStep: 1,
    maxSpeed: 10,
    zones: [{ id: 'trial', enforce: false }],
  },
};

/** A short game, with a fixed clock and ids, that stores every type of event. */
export async function playEveryEvent() {
  let ids = 0;
  const newId = () => `00000000-0000-4000-8000-${String(++ids).padStart(12, '0')}`;
  const api = await startService({ catalog: CATALOG, now: () => Date.parse('2030-01-01T12:00:00Z'), newId });
  const run = (key, command) => api.command('ada', command, { key, as: 'ops' });
  const point = (x) => ({ target: { x, y: 0, z: 0 } });

  await api.create('ada', 'hero');
  await api.teleport('ada', point(0));
  await run('loot', {
    actor: 'ada',
    cause: 'loot',
    reference: 'kill:1',
    tags: { build: '1.0' },
    once: 'first-kill',
    operations: [
      { op: 'add', itemId: 'iron', quantity: 10, as: 'iron' },
      { op: 'credit', currency: 'gold', amount: 20 },
      { op: 'craft', recipeId: 'forge', as: 'sword' },
      { op: 'setAttributes', stackId: '@sword', attributes: { edge: 9 } },
      { op: 'equip', stackId: '@sword' },
      { op: 'unequip', stackId: '@sword' },
      { op: 'add', itemId: 'pouch', quantity: 1, as: 'pouch' },
      { op: 'resize', container: '@pouch', slots: 3 },
      { op: 'split', stackId: '@iron', quantity: 2, as: 'two' },
      { op: 'merge', stackId: '@two', intoStackId: '@iron' },
      { op: 'move', stackId: '@iron', to: { container: '@pouch' } },
    ],
  });
  await run('gift', [
    { op: 'create', inventoryId: 'bob', type: 'hero', owner: 'ada', position: { x: 1, y: 0, z: 0 } },
    { op: 'transfer', itemId: 'pouch', quantity: 1, toInventoryId: 'bob' },
    { op: 'pay', currency: 'gold', amount: 4, toInventoryId: 'bob' },
  ]);
  await run('freeze', [{ op: 'freeze', inventoryId: 'bob', note: 'checking' }]);
  await run('thaw', [{ op: 'unfreeze', inventoryId: 'bob', note: 'fine' }]);
  await run('greed', [{ op: 'debit', currency: 'gold', amount: 999 }]);
  await run('migrate', [
    { op: 'create', inventoryId: 'cy', type: 'hero' },
    { op: 'load', inventoryId: 'cy', mode: 'repair', save: { items: { iron: 1, gone: 1 } } },
  ]);
  await api.move('ada', { ...point(6), speedMultiplier: 2 }, { 'idempotency-key': 'step' });
  await api.move('ada', point(99));
  await api.teleport('ada', { ...point(0), zone: 'trial' });
  await api.move('ada', point(99));
  await api.publish({ ...CATALOG, recipes: [] });
  await api.create('dee', 'hero');
  await api.command('dee', [{ op: 'credit', currency: 'gold', amount: 7 }], { key: 'slip' });
  await api.command('dee', [{ op: 'revert', commandId: 'slip', note: 'a mistake' }], {
    key: 'undo',
    as: 'ops',
  });
  return api;
}
