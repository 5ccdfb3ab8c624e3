import { LIMITS } from '../../limits';
import type { MovementDefinition, MovementRules, RecipeDefinition, StackArt } from './catalog';
import type { Definitions, KnownItem, KnownLimits, KnownType, Retirable } from './retirement';
import { toWeight, type Weight } from './weight';

export const DEFAULT_SLOT_KIND = 'bag';

const DEFAULT_MAX_ITEMS = 125;
export const MAX_WEIGHT: Weight = toWeight(LIMITS.weight);

/** In every rule, "no limit" is a limit too high to meet, so that no check needs a special case. */
export interface ContainerRule {
  readonly slots: number;
  readonly slotNames: readonly string[] | undefined;
  readonly retiredSlots: readonly string[];
  readonly maxItems: number;
  readonly maxWeight: Weight;
  readonly accepts: readonly string[] | undefined;
  readonly forbids: readonly string[];
  readonly retired: boolean;
}

export interface ItemRule {
  readonly id: string;
  readonly name: string;
  readonly plural: string;
  /** Largest amounts first. */
  readonly stackArt: readonly StackArt[];
  readonly slotKind: string;
  readonly weight: Weight;
  readonly stackMax: number;
  readonly maxOwned: number;
  readonly equipSlots: readonly string[];
  readonly holds: ContainerRule | undefined;
  readonly retired: boolean;
}

export interface CurrencyRule {
  readonly id: string;
  readonly max: number;
  readonly retired: boolean;
}

export interface InventoryTypeRule {
  readonly id: string;
  readonly shared: boolean;
  readonly carryWeight: Weight | undefined;
  /** In declared order. */
  readonly containers: ReadonlyMap<string, ContainerRule>;
  readonly retired: boolean;
}

/** One catalog version with its defaults applied, indexed for deciding. */
export class Rules {
  readonly items: ReadonlyMap<string, ItemRule>;
  readonly currencies: ReadonlyMap<string, CurrencyRule>;
  readonly inventoryTypes: ReadonlyMap<string, InventoryTypeRule>;
  readonly recipes: ReadonlyMap<string, Retirable<RecipeDefinition>>;
  /** The slot kinds that some container forbids. */
  readonly forbiddenKinds: ReadonlySet<string>;
  private readonly baseMovement: MovementRules;
  private readonly zones: ReadonlyMap<string, MovementRules>;

  constructor(
    readonly version: number,
    definitions: Definitions,
    { zones = [], ...movement }: MovementDefinition,
  ) {
    this.items = byId(definitions.items, itemRule);
    this.currencies = byId(definitions.currencies, ({ id, max, retired = false }) => {
      return { id, max: max ?? Number.MAX_SAFE_INTEGER, retired };
    });
    this.inventoryTypes = byId(definitions.inventoryTypes, typeRule);
    this.recipes = byId(definitions.recipes, (recipe) => recipe);
    const bags = definitions.items.flatMap(({ holds }) => holds ?? []);
    const roots = definitions.inventoryTypes.flatMap(({ containers }) => containers);
    this.forbiddenKinds = new Set([...bags, ...roots].flatMap(({ forbids }) => forbids ?? []));
    this.baseMovement = movementRules(movement);
    this.zones = byId(zones, (zone) => movementRules({ ...movement, ...zone }));
  }

  /** A zone needs no entry in the catalog, so that games can make instances freely. */
  movementIn(zone: string): MovementRules {
    return this.zones.get(zone) ?? this.baseMovement;
  }
}

function byId<Entry extends { id: string }, Rule>(
  entries: readonly Entry[],
  toRule: (entry: Entry) => Rule,
): Map<string, Rule> {
  return new Map(entries.map((entry) => [entry.id, toRule(entry)]));
}

function itemRule(item: KnownItem): ItemRule {
  const name = item.name ?? item.id;
  return {
    id: item.id,
    name,
    plural: item.plural ?? name,
    stackArt: (item.stackArt ?? []).toSorted((a, b) => b.from - a.from),
    slotKind: item.slotKind ?? DEFAULT_SLOT_KIND,
    weight: toWeight(item.weight ?? 0),
    stackMax: item.stackMax === null ? Number.MAX_SAFE_INTEGER : (item.stackMax ?? 1),
    maxOwned: item.maxOwned ?? Number.MAX_SAFE_INTEGER,
    equipSlots: [item.equipSlot ?? []].flat(),
    holds: item.holds && containerRule(item.holds),
    retired: item.retired ?? false,
  };
}

function containerRule(limits: KnownLimits): ContainerRule {
  const { slots, maxItems = slots === undefined ? DEFAULT_MAX_ITEMS : null, maxWeight } = limits;
  return {
    slots: Array.isArray(slots) ? slots.length : (slots ?? Infinity),
    slotNames: Array.isArray(slots) ? slots : undefined,
    retiredSlots: limits.retiredSlots ?? [],
    maxItems: maxItems ?? Infinity,
    maxWeight: toWeight(maxWeight ?? LIMITS.weight),
    accepts: limits.accepts,
    forbids: limits.forbids ?? [],
    retired: limits.retired ?? false,
  };
}

function typeRule(type: KnownType): InventoryTypeRule {
  return {
    id: type.id,
    shared: type.shared ?? false,
    carryWeight: typeof type.carryWeight === 'number' ? toWeight(type.carryWeight) : undefined,
    containers: byId(type.containers, containerRule),
    retired: type.retired ?? false,
  };
}

function movementRules(given: MovementDefinition): MovementRules {
  return {
    maxFallStep: given.maxVerticalStep,
    burstSeconds: 3,
    maxLagSeconds: 30,
    reach: 3,
    upAxis: 'y',
    bounds: null,
    enforce: true,
    ...given,
  };
}
