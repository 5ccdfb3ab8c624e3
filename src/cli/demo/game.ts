import { StowageError, type Entry, type Schemas, type Stowage } from '../../client';
import { Chance } from './chance';
import { somewhere, Walker } from './walker';

export const HACKER = 'zoom';
export const LAGGARD = 'molasses';
export const BROKEN_QUEST = 'quest:dragon';
const HONEST = ['ada', 'bo', 'cy', 'dee', 'eli', 'fay', 'gus', 'hal'];
const ZONES = ['harbour', 'mines'];
const LOOT = [
  ['iron', 4],
  ['arrow', 20],
  ['potion', 1],
  ['field_stim_mk0', 2],
] as const;

/** The seconds of play at which each build goes live. The second has a misspelt item in one zone's loot table. */
export const BUILDS = [
  { from: 0, build: '1.4.0' },
  { from: 500, build: '1.4.1' },
  { from: 680, build: '1.4.2' },
] as const;
export const [, { build: BAD_BUILD }] = BUILDS;
const DRAGON_AT = 300;

type Operation = Schemas['Operation'];
type Deed = Omit<Schemas['InventoryEntry'], 'kind' | 'inventoryId'>;

/** A small game on the starter catalog, played through the public API a second at a time. */
export class Game {
  private readonly chance: Chance;
  private readonly walkers: Walker[];
  /** The corpse that each player is walking back to. */
  private readonly corpses = new Map<Walker, string>();
  private second = 0;

  constructor(
    private readonly stowage: Stowage,
    seed: number,
  ) {
    const chance = (this.chance = new Chance(seed));
    this.walkers = [...HONEST, LAGGARD, HACKER].map((id, at) => {
      const manner = id === HACKER ? 'hacker' : id === LAGGARD ? 'laggy' : 'honest';
      return new Walker(id, ZONES[at % ZONES.length] as string, manner, chance);
    });
  }

  private get build(): string {
    return (BUILDS.findLast(({ from }) => from <= this.second) ?? BUILDS[0]).build;
  }

  async playSecond(now: number): Promise<void> {
    const entries = this.walkers.flatMap((walker) =>
      this.second === 0 ? this.arrival(walker) : this.turn(walker, now),
    );
    const tags = { build: this.build };
    const outcomes = await this.stowage.batch(
      entries.map((entry) => (entry.kind === 'create' ? entry : { ...entry, tags })),
    );
    for (const outcome of outcomes) {
      if (outcome instanceof StowageError) throw outcome;
      // Accepted or not, an answer says where the player really is.
      const { playerId, position, epoch } = outcome.body as Partial<Schemas['PlayerPosition']>;
      const walker = this.walkers.find(({ id }) => id === playerId);
      if (walker) Object.assign(walker, { position, epoch });
    }
    this.second += 1;
  }

  private arrival({ id, zone, position }: Walker): Entry[] {
    const operations: Operation[] = [
      { op: 'credit', currency: 'gold', amount: 100 },
      { op: 'add', itemId: 'pouch', quantity: 1, as: 'pouch' },
      { op: 'add', itemId: 'potion', quantity: 2, to: { container: '@pouch' } },
    ];
    return [
      { kind: 'create', inventoryId: id, type: 'adventurer' },
      { kind: 'inventory', inventoryId: id, cause: 'signup', operations },
      { kind: 'teleport', playerId: id, target: position, zone },
    ];
  }

  private turn(walker: Walker, now: number): Entry[] {
    const { id } = walker;
    const entriesOf = (deeds: Deed[]): Entry[] =>
      deeds.map((deed, at) => ({
        kind: 'inventory',
        inventoryId: id,
        commandId: `s${this.second}-${at}`,
        actor: id,
        ...deed,
      }));
    if (!this.corpses.has(walker) && this.chance.happens(0.002)) {
      return [
        ...entriesOf([this.death(walker)]),
        { kind: 'teleport', playerId: id, target: somewhere(this.chance) },
      ];
    }
    return [...entriesOf([...this.deeds(walker)]), ...walker.moves(this.second, now)];
  }

  private death(walker: Walker): Deed {
    const inventoryId = `corpse-${walker.id}-${this.second}`;
    this.corpses.set(walker, inventoryId);
    walker.goal = walker.position;
    const operations: Operation[] = [
      { op: 'create', inventoryId, type: 'ground', position: walker.position },
      { op: 'transfer', all: true, toInventoryId: inventoryId },
    ];
    return { cause: 'death', operations };
  }

  private *deeds(walker: Walker): Generator<Deed> {
    const { chance, second } = this;
    const corpse = this.corpses.get(walker);
    if (corpse !== undefined && walker.hasArrived) {
      this.corpses.delete(walker);
      const operations: Operation[] = [
        { op: 'transfer', inventoryId: corpse, all: true, partial: true, toInventoryId: walker.id },
      ];
      yield { cause: 'corpse', operations };
    }
    if (chance.happens(0.15)) yield this.loot(walker);
    if (chance.happens(0.008))
      yield {
        cause: 'craft',
        operations: [
          { op: 'craft', recipeId: 'forge_sword', as: 'sword' },
          { op: 'equip', stackId: '@sword' },
        ],
      };
    if (chance.happens(0.01)) yield this.trade(walker);
    if (chance.happens(0.03))
      yield {
        cause: 'repair',
        operations: [{ op: 'debit', currency: 'gold', amount: chance.between(5, 25), partial: true }],
      };
    if (second % 120 === 0) yield { cause: 'vendor', operations: this.sale() };
    if (second % 200 === 100) yield quest(`quest:wolves-${second}`, 40);
    // The game retries this reward under a new key, so nothing can tell it from a second reward.
    if (second === DRAGON_AT || (second === DRAGON_AT + 2 && walker.zone === 'harbour'))
      yield quest(BROKEN_QUEST, 500);
  }

  private loot({ id, zone }: Walker): Deed {
    const [itemId, most] = this.chance.oneOf(LOOT);
    const isMisspelt = this.build === BAD_BUILD && zone === 'mines';
    const operations: Operation[] = [
      {
        op: 'add',
        itemId: isMisspelt ? 'iron_ore' : itemId,
        quantity: this.chance.between(1, most),
        partial: true,
      },
      { op: 'credit', currency: 'gold', amount: this.chance.between(1, 6) },
    ];
    return { cause: 'loot', reference: `kill:${id}:${this.second}`, operations };
  }

  private trade(seller: Walker): Deed {
    const { id } = this.chance.oneOf(
      this.walkers.filter((other) => other !== seller && other.zone === seller.zone),
    );
    const operations: Operation[] = [
      { op: 'transfer', itemId: 'arrow', quantity: 10, toInventoryId: id },
      {
        op: 'pay',
        inventoryId: id,
        currency: 'gold',
        amount: this.chance.between(3, 9),
        toInventoryId: seller.id,
      },
    ];
    return { cause: 'trade', consent: [id], operations };
  }

  /** Enough that nobody gets too heavy to walk. */
  private sale(): Operation[] {
    const sold = Object.entries({ iron: 12, arrow: 40, iron_sword: 1, field_stim_mk0: 6, potion: 3 });
    return [
      ...sold.map(([itemId, quantity]): Operation => ({ op: 'remove', itemId, quantity, partial: true })),
      { op: 'credit', currency: 'gold', amount: 20 },
    ];
  }
}

function quest(reference: string, amount: number): Deed {
  return { cause: 'quest', reference, operations: [{ op: 'credit', currency: 'gold', amount }] };
}
