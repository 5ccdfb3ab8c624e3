import { around, children, inside, newlyExceeded, sum } from './naive-rules';

// The operations of the naive model. Each makes its change, one unit at a time where it can be partial, and
// then looks whether a limit was newly exceeded.

const REFUSED = Symbol('refused');

function must(value) {
  if (!value) throw REFUSED;
  return value;
}

const count = (n) => must(Number.isSafeInteger(n) && n > 0 && n);
const text = (attributes = {}) => JSON.stringify(Object.entries(attributes).sort());
const alike = (a, b) => a.itemId === b.itemId && text(a.attributes) === text(b.attributes);
const occupant = (inventory, id, slotIndex) => children(inventory, id).find((s) => s.slotIndex === slotIndex);
const family = (inventory, stack) => [stack, ...inside(inventory, stack.id)];
const isFilled = (inventory, stack) => children(inventory, stack.id).length > 0;
const placeOf = ({ container, slotIndex }) => ({ container, slotIndex });

function take(inventory, stack, quantity) {
  const leaving = family(inventory, stack);
  stack.quantity -= quantity;
  if (stack.quantity === 0) inventory.stacks = inventory.stacks.filter((s) => !leaving.includes(s));
}

/** The inventories after the command, or the index of the operation that was refused. */
export function runNaively(rules, start, addressedId, { operations, actor, consent = [] }, isOps, newId) {
  const inventories = JSON.parse(JSON.stringify(start));
  const names = {};
  let baseline;

  function open(id) {
    const inventory = must(inventories.find((each) => each.id === id));
    const { shared } = rules.entry('inventoryTypes', inventory.type);
    must(isOps || !inventory.frozen);
    must(!actor || inventory.owner === actor || shared || consent.includes(id));
    return inventory;
  }

  const isWithinLimits = (inventory) => newlyExceeded(baseline, rules.gauges(inventory)).length === 0;
  const current = (list, id) => must(!must(rules.entry(list, id)).gone);
  const stackIn = (inventory, id) => must(inventory.stacks.find((s) => s.id === (names[id] ?? id)));
  const containerIn = (inventory, id) => must(rules.container(inventory, names[id] ?? id));
  const takingOrder = (inventory) => rules.roots(inventory).sort((a, b) => !!a.names - !!b.names);
  const canStack = (inventory, stack) => rules.stackMax(stack.itemId) > 1 && !isFilled(inventory, stack);

  function target(inventory, { container: id, slotIndex }) {
    const container = containerIn(inventory, id);
    must(
      slotIndex === undefined || slotIndex < container.slots || occupant(inventory, container.id, slotIndex),
    );
    return { container, slotIndex };
  }

  function emptySlot(inventory, { container, slotIndex }, itemId) {
    const isFree = (n) => !occupant(inventory, container.id, n) && rules.suits(container, n, itemId);
    if (slotIndex !== undefined) return isFree(slotIndex) ? slotIndex : undefined;
    for (let n = 0; n < container.slots; n++) if (isFree(n)) return n;
    return undefined;
  }

  /** First fit. Goods that have an id are a whole stack. Returns how many went in, and the last stack. */
  function put(inventory, [goods, ...contents], to, from) {
    const { itemId, attributes = {} } = goods;
    const targets = (
      to ? [to] : rules.roots(inventory).flatMap((c) => (c.names ? [] : { container: c }))
    ).filter(({ container }) => rules.admits(inventory, container, [goods, ...contents], from));
    let left = goods.quantity;
    let last;
    function grow(stack) {
      while (left > 0 && stack.quantity < rules.stackMax(itemId)) {
        stack.quantity += 1;
        if (!isWithinLimits(inventory)) return void (stack.quantity -= 1);
        [left, last] = [left - 1, stack];
      }
    }
    function begin(place, quantity) {
      const stack = { id: goods.id ?? 'new', itemId, attributes, quantity, slots: goods.slots, ...place };
      inventory.stacks.push(stack, ...contents);
      if (!isWithinLimits(inventory)) return void inventory.stacks.splice(-1 - contents.length);
      [left, last] = [left - quantity, stack];
      return stack;
    }
    for (const { container, slotIndex } of contents.length ? [] : targets) {
      for (const stack of children(inventory, container.id)) {
        const isThere = (slotIndex ?? stack.slotIndex) === stack.slotIndex;
        const suits = rules.suits(container, stack.slotIndex, itemId);
        if (isThere && suits && alike(stack, goods) && canStack(inventory, stack)) grow(stack);
      }
    }
    for (const each of targets) {
      while (left > 0) {
        const place = { container: each.container.id, slotIndex: emptySlot(inventory, each, itemId) };
        const stack = place.slotIndex !== undefined && ((goods.id && begin(place, left)) || begin(place, 1));
        if (!stack) break;
        grow(stack);
        if (!goods.id || left > 0) Object.assign(stack, { id: newId(), slots: undefined });
      }
    }
    return { done: goods.quantity - left, last };
  }

  function selected(inventory, { stackId, itemId, attributes, from }, looksInsideMatches) {
    if (stackId) return [stackIn(inventory, stackId)];
    must(rules.entry('items', itemId));
    const matches = (s) => (attributes === 'any' ? s.itemId === itemId : alike(s, { itemId, attributes }));
    const walk = ({ id }) => {
      const direct = children(inventory, id);
      return [
        ...direct.filter(matches),
        ...direct.filter((s) => looksInsideMatches || !matches(s)).flatMap(walk),
      ];
    };
    return (from ? [containerIn(inventory, from)] : takingOrder(inventory)).flatMap(walk);
  }

  function everything(inventory, { from, except = [] }) {
    const isKept = (s) => except.includes(s.id) || except.includes(s.itemId);
    const { containers } = rules.entry('inventoryTypes', inventory.type);
    const known = [...rules.catalog.items, ...inventory.stacks, ...containers].map(({ id }) => id);
    must(except.every((name) => known.includes(name)));
    const walk = (outer) =>
      isKept(outer)
        ? []
        : children(inventory, outer.id).flatMap((s) => (family(inventory, s).some(isKept) ? walk(s) : s));
    return (from ? [containerIn(inventory, from)] : takingOrder(inventory)).flatMap(walk);
  }

  /** Checks that a stack of `source` may go to an exact slot. */
  function mayGo(source, stack, inventory, place) {
    const container = rules.container(inventory, place.container);
    must(!around(inventory, container.id).includes(stack.id));
    must(rules.suits(container, place.slotIndex, stack.itemId));
    must(
      rules.admits(
        inventory,
        container,
        family(source, stack),
        source === inventory ? stack.container : undefined,
      ),
    );
  }

  function topUp(inventory, stack, onto, exactly) {
    must(stack !== onto && alike(stack, onto) && canStack(inventory, stack) && canStack(inventory, onto));
    const quantity = Math.min(exactly ?? stack.quantity, rules.stackMax(onto.itemId) - onto.quantity);
    must(quantity >= (exactly ?? 1));
    mayGo(inventory, stack, inventory, onto);
    take(inventory, stack, quantity);
    onto.quantity += quantity;
    return onto;
  }

  /** Moves the whole stack, or splits some off. */
  function relocate(inventory, stack, to, some) {
    const onto = occupant(inventory, to.container.id, to.slotIndex);
    if (onto) return topUp(inventory, stack, onto, some);
    const slotIndex = emptySlot(inventory, to, stack.itemId);
    if (
      slotIndex === undefined &&
      !some &&
      to.slotIndex === undefined &&
      to.container.id === stack.container
    ) {
      // With no other slot in its own container, it stays, if it belongs in that container at all.
      return must(
        (to.container.names ?? [0]).some((_, n) => rules.suits(to.container, n, stack.itemId)) && stack,
      );
    }
    const place = { container: to.container.id, slotIndex };
    must(slotIndex !== undefined);
    mayGo(inventory, stack, inventory, place);
    if (!some) return Object.assign(stack, place);
    must(some <= rules.stackMax(stack.itemId));
    stack.quantity -= some;
    inventory.stacks.push({ ...stack, ...place, id: newId(), quantity: some, slots: undefined });
    return inventory.stacks.at(-1);
  }

  function exchange(here, a, there, b) {
    must(a !== b);
    mayGo(here, a, there, b);
    mayGo(there, b, here, a);
    const [going, coming, place] = [family(here, a), family(there, b), placeOf(a)];
    here.stacks = [...here.stacks.filter((s) => !going.includes(s) && !coming.includes(s)), ...coming];
    there.stacks = [...there.stacks.filter((s) => here === there || !coming.includes(s)), ...going];
    Object.assign(a, placeOf(b));
    Object.assign(b, place);
    return a;
  }

  function changeMoney(inventory, { currency, amount, partial }, sign) {
    const { max = Infinity } = must(rules.entry('currencies', currency));
    const held = inventory.money[currency] ?? 0;
    const done = Math.min(count(amount), sign > 0 ? Math.max(0, max - held) : held);
    must(partial || done === amount);
    inventory.money[currency] = held + sign * done;
  }

  const OPERATIONS = {
    add(inventory, { itemId, quantity, attributes, to, partial }) {
      current('items', itemId);
      const goods = { itemId, attributes, quantity: count(quantity) };
      const { done, last } = put(inventory, [goods], to && target(inventory, to));
      must(partial || done === quantity);
      return last;
    },
    remove(inventory, operation) {
      let left = count(operation.quantity);
      for (const stack of selected(inventory, operation, true).filter((s) => !isFilled(inventory, s))) {
        const quantity = Math.min(left, stack.quantity);
        take(inventory, stack, quantity);
        left -= quantity;
      }
      must(operation.partial || left === 0);
    },
    move: (inventory, { stackId, to }) =>
      relocate(inventory, stackIn(inventory, stackId), target(inventory, to)),
    split(inventory, { stackId, quantity, to }) {
      const stack = stackIn(inventory, stackId);
      must(count(quantity) < stack.quantity);
      return relocate(inventory, stack, target(inventory, to ?? { container: stack.container }), quantity);
    },
    merge: (inventory, o) =>
      topUp(inventory, stackIn(inventory, o.stackId), stackIn(inventory, o.intoStackId)),
    swap(inventory, { stackId, withStackId, withInventoryId = inventory.id }) {
      const other = open(withInventoryId);
      return exchange(inventory, stackIn(inventory, stackId), other, stackIn(other, withStackId));
    },
    equip(inventory, { stackId }) {
      const stack = stackIn(inventory, stackId);
      const slots = rules
        .roots(inventory)
        .flatMap((container) => (container.names ?? []).map((_, slotIndex) => ({ container, slotIndex })))
        .filter(
          ({ container, slotIndex }) => !container.gone && rules.suits(container, slotIndex, stack.itemId),
        );
      const worn = slots.map(({ container, slotIndex }) => occupant(inventory, container.id, slotIndex));
      if (worn.includes(stack)) return stack;
      if (worn.includes(undefined)) return relocate(inventory, stack, slots[worn.indexOf(undefined)]);
      return exchange(inventory, stack, inventory, must(worn[0]));
    },
    unequip(inventory, { stackId }) {
      const stack = stackIn(inventory, stackId);
      must(rules.container(inventory, stack.container).names);
      const goods = [{ ...stack }, ...inside(inventory, stack.id)];
      take(inventory, stack, stack.quantity);
      const { done, last } = put(inventory, goods, undefined, stack.container);
      must(done === goods[0].quantity);
      return last;
    },
    transfer(inventory, operation) {
      const { toInventoryId, to, all, quantity, partial } = operation;
      const other = open(must(toInventoryId !== inventory.id && toInventoryId));
      const place = to && target(other, to);
      const stacks = all ? everything(inventory, operation) : selected(inventory, operation, false);
      let left = quantity === undefined ? sum(stacks, (s) => s.quantity) : count(quantity);
      let last;
      for (const stack of stacks) {
        const wanted = Math.min(left, stack.quantity);
        const goods = { ...stack, quantity: wanted, id: wanted === stack.quantity ? stack.id : undefined };
        const sent = put(other, [goods, ...inside(inventory, stack.id)], place);
        must(partial || sent.done === wanted);
        take(inventory, stack, sent.done);
        [left, last] = [left - sent.done, sent.last ?? last];
      }
      must(partial || left === 0);
      return last;
    },
    credit: (inventory, o) => void (current('currencies', o.currency) && changeMoney(inventory, o, 1)),
    debit: (inventory, o) => changeMoney(inventory, o, -1),
    pay(inventory, operation) {
      must(operation.toInventoryId !== inventory.id);
      changeMoney(inventory, operation, -1);
      changeMoney(open(operation.toInventoryId), operation, 1);
    },
    craft(inventory, { recipeId, times = 1 }) {
      current('recipes', recipeId);
      const { inputs, outputs } = rules.entry('recipes', recipeId);
      const scaled = (line) => ({
        ...line,
        quantity: line.quantity * count(times),
        amount: line.amount * times,
      });
      for (const line of inputs) OPERATIONS[line.currency ? 'debit' : 'remove'](inventory, scaled(line));
      baseline = rules.gauges(inventory);
      const made = outputs.map((line) =>
        OPERATIONS[line.currency ? 'credit' : 'add'](inventory, scaled(line)),
      );
      return made.findLast(Boolean);
    },
    setAttributes: (inventory, { stackId, attributes }) =>
      Object.assign(stackIn(inventory, stackId), { attributes }),
    resize(inventory, { container: name, slots }) {
      const { id, names } = containerIn(inventory, name);
      must(count(slots) && !names && children(inventory, id).every((s) => s.slotIndex < slots));
      const bag = inventory.stacks.find((s) => s.id === id);
      Object.assign(bag ?? inventory.sizes, { [bag ? 'slots' : id]: slots });
    },
    reset: (inventory) => void Object.assign(inventory, { stacks: [], money: {} }),
    /** Plain counts only, strict or repaired. */
    load(inventory, { save, mode }) {
      must(inventory.stacks.length === 0 && !Object.values(inventory.money).some(Boolean));
      const partial = mode === 'repair';
      const admitted = (list) =>
        Object.entries(save[list]).filter(
          ([id, n]) => !partial || (n > 0 && rules.entry(list, id) && !rules.entry(list, id).gone),
        );
      baseline = rules.gauges(inventory);
      for (const [currency, amount] of admitted('currencies'))
        OPERATIONS.credit(inventory, { currency, amount, partial });
      for (const [itemId, quantity] of admitted('items'))
        OPERATIONS.add(inventory, { itemId, quantity, partial });
    },
    freeze: (inventory) => void (inventory.frozen = true),
    unfreeze: (inventory) => void (inventory.frozen = false),
  };

  function create({ inventoryId: id, type, owner = id }) {
    must(!inventories.some((each) => each.id === id) && current('inventoryTypes', type));
    inventories.push({ id, type, owner, frozen: false, stacks: [], money: {}, sizes: {} });
    open(id);
  }

  let at = 0;
  try {
    for (const operation of operations) {
      const { op, inventoryId = addressedId, toInventoryId, withInventoryId } = operation;
      const touched = inventories.filter(({ id }) =>
        [inventoryId, toInventoryId, withInventoryId].includes(id),
      );
      baseline = touched.flatMap((inventory) => rules.gauges(inventory));
      const last = op === 'create' ? create(operation) : OPERATIONS[op](open(inventoryId), operation);
      must(touched.every(isWithinLimits));
      if (operation.as) names[`@${operation.as}`] = last?.id;
      at += 1;
    }
    at = null;
    open(addressedId);
    return { inventories };
  } catch (error) {
    if (error !== REFUSED) throw error;
    return { refusedAt: at };
  }
}
