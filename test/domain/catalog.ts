/** A small game that uses every kind of rule. Each call gives a copy that a test may change. */
export function baseCatalog() {
  return {
    items: [
      { id: 'ingot', name: 'iron ingot', plural: 'iron ingots', stackMax: 20, weight: 1 },
      {
        id: 'arrow',
        plural: 'arrows',
        stackMax: 100,
        weight: 0.05,
        equipSlot: 'ammo',
        stackArt: [
          { from: 2, art: 'few-arrows' },
          { from: 10, art: 'arrow-bundle' },
        ],
      },
      { id: 'gem', stackMax: 10, slotKind: 'jewel' },
      { id: 'potion', stackMax: 5, maxOwned: 9 },
      { id: 'dust', stackMax: null },
      { id: 'crystal', stackMax: 5 },
      { id: 'lens' },
      { id: 'dagger', weight: 1, slotKind: 'blade', equipSlot: ['hand', 'offhand'] },
      { id: 'sword', weight: 4, slotKind: 'blade', equipSlot: 'hand' },
      { id: 'sack', holds: { maxItems: null } },
      { id: 'pouch', weight: 1, holds: { slots: 2, maxWeight: 10 } },
      { id: 'box', holds: { maxItems: 3 } },
      { id: 'quiver', holds: { maxWeight: 1 } },
      { id: 'casket', holds: { accepts: ['jewel'] } },
      { id: 'satchel', equipSlot: 'back', holds: { forbids: ['blade'] } },
    ],
    currencies: [{ id: 'gold' }, { id: 'xp', max: 100 }],
    inventoryTypes: [
      {
        id: 'hero',
        carryWeight: 50,
        containers: [
          { id: 'bag', slots: 6 },
          { id: 'worn', slots: ['hand', 'offhand', 'ammo', 'back'] },
        ],
      },
      { id: 'chest', shared: true, containers: [{ id: 'contents', maxItems: null }] },
    ],
    recipes: [
      {
        id: 'forge',
        inputs: [
          { itemId: 'ingot', quantity: 3 },
          { currency: 'gold', amount: 10 },
        ],
        outputs: [
          { itemId: 'sword', quantity: 1 },
          { currency: 'xp', amount: 5 },
        ],
      },
      {
        id: 'grind',
        inputs: [{ itemId: 'crystal', quantity: 1 }],
        outputs: [{ itemId: 'lens', quantity: 1 }],
      },
      {
        id: 'melt',
        inputs: [{ itemId: 'sword', quantity: 1, attributes: 'any' }],
        outputs: [{ itemId: 'ingot', quantity: 2, attributes: { recycled: true } }],
      },
    ],
    movement: { maxHorizontalStep: 10, maxVerticalStep: 1, maxSpeed: null },
  };
}

// Changes to a catalog.

const entry = (list, id) => list.find((each) => each.id === id);
const hero = (catalog) => entry(catalog.inventoryTypes, 'hero');

export const setItem = (id, fields) => (catalog) => {
  if (!entry(catalog.items, id)) catalog.items.push({ id });
  Object.assign(entry(catalog.items, id), fields);
};

export const setCurrency = (id, fields) => (catalog) => Object.assign(entry(catalog.currencies, id), fields);

export const setMovement = (fields) => (catalog) => Object.assign(catalog.movement, fields);

/** Replaces the limits of one of the hero's containers, or adds the container. */
export const setContainer = (id, limits) => (catalog) => {
  const { containers } = hero(catalog);
  const at = containers.findIndex((each) => each.id === id);
  containers[at < 0 ? containers.length : at] = { id, ...limits };
};

export const dropContainer = (id) => (catalog) => drop('containers', id)(hero(catalog));

export const drop = (list, id) => (catalog) => {
  catalog[list] = catalog[list].filter((each) => each.id !== id);
};
