// The limits of a naive model of the rules. It shares no code with src, keeps plain arrays, and recounts
// everything each time. A game is `{ catalog, inventories }`; an inventory is `{ id, type, owner, stacks, ... }`.

const find = (list, id) => list.find((each) => each.id === id);

/** Lays a catalog over the one before, marking as `gone` whatever it drops. */
export function republish(old = { items: [], currencies: [], inventoryTypes: [], recipes: [] }, next) {
  const overlay = (before, now, merge = (entry) => entry) => [
    ...now.map((entry) => (find(before, entry.id) ? merge(entry, find(before, entry.id)) : entry)),
    ...before.filter(({ id }) => !find(now, id)).map((entry) => ({ ...entry, gone: true })),
  ];
  const keepSlots = (now, before) => {
    if (!Array.isArray(now.slots)) return now;
    const added = now.slots.filter((name) => !before.slots.includes(name));
    return { ...now, slots: [...before.slots, ...added], liveSlots: now.slots };
  };
  return {
    items: overlay(old.items, next.items, (now, before) =>
      before.holds && !now.holds ? { ...now, holds: { ...before.holds, gone: true } } : now,
    ),
    currencies: overlay(old.currencies, next.currencies),
    recipes: overlay(old.recipes, next.recipes),
    inventoryTypes: overlay(old.inventoryTypes, next.inventoryTypes, (now, before) => {
      return { ...now, containers: overlay(before.containers, now.containers, keepSlots) };
    }),
  };
}

export class NaiveRules {
  constructor(catalog) {
    this.catalog = catalog;
  }

  entry(list, id) {
    return find(this.catalog[list], id);
  }

  stackMax(itemId) {
    const { stackMax = 1 } = this.entry('items', itemId);
    return stackMax ?? Infinity;
  }

  /** Undefined unless it is a container now. */
  container(inventory, id) {
    const bag = find(inventory.stacks, id);
    const rule = bag
      ? bag.quantity === 1 && this.entry('items', bag.itemId).holds
      : find(this.entry('inventoryTypes', inventory.type).containers, id);
    if (!rule || (rule.gone && children(inventory, id).length === 0)) return undefined;
    const names = Array.isArray(rule.slots) ? rule.slots : undefined;
    const slots = names?.length ?? (bag ? bag.slots : inventory.sizes[id]) ?? rule.slots ?? Infinity;
    const { maxItems = rule.slots === undefined ? 125 : null } = rule;
    return { ...rule, id, names, slots, maxItems };
  }

  roots(inventory) {
    const { containers } = this.entry('inventoryTypes', inventory.type);
    return containers.flatMap(({ id }) => this.container(inventory, id) ?? []);
  }

  grams(stacks) {
    return sum(stacks, (s) => s.quantity * Math.round((this.entry('items', s.itemId).weight ?? 0) * 1000));
  }

  suits({ names, liveSlots = names }, slotIndex, itemId) {
    const wanted = [this.entry('items', itemId).equipSlot].flat();
    return !names || (liveSlots.includes(names[slotIndex]) && wanted.includes(names[slotIndex]));
  }

  /** Whether a stack and its contents are of a kind that may go there, coming from `from` in the same inventory. */
  admits(inventory, container, [top, ...contents], from) {
    if (container.id === from) return true;
    const kind = ({ itemId }) => this.entry('items', itemId).slotKind ?? 'bag';
    if (container.gone || (container.accepts && !container.accepts.includes(kind(top)))) return false;
    const banned = around(inventory, container.id)
      .filter((id) => !around(inventory, from).includes(id))
      .flatMap((id) => this.container(inventory, id).forbids ?? []);
    return ![top, ...contents].some((stack) => banned.includes(kind(stack)));
  }

  /** Everything that has a limit, as [name, used, limit]. Names are unique in the whole game. */
  gauges(inventory) {
    const { stacks } = inventory;
    const bags = stacks.flatMap(({ id }) => this.container(inventory, id) ?? []);
    const ofContainers = [...this.roots(inventory), ...bags].flatMap((container) => {
      const name = bags.includes(container) ? container.id : `${inventory.id}/${container.id}`;
      const all = inside(inventory, container.id);
      return [
        [`slots of ${name}`, children(inventory, container.id).length, container.slots],
        [`items in ${name}`, all.length, container.maxItems ?? Infinity],
        [`grams in ${name}`, this.grams(all), (container.maxWeight ?? Infinity) * 1000],
      ];
    });
    const { shared } = this.entry('inventoryTypes', inventory.type);
    const owned = this.catalog.items
      .filter(({ maxOwned }) => maxOwned !== undefined && !shared)
      .map(({ id, maxOwned }) => [
        `${id} of ${inventory.id}`,
        sum(stacks, (s) => (s.itemId === id ? s.quantity : 0)),
        maxOwned,
      ]);
    const money = this.catalog.currencies.map(({ id, max = Infinity }) => {
      return [`${id} of ${inventory.id}`, inventory.money[id] ?? 0, max];
    });
    return [...ofContainers, ...owned, ...money];
  }
}

/** The gauges that are above their limit, and higher than they were. */
export const newlyExceeded = (before, after) =>
  after.filter(
    ([name, used, limit]) => used > limit && used > (before.find(([was]) => was === name)?.[1] ?? 0),
  );

export const sum = (list, count) => list.reduce((total, each) => total + count(each), 0);

export const children = ({ stacks }, id) =>
  stacks.filter(({ container }) => container === id).sort((a, b) => a.slotIndex - b.slotIndex);

export const inside = (inventory, id) =>
  children(inventory, id).flatMap((s) => [s, ...inside(inventory, s.id)]);

/** A container's id, and those of all around it. */
export const around = (inventory, id) =>
  id === undefined ? [] : [id, ...around(inventory, find(inventory.stacks, id)?.container)];
