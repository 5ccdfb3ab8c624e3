import { playerPath } from '../support/http';
import { startService } from '../support/service';
import { accepted, add, expectMalformed, expectProblem, inParallel, outcomeOf, point } from './helpers';
import { recordsOf, remove, starterWith, stocked, tally } from './helpers';

const movement = {
  maxHorizontalStep: 10,
  maxVerticalStep: 1,
  maxSpeed: 10,
  zones: [
    { id: 'arena', bounds: { min: point(-5, -5, -5), max: point(5, 5, 5) } },
    { id: 'trial', enforce: false },
  ],
};

let now = Date.parse('2030-01-31T18:00:00Z');
let api;
beforeAll(async () => {
  api = await startService({ now: () => now, catalog: starterWith({ movement }) });
});

let players = 0;
async function spawn(more = {}, id = `player-${(players += 1)}`) {
  await accepted(api.teleport(id, { target: point(0), ...more }));
  return id;
}
const positionOf = (id) => api.get(`${playerPath(id)}/position`);

it('knows no player before their first teleport', async () => {
  expectProblem(await api.move('ada', { target: point(1) }), 404, 'not_found');
  expect(outcomeOf(await api.teleport('ada', { target: point(6), zone: 'arena' }))).toBe('out_of_bounds');
  expectProblem(await positionOf('ada'), 404, 'not_found');

  const here = { schemaVersion: 1, playerId: 'ada', zone: 'default', epoch: 1 };
  expect(await accepted(api.teleport('ada', { target: point(0) }))).toEqual({
    ...here,
    position: point(0),
    sequence: 1,
  });
  const moved = await accepted(api.move('ada', { target: point(6, 1, 8) }));
  expect(moved).toEqual({ ...here, position: point(6, 1, 8), sequence: 2 });
  expect(await accepted(positionOf('ada'))).toEqual(moved);
});

it('answers a rejected move with the true position, and stores the attempt', async () => {
  const id = await spawn();
  const request = { target: point(11), tags: { build: '7' } };
  const verdict = { reasonCode: 'horizontal_step_exceeded', details: { measured: 11, limit: 10 } };
  const stays = { position: point(0), sequence: 1, epoch: 1 };
  expect(await api.move(id, request)).toMatchObject({ status: 400, body: { ...verdict, ...stays } });
  expect(await accepted(positionOf(id))).toMatchObject(stays);
  expect((await recordsOf(api, `player-${id}`)).at(-1)).toMatchObject({
    caller: 'backend-key',
    tags: request.tags,
    events: [{ type: 'MoveRejected', data: { ...verdict, request } }],
  });
});

it.each(['"x":null,', '"x":"NaN",', '"x":"1",', '"x":1e999,', '"x":-1e999,', ''])(
  'lets no coordinate like {%s} become a position',
  async (x) => {
    const id = await spawn();
    const body = `{"target":{${x}"y":0,"z":0}}`;
    expectMalformed(await api.move(id, body), 'target.x');
    expectMalformed(await api.teleport(id, body), 'target.x');
    expect(await accepted(api.move(id, { target: point(1) }))).toMatchObject({
      position: point(1),
      sequence: 2,
    });
  },
);

it.each([
  ['at', '2030-01-31T18:00:00'],
  ['at', '2030-02-30T18:00:00Z'],
  ['at', 1896112800000],
  ['epoch', 1.5],
  ['speedMultiplier', 0],
  ['speedMultiplier', 1001],
  ['zone', 'arena'],
])('refuses a move whose %s is %j', async (field, value) => {
  expectMalformed(await api.move(await spawn(), { target: point(1), [field]: value }), field);
});

it('lets a teleport win over a late move', async () => {
  const id = await spawn();
  const { epoch } = await accepted(api.teleport(id, { target: point(1000) }));
  expect((await api.move(id, { target: point(1), epoch: epoch - 1 })).body).toMatchObject({
    reasonCode: 'stale_move',
    position: point(1000),
    epoch,
  });
  expect(outcomeOf(await api.move(id, { target: point(1001), epoch }))).toBe(200);
});

it('reads the offset of a time, and stores it as UTC', async () => {
  const id = await spawn();
  const at = new Date(now - 1000 + 3_600_000).toISOString().replace('Z', '+01:00');
  await accepted(api.move(id, { target: point(1), at }));
  expect((await recordsOf(api, `player-${id}`)).at(-1).events[0].data.at).toBe(
    new Date(now - 1000).toISOString(),
  );
});

it('spends one budget on moves that arrive together, and refills it with time', async () => {
  const id = await spawn();
  for (const x of [10, 0]) await accepted(api.move(id, { target: point(x) }));
  const corners = [point(6), point(0, 0, 6), point(-6), point(0, 0, -6)];
  const answers = await inParallel(4, (at) => api.move(id, { target: corners[at] }));
  expect(tally(answers)).toEqual({ 200: 1, speed_exceeded: 2, horizontal_step_exceeded: 1 });
  expect(outcomeOf(await api.move(id, { target: point(0) }))).toBe('speed_exceeded');
  now += 200;
  expect(outcomeOf(await api.move(id, { target: point(0) }))).toBe(200);
});

it('holds a player still while their own inventory is overweight', async () => {
  const id = await spawn({}, await stocked(api, [add('iron', 151)]));
  expect((await api.move(id, { target: point(1) })).body).toMatchObject({
    reasonCode: 'overweight',
    details: { measured: 151, limit: 150 },
  });
  await api.command(id, [remove('iron')]);
  expect(outcomeOf(await api.move(id, { target: point(1) }))).toBe(200);
});

it('applies a move where rules are not enforced, and says what it broke', async () => {
  const moved = await accepted(api.move(await spawn({ zone: 'trial' }), { target: point(99) }));
  expect(moved).toMatchObject({ position: point(99), violation: { reasonCode: 'horizontal_step_exceeded' } });
});

it('repeats the first answer to a key, without moving the player back', async () => {
  const id = await spawn();
  const key = { 'idempotency-key': 'portal' };
  const first = await accepted(api.teleport(id, { target: point(50) }, key));
  await accepted(api.move(id, { target: point(51) }));
  expect(await api.teleport(id, { target: point(50) }, key)).toMatchObject({
    body: first,
    headers: { 'idempotent-replayed': 'true' },
  });
  expectProblem(await api.move(id, { target: point(50) }, key), 422, 'key_reused');
  expect(await accepted(positionOf(id))).toMatchObject({ position: point(51), epoch: 2 });
});
