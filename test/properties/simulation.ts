import { expectSame, throughJson, World } from '../domain/world';
import { catalogWith, chooser, operationFrom } from './generate';
import { runNaively } from './naive-command';
import { children, inside, NaiveRules, newlyExceeded, republish } from './naive-rules';

/** The real domain and the naive model, taken through the same history and compared after every step. */
export class Simulation {
  world = new World();
  inventories = [];
  /** Accepted operations, and reason codes. */
  reached = new Set();

  constructor(stock) {
    this.publish([]);
    for (const [inventoryId, type] of Object.entries({ ada: 'hero', bob: 'hero', chest: 'chest' })) {
      this.run(inventoryId, { operations: [{ op: 'create', inventoryId, type }] });
    }
    for (const [at, numbers] of stock.entries()) {
      const here = this.inventories[at % 3];
      this.run(here.id, { operations: [operationFrom(numbers, this.rules, this.inventories, here, 'add')] });
    }
    this.reached.clear();
  }

  publish(patches) {
    this.world.publish(catalogWith(patches));
    this.rules = new NaiveRules(republish(this.rules?.catalog, throughJson(catalogWith(patches))));
  }

  play({ patches, snapshot, header, operations }) {
    if (patches) return this.publish(patches);
    if (snapshot) return this.world.takeSnapshot();
    const { pick, maybe } = chooser(header);
    const addressed = pick(this.inventories);
    const command = { actor: maybe(10, () => 'ada'), consent: maybe(2, () => ['bob']), operations: [] };
    for (const numbers of operations) {
      const here = maybe(5, () => pick(this.inventories)) ?? addressed;
      const operation = operationFrom(numbers, this.rules, this.inventories, here);
      const inventoryId = here === addressed ? undefined : here.id;
      if (operation.op === 'load') maybe(2, () => command.operations.push({ op: 'reset', inventoryId }));
      command.operations.push({ inventoryId, ...operation });
    }
    // The service lets no other caller get this far with a freeze.
    const isOps = !maybe(4, () => true) || command.operations.some(({ op }) => op.endsWith('freeze'));
    return this.run(addressed.id, throughJson(command), isOps);
  }

  run(addressedId, command, isOps = true) {
    const { world, rules } = this;
    const gaugesBefore = this.realGauges();
    const { rejection } = world.run(addressedId, command, { isOps });
    let made = 0;
    const newId = () => `${world.commands}.${(made += 1)}`;
    const naive = runNaively(rules, this.inventories, addressedId, command, isOps, newId);
    const about = `${JSON.stringify(command)} to ${addressedId}: ${rejection?.detail ?? 'accepted'}`;
    expectSame(about, { refusedAt: rejection?.operationIndex }, { refusedAt: naive.refusedAt });

    this.inventories = naive.inventories ?? this.inventories;
    for (const inventory of this.inventories) {
      expectSame(about, normal(this.real(inventory.id)), normal(inventory));
    }
    if (rejection) return void this.reached.add(rejection.reasonCode);
    expectSame(`limits after ${about}`, newlyExceeded(gaugesBefore, this.realGauges()), []);
    for (const { op } of command.operations) this.reached.add(op);
    // Reading moves the cache, so leave it alone now and then, as a service does.
    if (world.commands % 3 === 0) this.recount();
  }

  real(id) {
    return inModelTerms(this.world.inventory(id));
  }

  realGauges() {
    return this.inventories.flatMap(({ id }) => this.rules.gauges(this.real(id)));
  }

  recount() {
    for (const { id } of this.inventories) {
      const [inventory, { containers, weight }] = [this.real(id), this.world.view(id)];
      const recounted = containers.map((container) => {
        const all = inside(inventory, container.id);
        return { ...container, totalItems: all.length, totalWeight: this.rules.grams(all) / 1000 };
      });
      expectSame(
        'cached totals',
        [weight, containers],
        [this.rules.grams(inventory.stacks) / 1000, recounted],
      );
      const parented = containers.flatMap((container) => children(inventory, container.id));
      expectSame('stacks with one parent', parented.length, inventory.stacks.length);
    }
  }
}

export function inModelTerms(inventory) {
  const { profile, frozen, stacks, balances, rootSlots } = inventory.toSnapshot();
  return {
    id: inventory.id,
    ...profile,
    frozen,
    stacks: stacks.map(({ stackId, ...stack }) => ({ id: stackId, ...stack })),
    money: Object.fromEntries(balances),
    sizes: Object.fromEntries(rootSlots),
  };
}

function normal({ type, owner, frozen, stacks, money, sizes }) {
  const sorted = (table) =>
    Object.entries(table)
      .filter(([, value]) => value)
      .sort();
  const lines = stacks.map(({ id, quantity, itemId, attributes, container, slotIndex, slots }) => {
    return `${container}[${slotIndex}] ${id}: ${quantity} ${itemId} {${sorted(attributes)}} ${slots ?? ''}`;
  });
  return { type, owner, frozen, stacks: lines.sort(), money: sorted(money), sizes: sorted(sizes) };
}
