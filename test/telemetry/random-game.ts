import { STARTER_CATALOG } from '../../src/domain/catalog/starter';
import { accepted, add, credit, debit, give, pay, point, remove, starterWith } from '../api/helpers';
import { fakeClock } from '../support/lists';
import { startService } from '../support/service';

export const PLAYERS = ['ada', 'bob', 'cy', 'Zoë'];
export const ZONES = ['default', 'arena', 'trial'];
export const ITEMS = ['arrow', 'iron', 'potion', 'iron_sword', 'pouch'];
export const CAUSES = ['loot', 'quest', 'shop'];
export const REFERENCES = ['q:1', 'q:2', "q'3"];

/** Some are the beginnings of others, or look like others once they are written as JSON. */
const TAG_SETS = [
  { build: '1' },
  { build: '1.1', region: 'eu' },
  { build: '1.1' },
  { rebuild: '1', region: 'eu:west' },
  { region: '","build":"1' },
  { '+': ',', ':': 'v' },
  {},
];
export const TAGS = ['build', 'build:1', 'build:1.1', 'region', 'region:eu', 'region:eu:west', ',', ':'];

const MOVEMENT = {
  ...STARTER_CATALOG.movement,
  burstSeconds: 1,
  zones: [
    { id: 'arena', bounds: { min: point(-8, -8, -8), max: point(8, 8, 8) } },
    { id: 'trial', enforce: false },
  ],
};

/** Mulberry32, with the ways to choose that these tests need. */
export function dice(seed) {
  const next = () => {
    let bits = Math.imul((seed = (seed + 0x6d2b79f5) | 0) ^ (seed >>> 15), seed | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  };
  const int = (low, high) => low + Math.floor(next() * (high - low + 1));
  const pick = (choices) => choices[int(0, choices.length - 1)];
  const chance = (share) => next() < share;
  return { int, pick, chance, maybe: (choices, share = 0.5) => (chance(share) ? pick(choices) : undefined) };
}

/** It runs over the end of a month and the start of Berlin's summer time, often with the clock standing still. */
export async function playRandomGame(seed, turns) {
  const clock = fakeClock('2030-03-29T20:00:00Z');
  const api = await startService({ now: clock.now, catalog: starterWith({ movement: MOVEMENT }) });
  const game = new Game(api, clock, dice(seed));
  await game.begin();
  for (let turn = 0; turn < turns; turn++) {
    if (turn === Math.floor(turns / 2)) {
      await accepted(api.publish(starterWith({ movement: { ...MOVEMENT, maxSpeed: 6 } })));
    }
    await game.turn(`key-${turn}`);
  }
  return api;
}

class Game {
  inventories = [...PLAYERS];
  /** Every stack that an inventory ever had. Some are gone, which makes for rejections. */
  stacks = new Map();
  commands = [];
  positions = new Map();

  constructor(
    private api,
    private clock,
    private random,
  ) {}

  async begin() {
    for (const [at, id] of PLAYERS.entries()) {
      await accepted(this.api.create(id, 'adventurer'));
      await this.run(id, 'kit', { operations: [credit(300), add('iron', 30), add('pouch')] });
      await this.travel(id, this.api.teleport(id, { target: point(0), zone: ZONES[at % ZONES.length] }));
    }
  }

  async turn(key) {
    const { pick, chance, int, maybe } = this.random;
    this.clock.pass(pick([0, 0, 0, 1, int(1, 900), int(1, 90_000), int(1, 14_400_000)]));
    const player = pick(PLAYERS);
    if (chance(0.25)) return this.walk(player);

    // A backend that retries under a new key, perhaps after a deploy.
    const retried = chance(0.15) && pick(this.commands.slice(-20));
    if (retried) return this.run(retried.id, key, { ...retried.command, tags: maybe(TAG_SETS, 0.8) });

    const isRevert = chance(0.08);
    const undone = pick(this.commands.slice(-8));
    const id = isRevert ? undone.id : pick(chance(0.8) ? PLAYERS : this.inventories);
    const operations = isRevert
      ? [{ op: 'revert', commandId: undone.key, note: 'oops', partial: chance(0.5) }]
      : Array.from({ length: pick([1, 1, 1, 2, 3]) }, (_, at) => this.operation(id, `${key}-${at}`)).flat();
    const actor = maybe([player, id], 0.4);
    const labels = { cause: maybe(CAUSES, 0.7), reference: maybe(REFERENCES), tags: maybe(TAG_SETS, 0.8) };
    const consent = actor && chance(0.8) ? PLAYERS : undefined;
    return this.run(id, key, { operations, actor, consent, ...labels });
  }

  async run(id, key, command) {
    const { status, body } = await this.api.command(id, command, { key, as: 'ops' });
    if (body.reasonCode) return;
    if (status !== 200) throw new Error(`${JSON.stringify(command)} answered ${status}: ${body.detail}`);
    this.commands.push({ id, key, command });
    for (const { type, inventoryId, data } of body.events) {
      if (type === 'InventoryCreated') this.inventories.push(inventoryId);
      if (['ItemAdded', 'ItemReceived'].includes(type))
        this.stacks.set(inventoryId, [...(this.stacks.get(inventoryId) ?? []), data.stackId]);
    }
  }

  operation(id, newId) {
    const { pick, int, maybe } = this.random;
    const stack = (of = id) => pick(this.stacks.get(of)?.slice(-4) ?? ['none']);
    const [item, other] = [pick(ITEMS), pick(this.inventories)];
    const pile = { type: 'ground', position: point(int(-6, 6), int(-6, 6), int(-6, 6)), zone: maybe(ZONES) };
    const half = { op: 'split', stackId: '@x', quantity: 1, as: 'y' };
    return pick([
      add(item, int(1, 5)),
      add(item, int(1, 5)),
      remove(item, int(1, 3)),
      credit(int(1, 50), pick(['gold', 'xp'])),
      credit(int(1, 50)),
      debit(int(1, 90)),
      pay(int(1, 30), other),
      give(item, int(1, 2), other),
      { op: 'transfer', stackId: stack(), toInventoryId: other },
      { op: 'craft', recipeId: 'forge_sword' },
      { op: 'swap', stackId: stack(), withStackId: stack(other), withInventoryId: other },
      { op: 'setAttributes', stackId: stack(), attributes: { edge: int(1, 2) } },
      { op: 'remove', itemId: item, quantity: 2, partial: true },
      [add('arrow', 4, { as: 'x' }), half],
      [add('iron', 2, { as: 'x' }), half, { op: 'merge', stackId: '@y', intoStackId: '@x' }],
      [add('iron_sword', 1, { as: 'x' }), { op: 'equip', stackId: '@x' }, { op: 'unequip', stackId: '@x' }],
      [
        add('pouch', 1, { as: 'bag' }),
        add('iron_sword', 1, { as: 'x' }),
        { op: 'move', stackId: '@x', to: { container: '@bag' } },
        { op: 'resize', container: '@bag', slots: 4 },
        { op: 'transfer', stackId: '@bag', toInventoryId: other },
      ],
      [{ op: 'create', inventoryId: newId, ...pile }, give('iron', 1, newId, { partial: true })],
      [{ op: 'create', inventoryId: newId, ...pile }, pay(1, newId)],
      { op: 'transfer', all: true, inventoryId: this.inventories.at(-1), toInventoryId: id },
      [{ op: 'reset' }, { op: 'load', save: { items: { iron: 20, arrow: 9 }, currencies: { gold: 200 } } }],
      [
        { op: 'freeze', note: 'checking' },
        { op: 'unfreeze', note: 'fine' },
      ],
    ]);
  }

  /** Several steps close together, so that the budget matters. */
  async walk(id) {
    const { pick, chance, int, maybe } = this.random;
    for (let steps = int(1, 4); steps > 0; steps--) {
      const time = Date.parse(this.clock.pass(pick([0, 100, 400])));
      const { x, z } = this.positions.get(id);
      const lag = maybe([50, 2000, 40_000], 0.2);
      const more = { tags: maybe(TAG_SETS, 0.8), at: lag && new Date(time - lag).toISOString() };
      const target = point(x + int(-9, 9), pick([0, 0, 0, 0, 0, 0, 2]), z + int(-6, 6));
      const step = { target, epoch: maybe([1], 0.05), speedMultiplier: maybe([2], 0.1), ...more };
      const jump = { target: point(int(-11, 11)), zone: maybe(ZONES, 0.8), ...more };
      await this.travel(id, chance(0.15) ? this.api.teleport(id, jump) : this.api.move(id, step));
    }
  }

  async travel(id, answering) {
    this.positions.set(id, (await answering).body.position);
  }
}
