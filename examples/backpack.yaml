# An Ultima-style game: no grid, but bags in bags, limited by weight and by count.
# Gold is an item here, so it weighs something and stays on the corpse.
itemDefaults: { weight: 1 }

items:
  - id: gold
    name: gold coin
    plural: gold coins
    stackMax: 60000
    weight: 0.02
    stackArt:
      - { from: 1, art: coin }
      - { from: 2, art: coin-few }
      - { from: 6, art: coin-pile }
  - { id: arrow, plural: arrows, slotKind: ammunition, stackMax: 60000, weight: 0.1 }
  - { id: iron_ore, name: iron ore, stackMax: 60000, weight: 12 }
  - { id: iron_ingot, name: iron ingot, plural: iron ingots, stackMax: 60000, weight: 0.1 }
  - { id: dagger, equipSlot: [right_hand, left_hand] }
  - { id: ringmail, weight: 15, equipSlot: torso }
  - { id: bag, weight: 2, holds: { maxItems: 125, maxWeight: 400 } }
  - { id: quiver, weight: 2, equipSlot: back, holds: { maxWeight: 50, accepts: [ammunition] } }

inventoryTypes:
  - id: character
    carryWeight: 250
    containers:
      - { id: backpack, maxItems: 125, maxWeight: 400 }
      - { id: paperdoll, slots: [right_hand, left_hand, head, torso, back] }
  - { id: bank, containers: [{ id: box, maxItems: 125 }] }
  - { id: corpse, shared: true, containers: [{ id: remains, maxItems: null }] }
  - { id: ground, shared: true, containers: [{ id: pile }] }

recipes:
  - id: smelt
    inputs: [{ itemId: iron_ore, quantity: 1 }]
    outputs: [{ itemId: iron_ingot, quantity: 2 }]

movement:
  upAxis: z
  maxHorizontalStep: 1.5 # one tile, diagonals included
  maxVerticalStep: 5
  maxFallStep: 20
  maxSpeed: 7.5
  reach: 2
  bounds: { min: { x: 0, y: 0, z: -128 }, max: { x: 6143, y: 4095, z: 127 } }
