# A slot-grid survival game: a hotbar that fills first, armour slots, and crafting.
# A tool's wear lives in its stack's attributes, so worn tools never stack with new ones.
itemDefaults: { stackMax: 64 }

items:
  - { id: log, plural: logs }
  - { id: plank, plural: planks }
  - { id: stick, plural: sticks }
  - { id: stone }
  - { id: berry, plural: berries, stackMax: 16, data: { hunger: 2 } }
  - { id: stone_axe, name: stone axe, stackMax: 1, data: { durability: 130 } }
  - { id: hide_cap, name: hide cap, stackMax: 1, equipSlot: head }
  - { id: torch, plural: torches, equipSlot: offhand }
  # Forbidding its own kind keeps crates out of crates.
  - { id: crate, slotKind: crate, holds: { slots: 27, forbids: [crate] } }

inventoryTypes:
  - id: survivor
    containers:
      - { id: hotbar, slots: 9 }
      - { id: grid, slots: 27 }
      - { id: armour, slots: [head, chest, legs, feet, offhand] }
  - { id: chest, shared: true, containers: [{ id: grid, slots: 54 }] }
  - { id: ground, shared: true, containers: [{ id: pile }] }

recipes:
  - id: planks
    inputs: [{ itemId: log, quantity: 1 }]
    outputs: [{ itemId: plank, quantity: 4 }]
  - id: sticks
    inputs: [{ itemId: plank, quantity: 2 }]
    outputs: [{ itemId: stick, quantity: 4 }]
  - id: stone_axe
    inputs: [{ itemId: stone, quantity: 3 }, { itemId: stick, quantity: 2 }]
    outputs: [{ itemId: stone_axe, quantity: 1, attributes: { wear: 0 } }]

movement:
  maxHorizontalStep: 4
  maxVerticalStep: 1.3
  maxFallStep: null
  maxSpeed: 7
  reach: 5
