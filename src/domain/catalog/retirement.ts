import type {
  Catalog,
  ContainerDefinition,
  ContainerLimits,
  CurrencyDefinition,
  InventoryTypeDefinition,
  ItemDefinition,
  RecipeDefinition,
} from './catalog';

export type Retirable<Definition> = Definition & { retired?: true };

export type KnownLimits = Retirable<ContainerLimits> & { retiredSlots?: string[] };
export type KnownContainer = KnownLimits & ContainerDefinition;
export type KnownItem = Retirable<ItemDefinition> & { holds?: KnownLimits };
export type KnownType = Retirable<Omit<InventoryTypeDefinition, 'containers'>> & {
  containers: KnownContainer[];
};

/** Everything that any version has defined, as last defined. What has left the catalog is retired. */
export interface Definitions {
  items: KnownItem[];
  currencies: Retirable<CurrencyDefinition>[];
  inventoryTypes: KnownType[];
  recipes: Retirable<RecipeDefinition>[];
}

export const NO_DEFINITIONS: Definitions = { items: [], currencies: [], inventoryTypes: [], recipes: [] };

export const RETIRABLE_KINDS = ['item', 'currency', 'inventoryType', 'container', 'slot', 'recipe'] as const;

export interface Retirement {
  kind: (typeof RETIRABLE_KINDS)[number];
  id: string;
  /** The inventory type that a container or slot belongs to. */
  of?: string;
}

/** Lays a new catalog over what was known, and lists what that newly retires. */
export function carryOver(
  known: Definitions,
  catalog: Catalog,
  keepSlotOrder: boolean,
): { definitions: Definitions; retired: Retirement[] } {
  const retired: Retirement[] = [];

  function carry<Entry extends Retirable<{ id: string }>>(
    what: Omit<Retirement, 'id'>,
    before: Entry[],
    now: Entry[],
    merge: (entry: Entry, old: Entry) => Entry = (entry) => entry,
  ): Entry[] {
    const left = new Map(before.map((old) => [old.id, old]));
    const entries = now.map((entry) => {
      const old = left.get(entry.id);
      left.delete(entry.id);
      return old ? merge(entry, old) : entry;
    });
    for (const old of left.values()) {
      if (!old.retired) retired.push({ ...what, id: old.id });
      entries.push({ ...old, retired: true });
    }
    return entries;
  }

  function carryBag(item: KnownItem, old: KnownItem): KnownItem {
    if (item.holds || !old.holds) return item;
    if (!old.holds.retired) retired.push({ kind: 'container', id: item.id });
    return { ...item, holds: { ...old.holds, retired: true } };
  }

  // A stack records its slot by number, so a name keeps its number: else swords would end up on heads.
  function carrySlots(typeId: string, container: KnownContainer, old: KnownContainer): KnownContainer {
    const { slots } = container;
    if (!keepSlotOrder || !Array.isArray(slots) || !Array.isArray(old.slots)) return container;
    const retiredSlots = old.slots.filter((name) => !slots.includes(name));
    for (const id of retiredSlots) {
      if (!old.retiredSlots?.includes(id)) retired.push({ kind: 'slot', id, of: typeId });
    }
    return { ...container, slots: [...new Set([...old.slots, ...slots])], retiredSlots };
  }

  function carryContainers(type: KnownType, old: KnownType): KnownType {
    const what = { kind: 'container', of: type.id } as const;
    const containers = carry(what, old.containers, type.containers, (container, oldContainer) =>
      carrySlots(type.id, container, oldContainer),
    );
    return { ...type, containers };
  }

  // Defaults are applied here so that a retired item keeps those of its own version.
  const items = itemsWithDefaults(catalog);
  const { inventoryTypes, currencies = [], recipes = [] } = catalog;
  const definitions: Definitions = {
    items: carry({ kind: 'item' }, known.items, items, carryBag),
    currencies: carry({ kind: 'currency' }, known.currencies, currencies),
    inventoryTypes: carry({ kind: 'inventoryType' }, known.inventoryTypes, inventoryTypes, carryContainers),
    recipes: carry({ kind: 'recipe' }, known.recipes, recipes),
  };
  return { definitions, retired };
}

export function itemsWithDefaults({ items, itemDefaults }: Catalog): KnownItem[] {
  return items.map(({ data, ...item }) => ({ ...itemDefaults, ...(item.holds && { stackMax: 1 }), ...item }));
}
