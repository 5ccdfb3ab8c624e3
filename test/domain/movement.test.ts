import { accepted, after, emitted, given, holding, movement, point, rejected, remove } from './dsl';
import { second, standing, step, teleport } from './dsl';

const bounds = { min: { x: -5, y: -1, z: -5 }, max: { x: 5, y: 1, z: 5 } };
const atOrigin = (rules = {}) => given(movement(rules), standing({}));

describe.each([
  ['a step', {}, (d) => ({ x: 0.6 * d, z: -0.8 * d }), 10, 'horizontal_step_exceeded'],
  ['a rise', { maxFallStep: 4 }, (y) => ({ y }), 1, 'vertical_step_exceeded'],
  ['a drop', {}, (d) => ({ y: -d }), 1, 'vertical_step_exceeded'],
  ['a fall', { maxFallStep: 4 }, (d) => ({ y: -d }), 4, 'vertical_step_exceeded'],
  ['a step with z up', { upAxis: 'z' }, (y) => ({ y }), 10, 'horizontal_step_exceeded'],
  ['a rise with z up', { upAxis: 'z' }, (z) => ({ z }), 1, 'vertical_step_exceeded'],
  ['the upper bound', { bounds }, (x) => ({ x }), 5, 'out_of_bounds'],
  ['the lower bound', { bounds }, (d) => ({ z: -d }), 5, 'out_of_bounds'],
  ['a burst', { maxSpeed: 2, maxHorizontalStep: null }, (x) => ({ x }), 6, 'speed_exceeded'],
])('%s', (_, rules, target, limit, code) => {
  it.each([limit - 1e-6, limit])('passes at %d', (d) =>
    atOrigin(rules)
      .when(step(target(d)))
      .then(standing(target(d), { sequence: 2, epoch: 1 })),
  );

  it('is refused just beyond, and not clamped', () =>
    atOrigin(rules)
      .when(step(target(limit + 1e-6)))
      .then(rejected(code, {}, { stays: { position: point() } }), standing({}, { sequence: 1 })));
});

describe('a move', () => {
  it.each([0, 1e6])('passes at a limit despite floating point, %d from the origin', (far) =>
    given(
      movement({ maxHorizontalStep: 0.3, maxVerticalStep: 0.3 }),
      standing({ x: far + 0.1, y: far + 0.1 }),
    )
      .when(step({ x: far + 0.4, y: far + 0.4 }))
      .then(accepted),
  );

  it('has no limit where it is null', () =>
    atOrigin({ maxHorizontalStep: null, maxVerticalStep: null, maxLagSeconds: null })
      .when(step({ x: 1e9, y: -1e9 }, { now: 9999, at: 0 }))
      .then(accepted));

  it('is measured in a number that JSON can hold', () =>
    given(standing({ x: -1.7e308 }))
      .when(step({ x: 1.7e308 }))
      .then(rejected('horizontal_step_exceeded', { measured: Number.MAX_VALUE })));

  it('is checked in order', () => {
    const game = given(
      movement({ bounds, maxSpeed: 1 }),
      standing({ x: -5 }),
      after(step({ x: 4 })),
      holding(51, 'ingot'),
    );
    game.when(step({ x: 20, y: 5 }, { epoch: 0 })).then(rejected('stale_move'));
    game.when(step({ x: 20, y: 5 })).then(rejected('overweight'));
    game
      .and(after(remove(1, 'ingot')))
      .when(step({ x: 20, y: 5 }))
      .then(rejected('horizontal_step_exceeded'));
    game.when(step({ x: 9, y: 5 })).then(rejected('vertical_step_exceeded'));
    game.when(step({ x: 9 })).then(rejected('out_of_bounds'));
    game.when(step({ x: 0 })).then(rejected('speed_exceeded'));
    game.when(step({ x: 3 })).then(accepted);
  });

  it('has its caps and its speed scaled by a multiplier, for that move alone', () => {
    const game = atOrigin({ maxSpeed: 5 });
    game
      .when(step({ x: 20.1 }, { speedMultiplier: 2 }))
      .then(rejected('horizontal_step_exceeded', { limit: 20 }));
    game.when(step({ x: 20, y: 2 }, { speedMultiplier: 2 })).then(emitted(['PlayerMoved', { budget: 5 }]));
    game.when(step({ x: 26, y: 2 })).then(rejected('speed_exceeded', { limit: 5 }));
    game.when(step({ x: 30, y: 2 }, { speedMultiplier: 2 })).then(emitted(['PlayerMoved', { budget: 0 }]));
  });

  it('is applied with its violation when rules are not enforced, unless stale', () => {
    const game = atOrigin({ enforce: false });
    const violation = { reasonCode: 'horizontal_step_exceeded', details: { measured: 50, limit: 10 } };
    game.when(step({ x: 50 })).then(standing({ x: 50 }), emitted(['PlayerMoved', { violation }]));
    game.when(step({ x: 51 }, { epoch: 0 })).then(rejected('stale_move'));
  });

  it('is joined in that by a teleport out of bounds', () =>
    atOrigin({ enforce: false, bounds })
      .when(teleport({ x: 9 }))
      .then(
        standing({ x: 9 }),
        emitted(['PlayerTeleported', { violation: { reasonCode: 'out_of_bounds' } }]),
      ));
});

describe('the distance budget', () => {
  /** Tries a hundred steps of 1 within a second, and returns how far they went. */
  function sprint({ world }, from, claimed = () => undefined) {
    const x = () => world.player('ada').standing.whereabouts.position.x;
    const start = x();
    for (let n = 0; n < 100; n++) step({ x: x() + 1 }, { now: from + n / 100, at: claimed(n) }).act(world);
    world.audit();
    return x() - start;
  }

  it('holds many small steps to the burst plus the refill, however long the rest or late the claim', () => {
    const game = atOrigin({ maxSpeed: 7 });
    expect([sprint(game, 0), sprint(game, 3600), sprint(game, 7200, (n) => 7200 + n * 60)]).toEqual([
      27, 27, 27,
    ]);
  });

  it('never refuses a player at exactly the top speed', () => {
    const game = atOrigin({ maxSpeed: 7, burstSeconds: 0.1, maxHorizontalStep: 0.7 });
    for (let n = 1; n < 300; n++) game.and(after(step({ x: n * 0.7 }, { now: n / 10 })));
    game.when(step({ x: 210 }, { now: 30 })).then(accepted);
  });

  it("runs on the game's clock, so a stalled backend flags nobody", () => {
    const game = atOrigin({ maxSpeed: 7 });
    for (let n = 1; n < 20; n++) game.and(after(step({ x: n * 7 }, { now: 20, at: n })));
    game.when(step({ x: 140 }, { now: 20, at: 20 })).then(accepted);
  });

  it('holds at least one full step, and is refilled by a teleport', () => {
    const game = atOrigin({ maxSpeed: 1 });
    game.when(step({ x: 10 })).then(accepted);
    game.when(step({ x: 12 }, { now: 1.5 })).then(rejected('speed_exceeded', { limit: 1.5 }));
    game
      .and(standing({}))
      .when(step({ x: 10 }, { now: 1.5 }))
      .then(accepted);
  });
});

describe('a late move', () => {
  it('does not undo a teleport', () => {
    const game = given(standing({}), standing({ x: 1000 }));
    game.when(step({ x: 1 }, { epoch: 1 })).then(rejected('stale_move'));
    game.when(step({ x: 1001 }, { epoch: 2 })).then(standing({ x: 1001 }, { epoch: 2, sequence: 3 }));
  });

  it('is stale when seen before the last one, in any offset', () => {
    const game = atOrigin().and(after(step({ x: 1 }, { now: 5 })));
    game
      .when(step({}, { now: 6, at: '2030-01-01T02:00:04.999+02:00' }))
      .then(rejected('stale_move', { check: 'order', limit: second(5) }));
    game.when(step({}, { now: 6, at: 5 })).then(accepted);
  });

  it('is stale when seen before a teleport that the game timed', () =>
    given(after(teleport({}, { now: 9, at: 8 })))
      .when(step({}, { now: 9, at: 7 }))
      .then(rejected('stale_move', { check: 'order' })));

  it('is stale past maxLagSeconds', () => {
    atOrigin()
      .when(step({}, { now: 30, at: 0 }))
      .then(accepted);
    atOrigin()
      .when(step({}, { now: 30.001, at: 0 }))
      .then(rejected('stale_move', { check: 'lag', measured: 30.001, limit: 30 }));
  });
});

describe('a teleport', () => {
  it('creates the player, and checks bounds only', () => {
    const game = given(movement({ bounds }), holding(60, 'ingot'));
    game.when(teleport({ x: 6 })).then(rejected('out_of_bounds', {}, { stays: null }));
    game.when(teleport({ x: 5 })).then(standing({ x: 5 }, { zone: 'default', sequence: 1, epoch: 1 }));
    game.when(teleport({ x: -5, z: 5 })).then(emitted(['PlayerTeleported', { from: { x: 5 }, epoch: 2 }]));
  });

  it('enters a zone, whose rules lie over the general ones, and stays in it', () => {
    const game = atOrigin({ bounds, zones: [{ id: 'sky', bounds: null, maxVerticalStep: 50 }] });
    game.when(teleport({ x: 99 }, { zone: 'sky' })).then(accepted);
    game.when(teleport({ x: 100 })).then(standing({ x: 100 }, { zone: 'sky' }));
    game.when(step({ x: 100, y: -50 })).then(accepted);
    game.when(step({ x: 111, y: -50 })).then(rejected('horizontal_step_exceeded'));
    game.when(teleport({ x: 99 }, { zone: 'unlisted' })).then(rejected('out_of_bounds'));
  });

  it('keeps a respawn from stranding an honest player', () => {
    const trace = [0, 250, 500, 4000, 4250, 4500, 4750].map((x, n) => ({ x, y: n * 100, z: n * 400 }));
    const refusals = (respawn) => {
      const { world } = atOrigin({ upAxis: 'z', maxHorizontalStep: 300, maxVerticalStep: null });
      return trace.filter((to, n) => (n === 3 ? respawn : step)(to, { now: n }).act(world).rejection).length;
    };
    expect([refusals(teleport), refusals(step)]).toEqual([0, 4]);
  });
});
