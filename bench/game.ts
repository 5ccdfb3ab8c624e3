/** The small game that every contender plays. */
export const ITEMS = Array.from({ length: 10 }, (_, n) => `item${n}`);
export const STACK_MAX = 10_000;
export const SLOTS = 24;
/** Far enough from both ends that no random walk of adds and removes is ever refused. */
export const STARTING_QUANTITY = STACK_MAX / 2;
export const STARTING_GOLD = 1_000_000;

export const CATALOG = {
  items: [
    ...ITEMS.map((id) => ({ id, stackMax: STACK_MAX, weight: 0.05 })),
    { id: 'sword', weight: 4 },
    { id: 'bag', weight: 1, holds: { forbids: ['cursed'], maxItems: 10_000, maxWeight: 100_000_000 } },
  ],
  currencies: [{ id: 'gold' }],
  inventoryTypes: [
    { id: 'player', containers: [{ id: 'pack', slots: SLOTS, maxWeight: 100_000_000 }] },
    { id: 'vault', containers: [{ id: 'pack', slots: 10_000, maxWeight: 100_000_000 }] },
    { id: 'ground', shared: true, containers: [{ id: 'pile' }] },
  ],
};

export const STARTING_KIT = [
  ...ITEMS.map((itemId) => ({ op: 'add', itemId, quantity: STARTING_QUANTITY })),
  { op: 'credit', currency: 'gold', amount: STARTING_GOLD },
];
