import type { Mistake, Path } from '../mistake';
import type { Bounds } from '../movement/geometry';
import type { Catalog, CatalogSource, Ingredient, InventoryTypeDefinition, ItemDefinition } from './catalog';
import { itemsWithDefaults } from './retirement';
import { DEFAULT_SLOT_KIND } from './rules';
import { STARTER_CATALOG } from './starter';

/** A document whose malformed fields were left out, so that the rest can still be checked. */
export type Incomplete<T> = T extends (infer Entry)[]
  ? Incomplete<Entry>[]
  : T extends object
    ? { [Key in keyof T]?: Incomplete<T[Key]> }
    : T;

/** What is wrong between a catalog's fields, each of which may be well formed alone. */
export function* crossFieldMistakes(catalog: Incomplete<CatalogSource>): Generator<Mistake> {
  const { items = [], currencies = [], recipes = [], movement } = catalog;
  const types = catalog.inventoryTypes ?? STARTER_CATALOG.inventoryTypes;

  yield* repeatedIds(['items'], items);
  yield* repeatedIds(['currencies'], currencies);
  yield* repeatedIds(['inventoryTypes'], types);
  yield* repeatedIds(['recipes'], recipes);

  const slotNames = new Set(types.flatMap((type) => namedSlots([], type).map(({ name }) => name)));
  for (const [at, item] of items.entries()) yield* itemMistakes(['items', at], item, slotNames);
  for (const [at, type] of types.entries()) yield* typeMistakes(['inventoryTypes', at], type);

  const known = { items: idsOf(items), currencies: idsOf(currencies) };
  for (const [at, recipe] of recipes.entries()) {
    for (const side of ['inputs', 'outputs'] as const) {
      for (const [line, ingredient] of (recipe[side] ?? []).entries()) {
        yield* ingredientMistakes(['recipes', at, side, line], ingredient, side, known);
      }
    }
  }

  yield* movementMistakes(movement);
}

export function* movementMistakes(movement: Incomplete<CatalogSource>['movement']): Generator<Mistake> {
  yield* repeatedIds(['movement', 'zones'], movement?.zones ?? []);
  yield* boundsMistakes(['movement'], movement?.bounds);
  for (const [at, zone] of (movement?.zones ?? []).entries()) {
    yield* boundsMistakes(['movement', 'zones', at], zone.bounds);
  }
}

type Named<Name> = { path: Path; name: Name | undefined };

function idsOf(entries: { id?: string }[]): Set<string | undefined> {
  return new Set(entries.map(({ id }) => id));
}

function repeatedIds(path: Path, entries: { id?: string }[]): Generator<Mistake> {
  return repeats(entries.map(({ id }, at) => ({ path: [...path, at, 'id'], name: id })));
}

function* repeats(names: Named<string | number>[]): Generator<Mistake> {
  const seen = new Set<string | number>();
  for (const { path, name } of names) {
    if (name === undefined) continue;
    if (seen.has(name)) yield { path, message: `is a duplicate: ${JSON.stringify(name)} is already defined` };
    seen.add(name);
  }
}

function namedSlots(path: Path, { containers = [] }: Incomplete<InventoryTypeDefinition>): Named<string>[] {
  return containers.flatMap(({ slots }, at) =>
    (Array.isArray(slots) ? slots : []).map((name, slot) => {
      return { path: [...path, 'containers', at, 'slots', slot], name };
    }),
  );
}

function* itemMistakes(
  path: Path,
  item: Incomplete<ItemDefinition>,
  slotNames: Set<string | undefined>,
): Generator<Mistake> {
  if (item.holds && item.stackMax !== undefined && item.stackMax !== 1) {
    yield { path: [...path, 'stackMax'], message: 'must be 1: an item that holds things cannot stack' };
  }
  for (const slot of [item.equipSlot ?? []].flat()) {
    if (slotNames.size > 0 && !slotNames.has(slot)) {
      yield { path: [...path, 'equipSlot'], message: `names "${slot}", a slot that no inventory type has` };
    }
  }
  const art = item.stackArt ?? [];
  yield* repeats(art.map(({ from }, at) => ({ path: [...path, 'stackArt', at, 'from'], name: from })));
}

function* typeMistakes(path: Path, type: Incomplete<InventoryTypeDefinition>): Generator<Mistake> {
  const containers = type.containers ?? [];
  yield* repeatedIds([...path, 'containers'], containers);
  yield* repeats(namedSlots(path, type));
  for (const [at, { id }] of containers.entries()) {
    if (id?.startsWith('@')) {
      const message = 'must not start with "@", which marks a name given with "as"';
      yield { path: [...path, 'containers', at, 'id'], message };
    }
  }
}

function* ingredientMistakes(
  path: Path,
  { itemId, quantity, attributes, currency, amount }: Incomplete<Ingredient>,
  side: 'inputs' | 'outputs',
  known: Record<'items' | 'currencies', Set<string | undefined>>,
): Generator<Mistake> {
  const isItem = itemId !== undefined && quantity !== undefined && (currency ?? amount) === undefined;
  const isCurrency =
    currency !== undefined && amount !== undefined && (itemId ?? quantity ?? attributes) === undefined;
  if (!isItem && !isCurrency) {
    yield { path, message: 'must have either itemId and quantity, or currency and amount' };
  }
  if (itemId !== undefined && !known.items.has(itemId)) {
    yield { path: [...path, 'itemId'], message: `names "${itemId}", which is not in items` };
  }
  if (currency !== undefined && !known.currencies.has(currency)) {
    yield { path: [...path, 'currency'], message: `names "${currency}", which is not in currencies` };
  }
  if (side === 'outputs' && attributes === 'any') {
    yield { path: [...path, 'attributes'], message: 'can be "any" only for an input' };
  }
}

function* boundsMistakes(path: Path, bounds: Incomplete<Bounds> | null | undefined): Generator<Mistake> {
  for (const axis of ['x', 'y', 'z'] as const) {
    if ((bounds?.min?.[axis] ?? -Infinity) > (bounds?.max?.[axis] ?? Infinity)) {
      yield { path: [...path, 'bounds', 'min', axis], message: `must not be above max.${axis}` };
    }
  }
}

/** Slot kinds that containers name and no item has. It may be a misspelling, or a kind that was retired or is to come. */
export function unusedSlotKinds(catalog: Catalog): string[] {
  const { items, inventoryTypes } = catalog;
  const used = new Set(itemsWithDefaults(catalog).map(({ slotKind }) => slotKind ?? DEFAULT_SLOT_KIND));
  const ownTypes = inventoryTypes === STARTER_CATALOG.inventoryTypes ? [] : inventoryTypes;
  const limits = [...items.map(({ holds }) => holds), ...ownTypes.flatMap(({ containers }) => containers)];
  const named = new Set(limits.flatMap((each) => [...(each?.accepts ?? []), ...(each?.forbids ?? [])]));
  return [...named].filter((kind) => !used.has(kind));
}
