import fc from 'fast-check';
import { eventFault, structuralFaults } from '../../src/domain/soundness';
import { expectSame, State, throughJson } from '../domain/world';
import { chooser, dice, operationFrom, patches, settings, stock } from './generate';
import { newlyExceeded } from './naive-rules';
import { Simulation } from './simulation';

const commands = fc.array(
  fc.record({ header: dice, operations: fc.array(dice, { minLength: 1, maxLength: 3 }) }),
  { maxLength: 60, size: 'max' },
);

/** Random commands on the real domain alone, since the naive model knows no revert. */
class Game extends Simulation {
  accepted = [];

  constructor(adds) {
    super(adds);
    for (const { id } of this.inventories) this.send(id, [{ op: 'credit', currency: 'gold', amount: 50 }]);
  }

  send(addressedId, operations, key) {
    const outcome = this.world.run(addressedId, throughJson({ operations }), { isOps: true, key });
    this.inventories = this.world.inventorySnapshots().map(([id]) => this.real(id));
    return outcome;
  }

  /** Gives the command if it was accepted. */
  try({ header, operations: rolls }) {
    const { pick, maybe } = chooser(header);
    const { id } = pick(this.inventories);
    const operations = rolls.map((numbers) => {
      const here = maybe(4, () => pick(this.inventories)) ?? this.real(id);
      return { inventoryId: here.id, ...operationFrom(numbers, this.rules, this.inventories, here) };
    });
    const key = `key-${this.world.commands}`;
    if (this.send(id, operations, key).rejection) return undefined;
    this.accepted.push({ id, key, operations });
    return this.accepted.at(-1);
  }

  revert({ id, key }, partial) {
    const before = this.realGauges();
    const outcome = this.send(id, [{ op: 'revert', commandId: key, note: 'why', partial }]);
    expectSame('limits after a revert', newlyExceeded(before, this.realGauges()), []);
    return outcome;
  }

  totals() {
    const sums = {};
    for (const { id, stacks, money } of this.inventories) {
      const held = [...stacks.map(({ itemId, quantity }) => [itemId, quantity]), ...Object.entries(money)];
      for (const [name, count] of held)
        if (count) sums[`${id} ${name}`] = (sums[`${id} ${name}`] ?? 0) + count;
    }
    return Object.entries(sums).sort();
  }

  audit() {
    this.world.audit();
    const state = new State();
    for (const event of this.world.log.map((text) => JSON.parse(text))) {
      const fault = event.inventoryId && eventFault(state.inventory(event.inventoryId), event);
      expectSame(event.type, { fault }, {});
      state.evolve(event);
    }
    for (const inventory of state.inventories.values())
      expectSame('structure', [...structuralFaults(inventory, state.catalog.rules)], []);
  }
}

it("restores every inventory's totals when a command is reverted straight away", () => {
  const undone = new Set();
  const property = fc.property(stock, commands, (adds, steps) => {
    const game = new Game(adds);
    for (const [at, step] of steps.entries()) {
      const before = game.totals();
      const done = game.try(step);
      if (!done || at % 2) continue;
      const { rejection } = game.revert(done);
      const about = JSON.stringify(done.operations);
      // Moves and resizes are not undone, so in a longer command they may have taken the room.
      if (done.operations.length === 1) expectSame(about, { refusal: rejection?.detail }, {});
      if (rejection) continue;
      expectSame(about, game.totals(), before);
      for (const { op } of done.operations) undone.add(op);
    }
    game.audit();
  });
  fc.assert(property, settings(60));
  const changers = ['add', 'remove', 'transfer', 'swap', 'credit', 'debit', 'pay', 'reset', 'load', 'craft'];
  expect(changers.filter((op) => !undone.has(op))).toEqual([]);
});

it('keeps conservation and every invariant when commands are reverted later, under any catalog', () => {
  const seen = new Set();
  const property = fc.property(stock, commands, patches, (adds, steps, changes) => {
    const game = new Game(adds);
    for (const [at, step] of steps.entries()) {
      if (at === 20) game.publish(changes);
      game.try(step);
      const { pick, below } = chooser(step.header.toReversed());
      if (game.accepted.length === 0 || below(3) > 0) continue;
      const partial = below(2) === 1;
      const { rejection, summary } = game.revert(pick(game.accepted), partial);
      if (partial && rejection) expect(rejection.reasonCode).toBe('already_reverted');
      const [{ done, requested } = {}] = summary?.results ?? [];
      if (!partial) expect(done).toBe(requested);
      seen.add(rejection?.reasonCode ?? (done < requested ? 'in part' : 'whole'));
    }
    game.audit();
  });
  fc.assert(property, settings(60));
  expect([...seen]).toEqual(
    expect.arrayContaining(['whole', 'in part', 'already_reverted', 'insufficient_quantity']),
  );
});
