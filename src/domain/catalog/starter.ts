import type { Catalog, CatalogSource } from './catalog';

/** What a log gets when it is started with no catalog file. */
export const STARTER_CATALOG: Catalog = {
  itemDefaults: { slotKind: 'bag', weight: 0, stackMax: 1 },
  items: [
    { id: 'field_stim_mk0', name: 'field stim', plural: 'field stims', stackMax: 20 },
    { id: 'prototype_armor_shell', name: 'armor shell', slotKind: 'equipment' },
    {
      id: 'arrow',
      name: 'arrow',
      plural: 'arrows',
      stackMax: 60000,
      weight: 0.05,
      stackArt: [
        { from: 1, art: 'arrow' },
        { from: 10, art: 'arrow-bundle' },
      ],
    },
    { id: 'potion', plural: 'potions', stackMax: 9, maxOwned: 9, data: { heals: 25 } },
    { id: 'iron_sword', weight: 4, equipSlot: 'weapon' },
    { id: 'pouch', weight: 1, holds: { maxItems: 10, maxWeight: 20 } },
    { id: 'iron', stackMax: 64, weight: 1 },
  ],
  currencies: [{ id: 'gold' }, { id: 'xp', max: 1000000 }],
  inventoryTypes: [
    {
      id: 'player',
      containers: [
        { id: 'bag', slots: 24, accepts: ['bag'] },
        { id: 'equipment', slots: 1, accepts: ['equipment'] },
      ],
    },
    {
      id: 'adventurer',
      carryWeight: 150,
      containers: [
        { id: 'backpack', maxItems: 125, maxWeight: 400 },
        { id: 'worn', slots: ['weapon', 'body'] },
      ],
    },
    { id: 'chest', shared: true, containers: [{ id: 'contents', slots: 200 }] },
    { id: 'ground', shared: true, containers: [{ id: 'pile' }] },
  ],
  recipes: [
    {
      id: 'forge_sword',
      inputs: [
        { itemId: 'iron', quantity: 3 },
        { currency: 'gold', amount: 10 },
      ],
      outputs: [{ itemId: 'iron_sword', quantity: 1 }],
    },
  ],
  movement: {
    maxHorizontalStep: 10,
    maxVerticalStep: 1,
    maxSpeed: 10,
    maxFallStep: 1,
    burstSeconds: 3,
    maxLagSeconds: 30,
    reach: 3,
    upAxis: 'y',
    bounds: null,
    enforce: true,
    zones: [],
  },
};

export function completeCatalog(source: CatalogSource): Catalog {
  return {
    ...source,
    inventoryTypes: source.inventoryTypes ?? STARTER_CATALOG.inventoryTypes,
    movement: source.movement ?? STARTER_CATALOG.movement,
  };
}
