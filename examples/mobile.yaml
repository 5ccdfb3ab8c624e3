# A mobile game of plain counts: no slots, no weight and no map.
# With unlimited stacks in an unlimited container, each item is one number.
itemDefaults: { stackMax: null }

items:
  - { id: booster, maxOwned: 99 }
  - { id: chest_key }
  - { id: knight_shard }
  - { id: knight, maxOwned: 1, data: { rarity: epic } }

currencies:
  - { id: coins }
  - { id: gems }
  - { id: energy, max: 120 }

inventoryTypes:
  - { id: account, containers: [{ id: items, maxItems: null }] }

recipes:
  - id: booster_pack
    inputs: [{ currency: gems, amount: 50 }]
    outputs: [{ itemId: booster, quantity: 5 }]
  - id: summon_knight
    inputs: [{ itemId: knight_shard, quantity: 80 }, { currency: coins, amount: 1000 }]
    outputs: [{ itemId: knight, quantity: 1 }]
