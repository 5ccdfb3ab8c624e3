import fc from 'fast-check';
import { commitsAfter } from '../../src/log/event-log';
import { Fold } from '../../src/projections/fold';
import { SNAPSHOT_EVERY_EVENTS } from '../../src/projections/snapshots/snapshot-store';
import { startEngine } from '../support/engine';
import { commitsIn } from '../support/store';

const IDS = ['ada', 'bob', 'cy'];
const gold = (amount) => [{ op: 'credit', currency: 'gold', amount }];

async function replay({ log }, id, snapshot = undefined) {
  const fold = new Fold(`inventory-${id}`, snapshot);
  for await (const commit of commitsAfter(log, fold.stream, fold.revision)) fold.advance(commit);
  return fold.state.toSnapshot();
}

describe('a key', () => {
  const COMMANDS = 3 * SNAPSHOT_EVERY_EVENTS;

  async function engineWithHistory(cacheBytes) {
    const engine = await startEngine({ cacheBytes });
    await engine.create('ada');
    for (let n = 0; n < COMMANDS; n++)
      await engine.run('ada', `k${n}`, { once: `t${n}`, operations: gold(1) });
    return engine;
  }

  async function expectAllKnown(engine) {
    for (const n of [0, 1, 149, 150, 151, COMMANDS - 1]) {
      const command = { once: `t${n}`, operations: gold(1) };
      expect(await engine.run('ada', `k${n}`, command, { include: true })).toMatchObject({
        replayed: true,
        body: { versions: { ada: n + 2 }, inventory: { currencies: { gold: n + 1 } } },
      });
      expect((await engine.run('ada', undefined, command, { dryRun: true })).body.reasonCode).toBe(
        'already_applied',
      );
    }
  }

  it.each([
    ['kept', 2 ** 24],
    ['evicted', 1],
  ])('is found however far the index has got, with state %s', async (_, cacheBytes) => {
    const engine = await engineWithHistory(cacheBytes);
    for (const step of [0, 152, Infinity]) {
      await engine.project(step);
      await expectAllKnown(engine);
    }
  });

  it('is found when the index is emptied after memory has let go of it', async () => {
    const engine = await engineWithHistory(2 ** 24);
    const bytesHeld = () =>
      engine.states.read(['inventory-ada'], (scene) => scene.stream('inventory-ada').bytes);
    const before = await bytesHeld();
    await engine.project();
    await engine.run('ada', 'fresh', gold(1));
    expect(await bytesHeld()).toBeLessThan(before / 10);

    await engine.emptyProjection();
    await engine.project(20);
    await expectAllKnown(engine);
  });

  it('is indexed, with true snapshots, after a batch that failed halfway', async () => {
    const engine = await engineWithHistory(1);
    await engine.project(120);
    const rest = await commitsIn(engine.log, engine.projection.checkpoint);
    function* failing() {
      yield* rest.slice(0, 150);
      throw new Error('the disk is full');
    }
    await expect(engine.projection.project(failing())).rejects.toThrow('the disk is full');
    await engine.project();
    expect(engine.snapshots.latest('inventory-ada', 250)).toMatchObject({ revision: 200, version: 200 });
    await expectAllKnown(engine);
  });

  it('is sought in the index only if it may be there, once its stream is busy', async () => {
    const engine = await engineWithHistory(2 ** 24);
    await engine.project();
    const mayHold = (keys) =>
      engine.states.read(['inventory-ada'], (scene) =>
        keys.filter((key) => scene.stream('inventory-ada').tokens.mayHold(`k:${key}`)),
      );
    const keys = (prefix) => Array.from({ length: COMMANDS }, (_, n) => prefix + n);
    expect(await mayHold(keys('k'))).toHaveLength(COMMANDS);
    expect((await mayHold(keys('new'))).length).toBeLessThan(COMMANDS / 50);

    engine.states.forgetAll();
    expect(await mayHold(keys('new'))).toHaveLength(COMMANDS);
  });

  it('belongs to the addressed inventory alone', async () => {
    const engine = await startEngine({ cacheBytes: 1 });
    for (const id of ['ada', 'bob']) await engine.create(id);
    await engine.run('ada', 'k', [{ ...gold(1)[0], inventoryId: 'bob' }]);
    await engine.project();
    expect(await engine.run('bob', 'k', gold(2))).toMatchObject({ status: 200, replayed: false });
  });
});

const OTHERS = Array.from({ length: 9 }, (_, n) => `p${n + 1}`);
const OTHERS_TWICE = OTHERS.flatMap((id) => [id, id]);

it('keeps no more in the cache than its size allows', async () => {
  const engine = await startEngine({ cacheBytes: 10_000 });
  const loaded = (id) => engine.states.read([`inventory-${id}`], (scene) => scene.inventory(id));
  const first = await loaded('p0');
  expect(await loaded('p0')).toBe(first);
  for (const id of OTHERS_TWICE) await loaded(id);
  expect(await loaded('p0')).not.toBe(first);
});

it('lets a stream into a full cache only on its second use', async () => {
  const { states } = await startEngine({ cacheBytes: 10_000 });
  const loaded = (id) => states.read([`inventory-${id}`], (scene) => scene.inventory(id));
  const resident = await loaded('p0');
  for (const id of OTHERS) await loaded(id);
  expect(await loaded('p0')).toBe(resident);

  const [first, second, third] = [await loaded('ada'), await loaded('ada'), await loaded('ada')];
  expect(second).not.toBe(first);
  expect(third).toBe(second);
});

it('lets in any set of streams that fits, though it is full of idle ones', async () => {
  const { states } = await startEngine({ cacheBytes: 100 * 1024 });
  const useEach = async (prefix, count) => {
    for (let n = 0; n < count; n++) await states.read([`player-${prefix}${n}`], () => undefined);
  };
  await useEach('idle', 200);
  for (let round = 0; round < 2; round++) await useEach('busy', 90);
  const { misses } = states.usage;
  await useEach('busy', 90);
  expect(states.usage.misses).toBe(misses);
});

it('reads the catalog anew when all is forgotten during its load', async () => {
  const { states } = await startEngine();
  const versionRead = () => states.read([], ({ catalog }) => catalog.version);
  states.forgetAll();
  const first = versionRead();
  states.forgetAll();
  expect(await Promise.all([first, versionRead()])).toEqual([1, 1]);
});

it('has one copy of a stream that is evicted while in use', async () => {
  const { states } = await startEngine({ cacheBytes: 10_000 });
  const loaded = (id) => states.read([`inventory-${id}`], (scene) => scene.inventory(id));
  await loaded('p0');
  await states.read(['inventory-p0'], async (scene) => {
    for (const id of OTHERS_TWICE) await loaded(id);
    expect(await loaded('p0')).toBe(scene.inventory('p0'));
  });
  expect(states.usage.bytes).toBeLessThanOrEqual(10_000);
  // Three of them fit, and the catalog is always held.
  expect(states.usage.streams).toBe(4);
});

// The rules have their own property tests; this one is about the log, the cache and the projection around them.
it.each([1, 2, 3])('has live state, snapshot plus tail and a full replay agree (seed %i)', async (seed) => {
  const [id, pick, quantity] = [fc.constantFrom(...IDS), fc.nat(), fc.integer({ min: 0, max: 45 })];
  const itemId = fc.constantFrom('field_stim_mk0', 'iron', 'pouch', 'potion', 'prototype_armor_shell');
  const to = fc.record(
    { container: fc.oneof(fc.constant('bag'), pick), slotIndex: fc.nat(24) },
    { requiredKeys: ['container'] },
  );
  const shapes = {
    add: { itemId, quantity, partial: fc.boolean() },
    remove: { itemId, quantity, partial: fc.boolean() },
    move: { stackId: pick, to },
    swap: { stackId: pick, withStackId: pick },
    split: { stackId: pick, quantity: fc.nat(5) },
    merge: { stackId: pick, intoStackId: pick },
    transfer: { stackId: pick, toInventoryId: id },
  };
  const operation = fc.oneof(
    ...Object.entries(shapes).map(([op, fields]) => fc.record({ op: fc.constant(op), ...fields })),
  );
  const step = fc.record({
    id,
    operations: fc.array(operation, { minLength: 1, maxLength: 2 }),
    project: fc.nat(60),
  });

  const engine = await startEngine({ cacheBytes: seed === 1 ? 30_000 : 2 ** 24 });
  for (const each of IDS) await engine.create(each);
  const everything = () => Promise.all(IDS.map(engine.stateOf));
  const outcomes = { 200: 0, 400: 0 };
  for (const [n, { id, operations, project }] of fc.sample(step, { seed, numRuns: 600 }).entries()) {
    const before = await everything();
    const { stacks } = before[IDS.indexOf(id)];
    const withStackIds = (key, value) =>
      /stackId|container/i.test(key) && typeof value === 'number'
        ? (stacks[value % stacks.length]?.stackId ?? 'none')
        : value;
    const { status } = await engine.run(id, `k${n}`, JSON.parse(JSON.stringify(operations), withStackIds));
    outcomes[status] += 1;
    if (status === 400) expect(await everything()).toEqual(before);
    if (project === 0) await engine.project();
  }

  expect(Math.min(outcomes[200], outcomes[400])).toBeGreaterThan(100);
  for (const each of IDS) {
    const snapshot = engine.snapshots.latest(`inventory-${each}`);
    expect(snapshot).toBeDefined();
    const live = await engine.stateOf(each);
    expect(await replay(engine, each, snapshot)).toEqual(live);
    expect(await replay(engine, each)).toEqual(live);
  }
});
