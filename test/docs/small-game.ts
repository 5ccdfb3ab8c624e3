import { accepted, add, credit, debit, give, pay, point } from '../api/helpers';
import { startService } from '../support/service';

/** A service that has seen the two days which the guides look into. Its clock and ids are the same in every run. */
export async function startSmallGame(settings = {}) {
  let time = Date.parse('2026-03-09T09:00+01:00');
  let ids = 0;
  const api = await startService({ now: () => time, newId: () => `id${(ids += 1)}`, ...settings });
  let tags = { build: '1.4.2' };

  const at = (berlin) => (time = Date.parse(`2026-03-${berlin}+01:00`));
  const attempt = (id, key, labels, ...operations) => {
    time += 1000;
    return api.command(id, { ...labels, tags, operations }, { key });
  };
  const run = (...command) => accepted(attempt(...command));
  const spawn = (id, zone) => accepted(api.teleport(id, { target: point(0), zone, tags }));
  const walk = async (id, xs, { everyMs = 1000, lagMs = 0 } = {}) => {
    for (const x of xs) {
      time += everyMs;
      await api.move(id, { target: point(x), at: new Date(time - lagMs).toISOString(), tags });
    }
  };
  const steps = (count, length) => Array.from({ length: count }, (_, step) => (step + 1) * length);

  // Monday: everyone signs up.
  for (const id of ['ada', 'bob', 'eve', 'mule']) await accepted(api.create(id, 'adventurer'));
  await accepted(api.create('chest-7', 'chest', { position: point(181), zone: 'forest' }));
  await run('chest-7', 'stock', { cause: 'spawn' }, add('iron', 12));
  await run('ada', 'signup', { cause: 'signup' }, credit(100), add('potion', 8));
  await run('bob', 'signup', { cause: 'signup' }, credit(100));

  // Tuesday: Ada runs to a chest, at just under the speed limit, and forges a sword.
  at('10T18:05');
  await spawn('ada', 'forest');
  await walk('ada', steps(20, 9));
  await run('chest-7', 'loot-1', { cause: 'loot', actor: 'ada' }, give('iron', 3, 'ada'));
  await run('ada', 'forge-1', { cause: 'craft', actor: 'ada' }, { op: 'craft', recipeId: 'forge_sword' });
  await attempt('ada', 'buy-1', { cause: 'shop', actor: 'ada' }, debit(250), add('pouch'));

  // Bob's connection stalls. Eve's client sends steps four times as fast as it should.
  at('10T19:00');
  await spawn('bob', 'harbour');
  await walk('bob', [2, 4, 6]);
  await walk('bob', [8, 10], { lagMs: 40_000 });
  await walk('bob', [8, 10]);
  await spawn('eve', 'forest');
  for (let x = 0, step = 0; step < 12; step += 1) {
    await walk('eve', [x + 10], { everyMs: 250 });
    x = (await accepted(api.get('/game/players/eve/position'))).position.x;
  }

  // A deploy: the harbour's shop sells an item that the catalog lacks, and a quest forgets that it has paid.
  at('10T20:00');
  tags = { build: '1.4.3' };
  for (const n of [1, 2, 3, 4, 5, 6])
    await attempt('bob', `buy-${n}`, { cause: 'shop', actor: 'bob' }, debit(5), add('rope'));
  await run('bob', 'buy-7', { cause: 'shop', actor: 'bob' }, debit(5), add('arrow', 10));
  for (const n of [1, 2, 3])
    await run(
      'eve',
      `quest-${n}`,
      { cause: 'quest', reference: 'quest:dragon' },
      credit(500),
      add('iron_sword'),
    );
  await run(
    'eve',
    'gift-1',
    { cause: 'trade', actor: 'eve', consent: ['mule'] },
    pay(1200, 'mule'),
    give('iron_sword', 3, 'mule'),
  );

  at('11T09:00');
  const runAgain = async () => {
    await spawn('ada', 'forest');
    await walk('ada', steps(20, 9));
  };
  return { api, runAgain };
}
