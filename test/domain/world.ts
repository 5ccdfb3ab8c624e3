import { crossFieldMistakes } from '../../src/domain/catalog/mistakes';
import { PublishedCatalog } from '../../src/domain/catalog/published-catalog';
import { decide } from '../../src/domain/inventory/decide';
import { Inventory } from '../../src/domain/inventory/inventory';
import { RuledInventory } from '../../src/domain/inventory/ruled-inventory';
import { exportSave } from '../../src/domain/inventory/saves/save';
import { viewInventory } from '../../src/domain/inventory/view';
import { decideMove, decideTeleport } from '../../src/domain/movement/decide';
import { Player } from '../../src/domain/movement/player';

export const throughJson = (value) => JSON.parse(JSON.stringify(value));

/** Compares text first, since `expect` is too slow to call after every command of a long run. */
export function expectSame(what, actual, expected) {
  if (JSON.stringify(actual) === JSON.stringify(expected)) return;
  expect({ [what]: throughJson(actual) }).toEqual({ [what]: throughJson(expected) });
}

/** Aggregates, folded from events as the service folds them. */
export class State {
  constructor(snapshot = { catalog: null, inventories: [], players: [] }) {
    const { catalog, inventories, players } = throughJson(snapshot);
    this.catalog = new PublishedCatalog(catalog);
    this.inventories = new Map(inventories.map(([id, saved]) => [id, new Inventory(id, saved)]));
    this.players = new Map(players.map(([id, saved]) => [id, new Player(id, saved)]));
  }

  inventory(id) {
    if (!this.inventories.has(id)) this.inventories.set(id, new Inventory(id));
    return this.inventories.get(id);
  }

  player(id) {
    if (!this.players.has(id)) this.players.set(id, new Player(id));
    return this.players.get(id);
  }

  evolve(event) {
    if (event.type === 'CatalogPublished') return this.catalog.evolve(event);
    if (event.playerId !== undefined) return this.player(event.playerId).evolve(event);
    const inventory = this.inventory(event.inventoryId);
    inventory.adoptCatalog(this.catalog.version);
    return inventory.evolve(event);
  }

  ruled(id) {
    return new RuledInventory(this.inventory(id), this.catalog.rules);
  }

  view(id) {
    return viewInventory(this.ruled(id));
  }

  save(id) {
    return throughJson(exportSave(this.ruled(id)));
  }

  inventorySnapshots() {
    return snapshots(this.inventories).filter(([, { profile, version }]) => profile || version);
  }

  toSnapshot() {
    const players = snapshots(this.players).filter(([, standing]) => standing);
    return { catalog: this.catalog.toSnapshot(), inventories: this.inventorySnapshots(), players };
  }
}

const snapshots = (aggregates) =>
  [...aggregates.keys()].sort().map((id) => [id, aggregates.get(id).toSnapshot()]);

/** A whole game in memory: the real domain, with a list for its log. */
export class World extends State {
  log = [];
  commands = 0;
  /** Commands that were run with a `key`, as a revert finds them. */
  past = new Map();
  checkpoint = { snapshot: undefined, position: 0 };

  publish(source) {
    const catalog = throughJson(source);
    expectSame('mistakes in the catalog', [...crossFieldMistakes(catalog)], []);
    return this.commit([this.catalog.next(catalog)])[0];
  }

  commit(events) {
    for (const event of events) {
      this.log.push(JSON.stringify(event));
      this.evolve(event);
    }
    return events;
  }

  /** New stacks take the given `ids` first, then "<command number>.<count>". */
  decide(addressedId, command, { isOps = false, earlier, ids = [] } = {}) {
    const { actor, consent = [] } = command;
    const number = (this.commands += 1);
    let made = 0;
    const circumstances = {
      rules: this.catalog.rules,
      inventory: (id) => this.inventory(id),
      pastCommand: (id, key) => this.past.get(`${key} ${id}`),
      actor: actor && { id: actor, consent, whereabouts: this.player(actor).standing?.whereabouts },
      isOps,
      newId: () => ids[made++] ?? `${number}.${made}`,
      bytesPerEvent: () => 0,
    };
    return decide(addressedId, command, circumstances, earlier);
  }

  /** Decides and commits, checking that only the commit of an acceptance changes anything. */
  run(addressedId, command, options) {
    const before = this.inventorySnapshots();
    const { events, summary } = this.decide(addressedId, command, options);
    expectSame('state after deciding', this.inventorySnapshots(), before);
    this.commit(events);
    this.remember(addressedId, options?.key ?? null, events);
    if (summary) return { events, summary };
    expectSame(
      'events of a rejection',
      events.map(({ type }) => type),
      ['CommandRejected'],
    );
    expectSame('state after a rejection', this.inventorySnapshots(), before);
    return { events, rejection: { ...events[0].data, operationIndex: events[0].operationIndex } };
  }

  remember(addressedId, key, events) {
    if (key !== null) this.past.set(`${key} ${addressedId}`, { events: throughJson(events) });
    for (const { type, inventoryId, data } of events) {
      if (type !== 'CommandReverted') continue;
      const revertedBy = { commandId: key, time: '2030-01-01T00:00:00.000Z' };
      this.past.get(`${data.commandId} ${inventoryId}`).revertedBy = revertedBy;
    }
  }

  travel(op, playerId, request, time) {
    const player = this.player(playerId);
    const { rules } = this.catalog;
    const before = throughJson(player.standing);
    const event =
      op === 'teleport'
        ? decideTeleport(player, request, rules, time)
        : decideMove(player, request, this.inventory(playerId), rules, time);
    expectSame('player after deciding', player.standing, before);
    const events = this.commit([event]);
    if (event.type !== 'MoveRejected') return { events };
    expectSame('player after a rejection', player.standing, before);
    return { events, rejection: event.data };
  }

  takeSnapshot() {
    this.checkpoint = { snapshot: throughJson(this.toSnapshot()), position: this.log.length };
  }

  replay({ snapshot, position } = { position: 0 }) {
    const state = new State(snapshot);
    for (const text of this.log.slice(position)) state.evolve(JSON.parse(text));
    return state;
  }

  /** What must hold after any history. */
  audit() {
    const live = this.toSnapshot();
    const replayed = this.replay();
    expectSame('replay from zero', replayed.toSnapshot(), live);
    expectSame('snapshot plus tail', this.replay(this.checkpoint).toSnapshot(), live);
    expectSame('created minus destroyed', ledgerOf(this.log), heldIn(live.inventories));
    for (const [id, { stacks }] of live.inventories) {
      // A snapshot is walked from the roots, so a ring of bags would be missing from it.
      expectSame('stacks reachable from a root', stacks.length, this.inventory(id).holdings.size);
      expectSame('cached totals', this.view(id), replayed.view(id));
      expectSame('stacks in view', this.view(id).stacks.length, stacks.length);
      const places = new Set(stacks.map(({ container, slotIndex }) => `${slotIndex} of ${container}`));
      expectSame('distinct places', places.size, stacks.length);
    }
    const ids = live.inventories.flatMap(([, { stacks }]) => stacks.map(({ stackId }) => stackId));
    expectSame('distinct stack ids', new Set(ids).size, ids.length);
  }
}

const SIGNS = { ItemAdded: 1, ItemRemoved: -1, CurrencyCredited: 1, CurrencyDebited: -1 };

function ledgerOf(log) {
  const events = log.map((text) => JSON.parse(text)).filter(({ type }) => type in SIGNS);
  return sumByName(
    events.map(({ type, data }) => [
      data.itemId ?? `$${data.currency}`,
      SIGNS[type] * (data.quantity ?? data.amount),
    ]),
  );
}

function heldIn(inventories) {
  return sumByName(
    inventories.flatMap(([, { stacks, balances }]) => [
      ...stacks.map(({ itemId, quantity }) => [itemId, quantity]),
      ...balances.map(([currency, balance]) => [`$${currency}`, balance]),
    ]),
  );
}

function sumByName(entries) {
  const sums = new Map();
  for (const [name, count] of entries) sums.set(name, (sums.get(name) ?? 0n) + BigInt(count));
  return [...sums].flatMap(([name, sum]) => (sum === 0n ? [] : [`${name}: ${sum}`])).sort();
}
