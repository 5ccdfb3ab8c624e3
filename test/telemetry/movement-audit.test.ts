import { STARTER_CATALOG } from '../../src/domain/catalog/starter';
import { accepted, add, outcomeOf, point, starterWith } from '../api/helpers';
import { ask, askAll, fakeClock, itemsOf } from '../support/lists';
import { startService } from '../support/service';

const zones = [
  { id: 'slow', maxSpeed: 8 },
  { id: 'trial', maxSpeed: 8, enforce: false },
];
const clock = fakeClock('2030-01-31T18:00:00Z');
let api;
beforeAll(async () => {
  const movement = { ...STARTER_CATALOG.movement, burstSeconds: 1, zones };
  api = await startService({ now: clock.now, catalog: starterWith({ movement }) });
});

const spawn = (id, zone = 'default') => accepted(api.teleport(id, { target: point(0), zone }));
const whatIf = (body, query = {}) => askAll(api, '/audit/what-if', query, body);

/** A step each half second, from wherever the player then is. Resolves to the outcomes. */
async function run(id, steps, x = 0) {
  const outcomes = [];
  for (const step of steps) {
    clock.pass(500);
    const answer = await api.move(id, { target: point(x + step) });
    x = answer.body.position.x;
    outcomes.push(answer.body.violation?.reasonCode ?? outcomeOf(answer));
  }
  return outcomes;
}

it('tells a speed hacker from a laggy player', async () => {
  const from = clock.pass(1000);
  for (const id of ['hacker', 'laggy', 'desynced']) await spawn(id);
  await run('hacker', Array(9).fill(9));
  await run('desynced', [11, 12, 13, 14, 15, 16]);
  // Twenty seconds of honest walking arrive at once, and then one step again.
  const start = clock.now();
  clock.pass(20_000);
  for (const second of [1, 2, 3, 4, 5, 2]) {
    await api.move('laggy', { target: point(9 * second), at: new Date(start + 1000 * second).toISOString() });
  }

  const example = { reasonCode: 'speed_exceeded', details: { measured: 9, maxSpeed: 10 } };
  expect(await itemsOf(api, '/audit/suspects', { from })).toMatchObject([
    { playerId: 'hacker', incidents: 4, reasons: { speed_exceeded: 4 }, examples: Array(3).fill(example) },
    { playerId: 'desynced', incidents: 1, violations: 6, acceptedMoves: 0 },
  ]);
  expect(await itemsOf(api, '/audit/suspects', { from, subjectId: 'laggy' })).toMatchObject([
    { incidents: 0, acceptedMoves: 5, staleMoves: 1, maxLagSeconds: 19, examples: [] },
  ]);
});

describe('a speed limit of 8 instead of 10', () => {
  const SPRINT = Array(16).fill(4.75);
  const movement = { maxSpeed: 8 };
  let period;
  beforeAll(async () => {
    const from = clock.pass(1000);
    for (const id of ['sprinter', 'walker']) await spawn(id);
    await run('walker', [3, 3, 3]);
    await run('sprinter', SPRINT);
    period = { from, to: clock.pass(1) };
  });

  it('would have refused just what it refuses when it is really run', async () => {
    await spawn('guinea-pig', 'slow');
    const outcomes = await run('guinea-pig', SPRINT);
    const newlyRefused = outcomes.filter((outcome) => outcome === 'speed_exceeded').length;
    expect(newlyRefused).toBeGreaterThan(1);

    const at = new Date(
      Date.parse(period.from) + 500 * (4 + outcomes.indexOf('speed_exceeded')),
    ).toISOString();
    const example = { at, was: null, wouldBe: { reasonCode: 'speed_exceeded', details: { maxSpeed: 8 } } };
    expect(await whatIf({ movement, ...period })).toMatchObject({
      attempts: 21,
      newlyRefused,
      newlyCleared: 0,
      players: 1,
      items: [{ playerId: 'sprinter', attempts: 17, newlyRefused, example }],
    });
  });

  it('flags, unenforced, just what it was said to', async () => {
    const foretold = await whatIf({ movement: { ...movement, enforce: false }, ...period });
    await spawn('tester', 'trial');
    await run('tester', SPRINT);
    const flagged = await itemsOf(api, '/audit/rejections', { subjectId: 'tester', order: 'oldest' });
    expect(flagged).toHaveLength(foretold.newlyRefused);
    expect(flagged[0]).toMatchObject({ enforced: false, ...foretold.items[0].example.wouldBe });
    expect(await itemsOf(api, '/audit/rejections/summary', { subjectId: 'tester' })).toEqual([
      {
        reasonCode: 'speed_exceeded',
        rejections: flagged.length,
        accepted: 17,
        attempts: 17,
        rate: flagged.length / 17,
      },
    ]);
  });

  it('can be tried in one zone', async () => {
    const inZone = (id) => whatIf({ movement: { zones: [{ id, ...movement }] }, ...period });
    expect((await inZone('default')).items).toEqual((await whatIf({ movement, ...period })).items);
    expect((await inZone('slow')).items).toEqual([]);
  });
});

it.each(['slow', 'trial'])(
  'changes nothing under the same rules, even from mid-sprint, in %s',
  async (zone) => {
    const subjectId = `runner-${zone}`;
    await spawn(subjectId, zone);
    expect(await run(subjectId, [10])).toEqual([200]);
    const from = clock.pass(1);
    expect(await run(subjectId, [6, 6, 6], 10)).toContain('speed_exceeded');
    const unchanged = { newlyRefused: 0, newlyCleared: 0, items: [] };
    expect(await whatIf({ movement: {}, subjectId })).toMatchObject({ attempts: 5, ...unchanged });
    expect(await whatIf({ movement: {}, subjectId, from })).toMatchObject({ attempts: 3, ...unchanged });
  },
);

it('ranks whom looser rules clear, which is nobody who carried too much', async () => {
  const from = clock.pass(1000);
  await accepted(api.create('mule', 'adventurer'));
  await accepted(api.command('mule', [add('iron', 200)]));
  for (const [id, steps] of Object.entries({ ann: [11], ben: [11, 12, 30], mule: [11] })) {
    await spawn(id);
    await run(id, steps);
  }
  const body = { movement: { maxHorizontalStep: 20, maxSpeed: null }, from };
  expect(await whatIf(body, { limit: 1 })).toMatchObject({
    newlyCleared: 3,
    items: [
      { playerId: 'ben', newlyCleared: 2, example: { was: 'horizontal_step_exceeded', wouldBe: null } },
      { playerId: 'ann', newlyCleared: 1 },
    ],
  });
  await run('ann', [11, 11]);
  expect((await ask(api, '/audit/what-if', {}, body)).newlyCleared).toBe(5);
});
