import { STARTER_CATALOG } from '../domain/catalog/starter';

const step = (x: number): object => ({ target: { x, y: 0, z: 0 } });

/** Request bodies, by operation. In this order they all succeed on the starter catalog, with the id "ada". */
export const EXAMPLES: Record<string, Record<string, object>> = {
  createInventory: { adventurer: { type: 'adventurer' } },
  teleport: { spawn: { ...step(0), zone: 'harbour' } },
  move: { step: { ...step(2.5), epoch: 1, tags: { build: '1.4.2' } } },
  runCommand: {
    loot: {
      cause: 'loot',
      reference: 'kill:8841',
      operations: [
        { op: 'add', itemId: 'iron', quantity: 10 },
        { op: 'credit', currency: 'gold', amount: 25 },
      ],
    },
    craftAndEquip: {
      actor: 'ada',
      cause: 'craft',
      operations: [
        { op: 'craft', recipeId: 'forge_sword', as: 'sword' },
        { op: 'equip', stackId: '@sword' },
      ],
    },
    dropOnTheGround: {
      actor: 'ada',
      cause: 'drop',
      operations: [
        { op: 'create', inventoryId: 'pile-1', type: 'ground', position: { x: 3, y: 0, z: 0 } },
        { op: 'transfer', itemId: 'iron', quantity: 2, toInventoryId: 'pile-1' },
      ],
    },
  },
  runBatch: {
    tick: {
      commands: [
        { kind: 'move', playerId: 'ada', ...step(4) },
        {
          kind: 'inventory',
          inventoryId: 'ada',
          commandId: 'daily-17',
          operations: [{ op: 'add', itemId: 'arrow', quantity: 30 }],
        },
      ],
    },
  },
  whatIf: { slower: { movement: { maxSpeed: 8 }, from: '2026-01-31T00:00:00+01:00' } },
  publishCatalog: { starter: STARTER_CATALOG },
};
